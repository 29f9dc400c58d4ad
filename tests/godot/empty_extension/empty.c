/* A GDExtension that registers nothing. */

/* As GDExtensionInitialization. */
struct initialisation {
    int least_level;
    void* user;
    void (*begin)(void* user, int level);
    void (*end)(void* user, int level);
};

static void do_nothing(void* user, int level) {
    (void)user;
    (void)level;
}

unsigned char empty_initialise(void* find, void* library, struct initialisation* initialisation) {
    enum { scene_level = 2 };
    (void)find;
    (void)library;
    *initialisation = (struct initialisation){scene_level, 0, do_nothing, do_nothing};
    return 1;
}
