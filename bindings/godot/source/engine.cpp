#include "engine.hpp"

namespace thorp::godot {

Engine engine;

bool Engine::load(GDExtensionInterfaceGetProcAddress find) {
    get_proc_address = find;
    bool has_all = true;
    const auto take = [&]<class Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(find(name));
        has_all = has_all && function != nullptr;
    };
#define THORP_TAKE(name) take(name, #name)
    THORP_TAKE(print_error);
    THORP_TAKE(print_warning);
    THORP_TAKE(variant_new_nil);
    THORP_TAKE(variant_new_copy);
    THORP_TAKE(variant_destroy);
    THORP_TAKE(variant_construct);
    THORP_TAKE(variant_call);
    THORP_TAKE(variant_get_type);
    THORP_TAKE(variant_get_type_name);
    THORP_TAKE(variant_get_keyed);
    THORP_TAKE(variant_set_keyed);
    THORP_TAKE(variant_get_indexed);
    THORP_TAKE(variant_stringify);
    THORP_TAKE(variant_get_ptr_destructor);
    THORP_TAKE(variant_get_ptr_internal_getter);
    THORP_TAKE(get_variant_from_type_constructor);
    THORP_TAKE(get_variant_to_type_constructor);
    THORP_TAKE(string_new_with_utf8_chars_and_len2);
    THORP_TAKE(string_to_utf8_chars);
    THORP_TAKE(string_name_new_with_utf8_chars);
    THORP_TAKE(packed_byte_array_operator_index);
    THORP_TAKE(packed_byte_array_operator_index_const);
    THORP_TAKE(packed_float32_array_operator_index);
    THORP_TAKE(packed_int64_array_operator_index);
    THORP_TAKE(object_set_instance);
    THORP_TAKE(classdb_construct_object2);
    THORP_TAKE(classdb_register_extension_class4);
    THORP_TAKE(classdb_register_extension_class_method);
    THORP_TAKE(classdb_register_extension_class_signal);
    THORP_TAKE(classdb_unregister_extension_class);
#undef THORP_TAKE
    return has_all;
}

void show_error(const std::string& message) {
    engine.print_error(("thorp: " + message).c_str(), "thorp", "", 0, 1);
}

EngineString::EngineString(std::string_view utf8) {
    if (!utf8.empty()) {
        engine.string_new_with_utf8_chars_and_len2(get(), utf8.data(),
                                                   static_cast<GDExtensionInt>(utf8.size()));
    }
}

EngineString::~EngineString() {
    engine.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING)(get());
}

std::string EngineString::utf8() {
    const GDExtensionInt size = engine.string_to_utf8_chars(get(), nullptr, 0);
    std::string text(static_cast<size_t>(size), '\0');
    engine.string_to_utf8_chars(get(), text.data(), size);
    return text;
}

EngineName::EngineName(const char* name) { engine.string_name_new_with_utf8_chars(get(), name); }

EngineName::~EngineName() {
    engine.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING_NAME)(get());
}

} // namespace thorp::godot
