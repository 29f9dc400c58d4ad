// Registers ThorpWorld, a Node with its methods, signals and help. No exception gets past this
// file.
#include "generated/help.hpp"
#include "generated/own_methods.hpp"
#include "generated/signals.hpp"

#include <algorithm>

namespace thorp::godot {
namespace {

constexpr const char* class_name = "ThorpWorld";
constexpr uint32_t usual_usage = 6;            // PROPERTY_USAGE_DEFAULT.
constexpr uint32_t nil_is_variant = 1U << 17U; // PROPERTY_USAGE_NIL_IS_VARIANT.

/// Godot keeps a pointer to each.
Methods registered;

Variant run_method(const Method& method, WorldNode& node,
                   std::span<const GDExtensionConstVariantPtr> given) {
    std::vector<Variant> arguments;
    for (const Parameter& parameter : method.parameters) {
        if (arguments.size() < given.size()) {
            arguments.push_back(Variant::copy_of(given[arguments.size()]));
        } else if (parameter.usual) {
            arguments.push_back(*parameter.usual);
        } else {
            throw Mistake(std::string("'") + parameter.name + "' is missing");
        }
    }
    if (given.size() > arguments.size()) {
        throw Mistake("there are too many arguments");
    }
    Call call(method, node, std::move(arguments));
    return method.run(call);
}

/// A call that fails gives the empty value of its type, so that typed scripts go on.
Variant answer_of(const Method& method, WorldNode& node,
                  std::span<const GDExtensionConstVariantPtr> given) {
    if (method.run != get_last_error && method.run != has_shown_error) {
        node.last_error.clear();
        node.has_shown_error = false;
    }
    try {
        return run_method(method, node, given);
    } catch (const NoAnswer& cause) {
        node.last_error = cause.what();
    } catch (const std::exception& mistake) {
        node.last_error = mistake.what();
        node.has_shown_error = true;
        const std::string what =
            method.name[0] == '_' ? "thorp" : std::string("thorp: ") + method.name;
        engine.print_error((what + ": " + node.last_error).c_str(), method.name, "", 0, 1);
    }
    return Variant::empty(method.result);
}

void call_method(void* method, GDExtensionClassInstancePtr instance,
                 const GDExtensionConstVariantPtr* arguments, GDExtensionInt count,
                 GDExtensionVariantPtr result, GDExtensionCallError* error) noexcept {
    error->error = GDEXTENSION_CALL_OK;
    auto* node = static_cast<WorldNode*>(instance);
    ++node->calls_under_way;
    try {
        const Variant answer = answer_of(*static_cast<const Method*>(method), *node,
                                         {arguments, static_cast<size_t>(count)});
        engine.variant_destroy(result);
        engine.variant_new_copy(result, answer.get());
    } catch (const std::exception&) {
        engine.print_error("thorp: out of memory", "", "", 0, 1);
    }
    if (--node->calls_under_way == 0 && node->is_freed) {
        delete node;
    }
}

/// Describes arguments to Godot, and keeps the names that the descriptions point to.
class Describer {
public:
    GDExtensionPropertyInfo operator()(const char* name, Type type) {
        return {engine_type(type),
                names_.emplace_back(name).get(),
                names_.emplace_back("").get(),
                0,
                no_hint_.get(),
                usual_usage | (type == Type::any ? nil_is_variant : 0)};
    }

private:
    std::list<EngineName> names_;
    EngineString no_hint_;
};

void register_signal(const Signal& signal) {
    Describer info_of;
    const GDExtensionPropertyInfo event = info_of("event", Type::dictionary);
    engine.classdb_register_extension_class_signal(engine.library, EngineName(class_name).get(),
                                                   EngineName(signal.name).get(), &event, 1);
}

void register_method(Method& method) {
    Describer info_of;
    EngineName name(method.name);
    std::vector<GDExtensionPropertyInfo> parameters;
    std::vector<GDExtensionVariantPtr> usual;
    for (Parameter& parameter : method.parameters) {
        parameters.push_back(info_of(parameter.name, parameter.type));
        if (parameter.usual) {
            usual.push_back(parameter.usual->get());
        }
    }
    std::vector metadata(parameters.size(), GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE);
    GDExtensionPropertyInfo result = info_of("", method.result);

    GDExtensionClassMethodInfo info{};
    info.name = name.get();
    info.method_userdata = &method;
    info.call_func = call_method;
    // Godot then always passes Variants, so one function serves every signature.
    info.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG;
    info.has_return_value = 1;
    info.return_value_info = &result;
    info.argument_count = size_of(parameters);
    info.arguments_info = parameters.data();
    info.arguments_metadata = metadata.data();
    info.default_argument_count = size_of(usual);
    info.default_arguments = usual.data();
    engine.classdb_register_extension_class_method(engine.library, EngineName(class_name).get(),
                                                   &info);
}

GDExtensionObjectPtr create_node(void* /*class_data*/, GDExtensionBool notifies) {
    GDExtensionObjectPtr object = engine.classdb_construct_object2(EngineName("Node").get());
    engine.object_set_instance(object, EngineName(class_name).get(), new WorldNode);
    if (notifies != 0) {
        const Variant post_initialise = 0; // NOTIFICATION_POSTINITIALIZE.
        Variant::of(Type::object, static_cast<void*>(&object))
            .call("notification", &post_initialise);
    }
    return object;
}

void free_node(void* /*class_data*/, GDExtensionClassInstancePtr instance) {
    auto* node = static_cast<WorldNode*>(instance);
    node->is_freed = true;
    if (node->calls_under_way == 0) {
        delete node;
    }
}

void register_class() {
    GDExtensionClassCreationInfo4 info{};
    info.is_exposed = 1;
    info.create_instance_func = create_node;
    info.free_instance_func = free_node;
    engine.classdb_register_extension_class4(engine.library, EngineName(class_name).get(),
                                             EngineName("Node").get(), &info);
    registered = all_methods();
    std::for_each(registered.begin(), registered.end(), register_method);
    std::for_each(all_signals.begin(), all_signals.end(), register_signal);
}

/// Only an editor has this function, and an exported game would complain of being asked for it.
void load_help() {
    const auto load = reinterpret_cast<GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars>(
        engine.get_proc_address("editor_help_load_xml_from_utf8_chars"));
    std::string xml;
    for (const char* piece : class_reference) {
        xml += piece;
    }
    if (load != nullptr) {
        load(xml.c_str());
    }
}

void initialise_level(void* /*user*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        register_class();
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        load_help();
    }
}

void unregister_class(void* /*user*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        engine.classdb_unregister_extension_class(engine.library, EngineName(class_name).get());
        registered.clear();
    }
}

} // namespace
} // namespace thorp::godot

#ifdef _WIN32
#define THORP_GODOT_ENTRY __declspec(dllexport)
#else
#define THORP_GODOT_ENTRY __attribute__((visibility("default")))
#endif

extern "C" THORP_GODOT_ENTRY GDExtensionBool
thorp_godot_initialise(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                       GDExtensionInitialization* initialisation) {
    using namespace thorp::godot;
    engine.library = library;
    *initialisation = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, initialise_level,
                       unregister_class};
    return engine.load(find) ? 1 : 0;
}
