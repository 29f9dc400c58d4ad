/* People who go from one world to another. */
#include "client.h"

#include <stdlib.h>
#include <string.h>

/* Where the value of the first field with this quoted name begins. */
static const char* value_of(thorp_text json, const char* name) {
    EXPECT(has(json, name));
    const char* after = strstr(json.data, name) + strlen(name);
    return after + strspn(after, ": \"");
}

void carry(thorp_world* from, thorp_world* to) {
    thorp_reader* reader = open_reader(from);
    thorp_text json;
    OK(thorp_reader_departures(reader, 1, &json));
    const uint64_t number = strtoull(value_of(json, "\"number\""), NULL, 10);
    const char* start = value_of(json, "\"passage\"");
    const thorp_text passage = {start, strcspn(start, "\"")};
    OK(thorp_world_admit(to, passage, NULL));
    OK(thorp_world_admit(to, passage, NULL)); /* It is passed over. */
    thorp_reader_end(reader);

    OK(thorp_world_close_departure(from, number, NULL));
    OK(thorp_world_step(from, 400));
    reader = open_reader(from);
    EXPECT(thorp_reader_departures(reader, 1, &json) == THORP_OK && !has(json, "\"passage\""));
    thorp_reader_end(reader);
}

thorp_world* world_named(const char* name) {
    thorp_town* town = kept_village();
    thorp_world* world = stepped_world(town);
    thorp_town_destroy(town);
    OK(thorp_world_name_town(world, text(name), NULL));
    return world;
}

void use_travellers(void) {
    thorp_world* west = world_named("west");
    thorp_world* east = world_named("east");
    OK(thorp_world_send_to(west, named("baker"), text("east"), THORP_SEND_HOUSEHOLD, NULL));
    EXPECT(is(run_until(west, THORP_EVENT_DEPARTED).subject, "east"));
    carry(west, east);
    const thorp_event admitted = run_until(east, THORP_EVENT_ADMITTED);
    EXPECT(is(admitted.subject, "west") && admitted.value == 0);
    OK(thorp_world_step(east, 400));

    DEFINE(thorp_view, view);
    OK(thorp_world_copy_view(west, &view, NULL, 0, sizeof(thorp_body)));
    EXPECT(view.people == 2);
    OK(thorp_world_copy_view(east, &view, NULL, 0, sizeof(thorp_body)));
    EXPECT(view.people == 8);
    thorp_world_destroy(west);
    thorp_world_destroy(east);
}
