#include "variant.hpp"

#include <algorithm>

namespace thorp::godot {

Variant Variant::of(Type type, void* value) {
    Variant result;
    result.construct(type, value);
    return result;
}

std::array<float, 4> colour_parts(uint32_t rgba) {
    const auto part = [&](uint32_t shift) {
        return static_cast<float>((rgba >> shift) & 255U) / 255;
    };
    return {part(24), part(16), part(8), part(0)};
}

Variant Variant::colour(uint32_t rgba) { return of(Type::colour, colour_parts(rgba).data()); }

Variant Variant::empty(Type type) {
    Variant result;
    GDExtensionCallError error{};
    engine.variant_construct(engine_type(type), result.get(), nullptr, 0, &error);
    return result;
}

Variant Variant::copy_of(GDExtensionConstVariantPtr other) {
    Variant result;
    engine.variant_new_copy(result.get(), other);
    return result;
}

Variant Variant::dictionary(std::initializer_list<std::pair<const char*, Variant>> entries) {
    Variant result = empty(Type::dictionary);
    for (const auto& [key, value] : entries) {
        result.set(key, value);
    }
    return result;
}

template <class Item, class Index>
Variant Variant::pack(Type type, std::span<const Item> items, Index index) {
    Variant result = empty(type);
    if (const Variant size = items.size(); !items.empty()) {
        if (result.call("resize", &size).whole() != 0) {
            throw std::bad_alloc();
        }
        std::copy(items.begin(), items.end(), index(result.inside(), 0));
    }
    return result;
}

Variant Variant::packed(std::span<const uint8_t> bytes) {
    return pack(Type::bytes, bytes, engine.packed_byte_array_operator_index);
}

Variant Variant::packed(std::span<const int64_t> wholes) {
    return pack(Type::wholes, wholes, engine.packed_int64_array_operator_index);
}

Variant Variant::packed(std::span<const float> floats) {
    return pack(Type::floats, floats, engine.packed_float32_array_operator_index);
}

void* Variant::inside() const {
    return engine.variant_get_ptr_internal_getter(engine_type(type()))(const_cast<void*>(get()));
}

void Variant::refuse_for(std::string_view wanted) const {
    EngineString name;
    engine.variant_get_type_name(engine_type(type()), name.get());
    throw Mistake(std::string(wanted) + " was wanted, and not " + name.utf8());
}

bool Variant::flag() const {
    if (type() != Type::flag) {
        refuse_for("true or false");
    }
    return as<GDExtensionBool>(Type::flag) != 0;
}

int64_t Variant::whole() const {
    if (type() != Type::whole) {
        refuse_for("an int");
    }
    return as<int64_t>(Type::whole);
}

double Variant::number() const {
    if (type() != Type::number && type() != Type::whole) {
        refuse_for("a number");
    }
    return type() == Type::whole ? static_cast<double>(whole()) : as<double>(Type::number);
}

std::string Variant::text() const {
    if (!is_text()) {
        refuse_for("a String");
    }
    EngineString string;
    engine.variant_stringify(get(), string.get());
    return string.utf8();
}

uint32_t Variant::rgba() const {
    if (type() != Type::colour) {
        refuse_for("a Color");
    }
    return static_cast<uint32_t>(call("clamp").call("to_rgba32").whole());
}

std::span<const uint8_t> Variant::bytes() const {
    if (type() != Type::bytes) {
        refuse_for("a PackedByteArray");
    }
    const auto size = static_cast<size_t>(call("size").whole());
    return {size > 0 ? engine.packed_byte_array_operator_index_const(inside(), 0) : nullptr, size};
}

std::vector<Variant> Variant::items() const {
    if (!is_list()) {
        refuse_for("an array");
    }
    std::vector<Variant> all(static_cast<size_t>(call("size").whole()));
    for (size_t index = 0; index < all.size(); ++index) {
        GDExtensionBool is_valid = 0;
        GDExtensionBool is_beyond = 0;
        engine.variant_get_indexed(get(), static_cast<GDExtensionInt>(index), all[index].get(),
                                   &is_valid, &is_beyond);
    }
    return all;
}

Variant Variant::at(const char* key) const {
    if (type() != Type::dictionary) {
        refuse_for("a Dictionary");
    }
    Variant value;
    GDExtensionBool is_valid = 0;
    engine.variant_get_keyed(get(), Variant(key).get(), value.get(), &is_valid);
    return value;
}

void Variant::set(const Variant& key, const Variant& value) {
    GDExtensionBool is_valid = 0;
    engine.variant_set_keyed(get(), key.get(), value.get(), &is_valid);
}

Variant Variant::call(const char* method, const Variant* argument) const {
    const GDExtensionConstVariantPtr given = argument != nullptr ? argument->get() : nullptr;
    Variant result;
    GDExtensionCallError error{};
    engine.variant_call(const_cast<void*>(get()), EngineName(method).get(), &given,
                        argument != nullptr ? 1 : 0, result.get(), &error);
    if (error.error != GDEXTENSION_CALL_OK) {
        throw Mistake(std::string("Godot could not call '") + method + "'");
    }
    return result;
}

} // namespace thorp::godot
