/* The scene of HistoryTests.TheHashIsThatOfTheCApi, in C. It prints the summary. */
#include "thorp/thorp.h"

#include <stdio.h>
#include <stdlib.h>

static void check(thorp_status status) {
    if (status != THORP_OK) {
        fprintf(stderr, "thorp: %s\n", thorp_last_error());
        _Exit(1);
    }
}

static void send_commands(thorp_world* world) {
    thorp_observe_def camera;
    thorp_observe_def_init(&camera, sizeof camera);
    camera.key = thorp_c_text("camera");
    camera.position.at = (thorp_vec3){30, 0, 25};
    camera.radius = 100;
    check(thorp_world_observe(world, &camera, NULL));

    const thorp_person_ref who = {.key = thorp_c_text("åsa")};
    thorp_person_def person;
    thorp_person_def_init(&person, sizeof person);
    person.key = who.key;
    person.position.at = (thorp_vec3){10, 0, 25};
    person.speed = 1.25;
    check(thorp_world_add_person(world, &person, NULL));

    thorp_order_def order;
    thorp_order_def_init(&order, sizeof order);
    order.who = &who;
    order.flags = THORP_ORDER_FLAG_RUN;
    order.goal.at = (thorp_vec3){60, 0, 25};
    check(thorp_world_order(world, &order, NULL));
}

int main(void) {
    thorp_file file;
    thorp_town* town = NULL;
    thorp_town_def town_def;
    thorp_town_def_init(&town_def, sizeof town_def);
    town_def.files = &file;
    town_def.file_count = 1;
    town_def.space.axes = THORP_AXES_Y_UP_LEFT_HANDED;
    check(thorp_built_in_file(thorp_c_text("starter"), &file));
    check(thorp_town_create(&town_def, &town));

    thorp_world* world = NULL;
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.town = town;
    def.seed = 42;
    def.people = 40;
    check(thorp_world_create(&def, &world));
    send_commands(world);
    check(thorp_world_step(world, 120000));

    thorp_reader* reader = NULL;
    thorp_text summary;
    check(thorp_world_begin_read(world, 0, &reader));
    check(thorp_reader_summary(reader, &summary));
    fputs(summary.data, stdout);
    thorp_reader_end(reader);
    thorp_world_destroy(world);
    thorp_town_destroy(town);
    return 0;
}
