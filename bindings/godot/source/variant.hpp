// Godot's Variant, through which every value passes. A value of the wrong type is a Mistake.
#pragma once

#include "engine.hpp"

#include <array>
#include <concepts>
#include <span>
#include <stdexcept>
#include <vector>

namespace thorp::godot {

/// What a script got wrong, or thorp refused. It ends the call, and is shown as an error.
struct Mistake : std::runtime_error {
    using std::runtime_error::runtime_error;
};

enum class Type : uint8_t {
    any = GDEXTENSION_VARIANT_TYPE_NIL,
    flag = GDEXTENSION_VARIANT_TYPE_BOOL,
    whole = GDEXTENSION_VARIANT_TYPE_INT,
    number = GDEXTENSION_VARIANT_TYPE_FLOAT,
    text = GDEXTENSION_VARIANT_TYPE_STRING,
    name = GDEXTENSION_VARIANT_TYPE_STRING_NAME,
    vector2 = GDEXTENSION_VARIANT_TYPE_VECTOR2,
    vector3 = GDEXTENSION_VARIANT_TYPE_VECTOR3,
    transform2 = GDEXTENSION_VARIANT_TYPE_TRANSFORM2D,
    transform3 = GDEXTENSION_VARIANT_TYPE_TRANSFORM3D,
    colour = GDEXTENSION_VARIANT_TYPE_COLOR,
    object = GDEXTENSION_VARIANT_TYPE_OBJECT,
    callable = GDEXTENSION_VARIANT_TYPE_CALLABLE,
    dictionary = GDEXTENSION_VARIANT_TYPE_DICTIONARY,
    array = GDEXTENSION_VARIANT_TYPE_ARRAY,
    bytes = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY,
    wholes = GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY,
    floats = GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY,
};

constexpr GDExtensionVariantType engine_type(Type type) {
    return static_cast<GDExtensionVariantType>(type);
}

/// From 0xRRGGBBAA, each from 0 to 1.
[[nodiscard]] std::array<float, 4> colour_parts(uint32_t rgba);

class Variant {
public:
    Variant() { engine.variant_new_nil(get()); }
    Variant(const Variant& other) { engine.variant_new_copy(get(), other.get()); }
    Variant(Variant&& other) noexcept : Variant() { storage_.swap(other.storage_); }
    Variant& operator=(Variant other) noexcept {
        storage_.swap(other.storage_);
        return *this;
    }
    ~Variant() { engine.variant_destroy(get()); }

    // These convert by themselves, so that answers read as plain values.
    template <std::integral Whole> Variant(Whole value) {
        if constexpr (std::same_as<Whole, bool>) {
            auto flag = static_cast<GDExtensionBool>(value);
            construct(Type::flag, &flag);
        } else {
            auto whole = static_cast<int64_t>(value);
            construct(Type::whole, &whole);
        }
    }
    Variant(double value) { construct(Type::number, &value); }
    Variant(std::string_view text) { construct(Type::text, EngineString(text).get()); }
    Variant(const std::string& text) : Variant(std::string_view(text)) {}
    Variant(const char* text) : Variant(std::string_view(text)) {}

    /// From a value that is laid out as Godot has that type.
    [[nodiscard]] static Variant of(Type type, void* value);
    [[nodiscard]] static Variant colour(uint32_t rgba);
    [[nodiscard]] static Variant empty(Type type);
    [[nodiscard]] static Variant copy_of(GDExtensionConstVariantPtr other);
    [[nodiscard]] static Variant
    dictionary(std::initializer_list<std::pair<const char*, Variant>> entries);
    [[nodiscard]] static Variant packed(std::span<const uint8_t> bytes);
    [[nodiscard]] static Variant packed(std::span<const int64_t> wholes);
    [[nodiscard]] static Variant packed(std::span<const float> floats);

    [[nodiscard]] Type type() const { return static_cast<Type>(engine.variant_get_type(get())); }
    [[nodiscard]] bool is_null() const { return type() == Type::any; }
    [[nodiscard]] bool is_text() const { return type() == Type::text || type() == Type::name; }
    /// An Array, or any packed one.
    [[nodiscard]] bool is_list() const { return type() >= Type::array; }

    [[nodiscard]] bool flag() const;
    [[nodiscard]] int64_t whole() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] uint32_t rgba() const;
    /// Valid while the array is unchanged.
    [[nodiscard]] std::span<const uint8_t> bytes() const;
    [[nodiscard]] std::vector<Variant> items() const;
    /// For a type that is plain data.
    template <class Value> [[nodiscard]] Value as(Type wanted) const {
        Value value{};
        engine.get_variant_to_type_constructor(engine_type(wanted))(&value,
                                                                    const_cast<void*>(get()));
        return value;
    }

    /// Null if a dictionary lacks it.
    [[nodiscard]] Variant at(const char* key) const;
    void set(const Variant& key, const Variant& value);
    void append(const Variant& item) { call("append", &item); }
    /// With one argument, or none.
    Variant call(const char* method,
                 const Variant* argument = nullptr) const; // NOLINT(*-nodiscard)

    [[noreturn]] void refuse_for(std::string_view wanted) const;

    [[nodiscard]] void* get() { return storage_.data(); }
    [[nodiscard]] const void* get() const { return storage_.data(); }

private:
    void construct(Type type, void* value) {
        engine.get_variant_from_type_constructor(engine_type(type))(get(), value);
    }
    [[nodiscard]] void* inside() const;
    template <class Item, class Index>
    [[nodiscard]] static Variant pack(Type type, std::span<const Item> items, Index index);

    std::array<uint64_t, 3> storage_{}; // As in a single-precision Godot.
};

} // namespace thorp::godot
