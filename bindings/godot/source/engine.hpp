// The functions of Godot's C interface that the add-on uses.
#pragma once

#include <gdextension_interface.h>

#include <string>

namespace thorp::godot {

struct Engine {
    GDExtensionClassLibraryPtr library = nullptr;
    GDExtensionInterfaceGetProcAddress get_proc_address = nullptr;
    GDExtensionInterfacePrintError print_error = nullptr;
    GDExtensionInterfacePrintWarning print_warning = nullptr;
    GDExtensionInterfaceVariantNewNil variant_new_nil = nullptr;
    GDExtensionInterfaceVariantNewCopy variant_new_copy = nullptr;
    GDExtensionInterfaceVariantDestroy variant_destroy = nullptr;
    GDExtensionInterfaceVariantConstruct variant_construct = nullptr;
    GDExtensionInterfaceVariantCall variant_call = nullptr;
    GDExtensionInterfaceVariantGetType variant_get_type = nullptr;
    GDExtensionInterfaceVariantGetTypeName variant_get_type_name = nullptr;
    GDExtensionInterfaceVariantGetKeyed variant_get_keyed = nullptr;
    GDExtensionInterfaceVariantSetKeyed variant_set_keyed = nullptr;
    GDExtensionInterfaceVariantGetIndexed variant_get_indexed = nullptr;
    GDExtensionInterfaceVariantStringify variant_stringify = nullptr;
    GDExtensionInterfaceVariantGetPtrDestructor variant_get_ptr_destructor = nullptr;
    GDExtensionInterfaceGetVariantGetInternalPtrFunc variant_get_ptr_internal_getter = nullptr;
    GDExtensionInterfaceGetVariantFromTypeConstructor get_variant_from_type_constructor = nullptr;
    GDExtensionInterfaceGetVariantToTypeConstructor get_variant_to_type_constructor = nullptr;
    GDExtensionInterfaceStringNewWithUtf8CharsAndLen2 string_new_with_utf8_chars_and_len2 = nullptr;
    GDExtensionInterfaceStringToUtf8Chars string_to_utf8_chars = nullptr;
    GDExtensionInterfaceStringNameNewWithUtf8Chars string_name_new_with_utf8_chars = nullptr;
    GDExtensionInterfacePackedByteArrayOperatorIndex packed_byte_array_operator_index = nullptr;
    GDExtensionInterfacePackedByteArrayOperatorIndexConst packed_byte_array_operator_index_const =
        nullptr;
    GDExtensionInterfacePackedFloat32ArrayOperatorIndex packed_float32_array_operator_index =
        nullptr;
    GDExtensionInterfacePackedInt64ArrayOperatorIndex packed_int64_array_operator_index = nullptr;
    GDExtensionInterfaceObjectSetInstance object_set_instance = nullptr;
    GDExtensionInterfaceClassdbConstructObject2 classdb_construct_object2 = nullptr;
    GDExtensionInterfaceClassdbRegisterExtensionClass4 classdb_register_extension_class4 = nullptr;
    GDExtensionInterfaceClassdbRegisterExtensionClassMethod
        classdb_register_extension_class_method = nullptr;
    GDExtensionInterfaceClassdbRegisterExtensionClassSignal
        classdb_register_extension_class_signal = nullptr;
    GDExtensionInterfaceClassdbUnregisterExtensionClass classdb_unregister_extension_class =
        nullptr;

    /// False if this Godot lacks any of them.
    bool load(GDExtensionInterfaceGetProcAddress find);
};

/// It is filled once, before anything else runs.
extern Engine engine;

/// In Godot's output and its debugger. Any thread.
void show_error(const std::string& message);

/// Godot's String, which is one pointer.
class EngineString {
public:
    EngineString() = default;
    explicit EngineString(std::string_view utf8);
    ~EngineString();
    EngineString(const EngineString&) = delete;
    EngineString& operator=(const EngineString&) = delete;

    [[nodiscard]] void* get() { return static_cast<void*>(&pointer_); }
    [[nodiscard]] std::string utf8();

private:
    void* pointer_ = nullptr;
};

/// Likewise, its StringName.
class EngineName {
public:
    explicit EngineName(const char* name);
    ~EngineName();
    EngineName(const EngineName&) = delete;
    EngineName& operator=(const EngineName&) = delete;

    [[nodiscard]] void* get() { return static_cast<void*>(&pointer_); }

private:
    void* pointer_ = nullptr;
};

} // namespace thorp::godot
