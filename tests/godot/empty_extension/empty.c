/* A GDExtension with nothing in it but one empty class, for Godot to write help about. */
#include "gdextension_interface.h"

static GDExtensionInterfaceGetProcAddress find;
static GDExtensionClassLibraryPtr library;

static void free_nothing(void* user, GDExtensionClassInstancePtr instance) {
    (void)user;
    (void)instance;
}

static void begin(void* user, GDExtensionInitializationLevel level) {
    (void)user;
    if (level != GDEXTENSION_INITIALIZATION_SCENE) {
        return;
    }
    const GDExtensionInterfaceStringNameNewWithLatin1Chars make_name =
        (GDExtensionInterfaceStringNameNewWithLatin1Chars)find("string_name_new_with_latin1_chars");
    void* name = 0;
    void* parent = 0;
    make_name(&name, "Empty", 1);
    make_name(&parent, "Object", 1);
    const GDExtensionClassCreationInfo4 info = {
        .is_abstract = 1, .is_exposed = 1, .free_instance_func = free_nothing};
    ((GDExtensionInterfaceClassdbRegisterExtensionClass4)find("classdb_register_extension_class4"))(
        library, &name, &parent, &info);
}

static void end(void* user, GDExtensionInitializationLevel level) {
    (void)user;
    (void)level;
}

GDExtensionBool empty_initialise(GDExtensionInterfaceGetProcAddress given_find,
                                 GDExtensionClassLibraryPtr given_library,
                                 GDExtensionInitialization* initialisation) {
    find = given_find;
    library = given_library;
    *initialisation = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, 0, begin, end};
    return 1;
}
