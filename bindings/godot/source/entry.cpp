// Registers ThorpWorld, a Node with the methods of the tables. No exception gets past this file.
#include "call.hpp"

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
        const bool is_given = arguments.size() < given.size();
        if (!is_given && !parameter.is_optional) {
            throw Mistake(std::string("'") + parameter.name + "' is missing");
        }
        arguments.push_back(is_given ? Variant::copy_of(given[arguments.size()])
                                     : Variant::empty(parameter.type));
    }
    if (given.size() > arguments.size()) {
        throw Mistake("there are too many arguments");
    }
    Call call(node, std::move(arguments));
    return method.run(call);
}

/// A call that fails gives the empty value of its type, so that typed scripts go on.
Variant answer_of(const Method& method, WorldNode& node,
                  std::span<const GDExtensionConstVariantPtr> given) {
    if (!method.keeps_last_error) {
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
    try {
        const Variant answer =
            answer_of(*static_cast<const Method*>(method), *static_cast<WorldNode*>(instance),
                      {arguments, static_cast<size_t>(count)});
        engine.variant_destroy(result);
        engine.variant_new_copy(result, answer.get());
    } catch (const std::exception&) {
        engine.print_error("thorp: out of memory", "", "", 0, 1);
    }
}

void register_method(Method& method) {
    std::list<EngineName> names;
    EngineString no_hint;
    const auto info_of = [&](const char* name, Type type) {
        return GDExtensionPropertyInfo{engine_type(type),
                                       names.emplace_back(name).get(),
                                       names.emplace_back("").get(),
                                       0,
                                       no_hint.get(),
                                       usual_usage | (type == Type::any ? nil_is_variant : 0)};
    };
    std::vector<GDExtensionPropertyInfo> parameters;
    std::list<Variant> usual_values;
    std::vector<GDExtensionVariantPtr> usual;
    for (const Parameter& parameter : method.parameters) {
        parameters.push_back(info_of(parameter.name, parameter.type));
        if (parameter.is_optional) {
            usual.push_back(usual_values.emplace_back(Variant::empty(parameter.type)).get());
        }
    }
    std::vector metadata(parameters.size(), GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE);
    GDExtensionPropertyInfo result = info_of("", method.result);

    GDExtensionClassMethodInfo info{};
    info.name = names.emplace_back(method.name).get();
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

Methods error_methods() {
    return {{"get_last_error",
             Type::text,
             {},
             [](Call& call) -> Variant { return call.node().last_error; },
             true},
            {"has_shown_error",
             Type::flag,
             {},
             [](Call& call) -> Variant { return call.node().has_shown_error; },
             true}};
}

void register_class(void* /*user*/, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) {
        return;
    }
    GDExtensionClassCreationInfo4 info{};
    info.is_exposed = 1;
    info.create_instance_func = create_node;
    info.free_instance_func = [](void* /*class_data*/, GDExtensionClassInstancePtr instance) {
        delete static_cast<WorldNode*>(instance);
    };
    engine.classdb_register_extension_class4(engine.library, EngineName(class_name).get(),
                                             EngineName("Node").get(), &info);
    for (const auto table : {error_methods, running_methods, session_methods, body_methods,
                             event_methods, people_commands, town_commands, questions}) {
        registered.splice(registered.end(), table());
    }
    std::for_each(registered.begin(), registered.end(), register_method);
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
    *initialisation = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, register_class, unregister_class};
    return engine.load(find) ? 1 : 0;
}
