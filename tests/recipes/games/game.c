#include "game.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_FILE_BYTES = 16384, MAX_BODIES = 256, TICK_MILLISECONDS = 50, SEES_ALL_METRES = 200 };

thorp_town* town;
thorp_world* world;
static thorp_body bodies[MAX_BODIES];

void require_at(int holds, const char* condition, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s; the last error is '%s'\n", line, condition,
                thorp_last_error());
        exit(1);
    }
}

void start(const char* town_file) {
    static char contents[MAX_FILE_BYTES];
    FILE* stream = fopen(town_file, "rb");
    REQUIRE(stream != NULL);
    const size_t size = fread(contents, 1, sizeof contents, stream);
    REQUIRE(size < sizeof contents && fclose(stream) == 0);

    const thorp_file file = {thorp_c_text(town_file), {contents, size}};
    thorp_town_def town_def;
    thorp_town_def_init(&town_def, sizeof town_def);
    town_def.files = &file;
    town_def.file_count = 1;
    SEND(thorp_town_create(&town_def, &town));

    thorp_world_def world_def;
    thorp_world_def_init(&world_def, sizeof world_def);
    world_def.town = town;
    SEND(thorp_world_create(&world_def, &world));

    thorp_observe_def camera;
    thorp_observe_def_init(&camera, sizeof camera);
    camera.key = thorp_c_text("camera");
    camera.radius = SEES_ALL_METRES;
    SEND(thorp_world_observe(world, &camera, NULL));
}

void add_avatar(const char* key, double x, double y) {
    thorp_person_def avatar;
    thorp_person_def_init(&avatar, sizeof avatar);
    avatar.flags = THORP_PERSON_AVATAR;
    avatar.key = thorp_c_text(key);
    avatar.position.at.x = x;
    avatar.position.at.y = y;
    SEND(thorp_world_add_person(world, &avatar, NULL));
}

static int take_event(thorp_event* event) {
    uint32_t count = 0;
    SEND(thorp_world_take_events(world, THORP_LANE_CRUCIAL, event, 1, sizeof *event, &count));
    return count > 0;
}

void play(double seconds, void (*on_event)(const thorp_event* event)) {
    for (int passed = 0; passed < seconds * 1000; passed += TICK_MILLISECONDS) {
        SEND(thorp_world_step(world, TICK_MILLISECONDS));
        thorp_event event;
        while (take_event(&event)) {
            REQUIRE(event.kind != THORP_EVENT_COMMAND_FAILED);
            if (on_event != NULL) {
                on_event(&event);
            }
        }
    }
}

thorp_view view_now(void) {
    thorp_view view;
    thorp_view_init(&view, sizeof view);
    SEND(thorp_world_copy_view(world, &view, bodies, MAX_BODIES, sizeof bodies[0]));
    REQUIRE(view.body_count <= MAX_BODIES);
    return view;
}

thorp_body body_of(const char* key) {
    thorp_reader* reader = NULL;
    thorp_person_id person;
    SEND(thorp_world_begin_read(world, 0, &reader));
    SEND(thorp_reader_find_person(reader, thorp_c_text(key), &person));
    thorp_reader_end(reader);

    const uint32_t count = view_now().body_count;
    uint32_t row = 0;
    while (row < count && bodies[row].person.bits != person.bits) {
        ++row;
    }
    REQUIRE(row < count);
    return bodies[row];
}

double metres_from(const char* key, double x, double y) {
    const thorp_vec3 at = body_of(key).at;
    return hypot(at.x - x, at.y - y);
}
