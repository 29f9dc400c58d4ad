/* Birka lives on threads of its own, while a game loop watches its market for two seconds. */
#include "thorp/thorp.h"

#include <stdio.h>
#include <threads.h>

enum { FRAMES = 120, MAX_BODIES = 1024, EVENTS_PER_PAGE = 64 };
static thorp_body bodies[MAX_BODIES];

static int failed(thorp_status status) {
    return status != THORP_OK && fprintf(stderr, "thorp: %s\n", thorp_last_error());
}

int main(void) {
    thorp_file file;
    thorp_town* town = NULL;
    thorp_town_def town_def;
    thorp_town_def_init(&town_def, sizeof town_def);
    town_def.files = &file;
    town_def.file_count = 1;
    int stop = failed(thorp_built_in_file(thorp_c_text("birka"), &file)) ||
               failed(thorp_town_create(&town_def, &town));

    thorp_world* world = NULL;
    thorp_world_def world_def;
    thorp_world_def_init(&world_def, sizeof world_def);
    world_def.town = town;
    world_def.flags = THORP_WORLD_THREADED;
    stop = stop || failed(thorp_world_create(&world_def, &world));
    stop = stop || failed(thorp_world_skip(world, 600000, NULL)); /* On to mid-morning. */

    thorp_observe_def camera;
    thorp_observe_def_init(&camera, sizeof camera);
    camera.key = thorp_c_text("camera");
    camera.radius = 60;
    thorp_view view;
    thorp_view_init(&view, sizeof view);
    for (int frame = 0; frame < FRAMES && !stop; ++frame) { /* Nothing in here waits for thorp. */
        camera.position.at.x = 30 + 0.1 * frame;
        thorp_world_observe(world, &camera, NULL);
        thorp_event page[EVENTS_PER_PAGE];
        uint32_t count = 0;
        thorp_world_take_events(world, THORP_LANE_CRUCIAL, page, EVENTS_PER_PAGE, sizeof page[0],
                                &count);
        for (uint32_t i = 0; i < count; ++i) {
            if (page[i].kind == THORP_EVENT_SHOWN) {
                printf("spawn an actor for %s\n", page[i].person_key.data);
            }
        }
        stop = failed(thorp_world_copy_view(world, &view, bodies, MAX_BODIES, sizeof bodies[0]));
        thrd_sleep(&(struct timespec){.tv_nsec = 16000000}, NULL); /* Draw the bodies instead. */
    }
    printf("%u of %u people have bodies\n", view.body_count, view.people);
    thorp_world_destroy(world);
    thorp_town_destroy(town);
    return stop;
}
