// A game's thread uses thorp, the library is unloaded, and only then does the thread end. Anything
// that thorp had left to be destroyed with the thread would now call into unmapped code.
#include "thorp/thorp.h"

#include <dlfcn.h>

#include <cstdio>
#include <future>
#include <thread>

#define LOADED(name) reinterpret_cast<decltype(&(name))>(dlsym(library, #name))

namespace {

bool run_a_world(void* library) {
    thorp_file file{};
    thorp_town_def town_def;
    LOADED(thorp_town_def_init)(&town_def, sizeof town_def);
    town_def.files = &file;
    town_def.file_count = 1;
    thorp_town* town = nullptr;
    bool ran = LOADED(thorp_built_in_file)({"birka", 5}, &file) == THORP_OK &&
               LOADED(thorp_town_create)(&town_def, &town) == THORP_OK;

    thorp_world_def world_def;
    LOADED(thorp_world_def_init)(&world_def, sizeof world_def);
    world_def.town = town;
    world_def.worker_count = 1;
    thorp_world* world = nullptr;
    ran = ran && LOADED(thorp_world_create)(&world_def, &world) == THORP_OK &&
          LOADED(thorp_world_step)(world, 200000) == THORP_OK &&
          LOADED(thorp_world_step)(world, -1) == THORP_ERROR_BAD_ARGUMENT;
    LOADED(thorp_world_destroy)(world);
    LOADED(thorp_town_destroy)(town);
    return ran;
}

} // namespace

int main(int count, char** arguments) {
    void* library = count == 2 ? dlopen(arguments[1], RTLD_NOW) : nullptr;
    if (library == nullptr) {
        std::puts("the library could not be loaded");
        return 1;
    }
    std::promise<bool> ran;
    std::promise<void> unloaded;
    std::thread game([&] {
        ran.set_value(run_a_world(library));
        unloaded.get_future().wait();
    });
    const bool world_ran = ran.get_future().get();
    dlclose(library);
    const bool is_gone = dlopen(arguments[1], RTLD_NOW | RTLD_NOLOAD) == nullptr;
    unloaded.set_value();
    game.join();
    std::printf("ran: %s, unloaded: %s\n", world_ran ? "yes" : "no", is_gone ? "yes" : "no");
    return world_ran && is_gone ? 0 : 1;
}
