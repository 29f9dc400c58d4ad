#include "game.h"

#include <crime.c>
#include <string.h>

static int reports;
static int sightings;

static void count_report(const thorp_event* event) {
    if (names_the_thief_to_a_guard(world, event)) {
        REQUIRE(strcmp(event->person_key.data, "watchman") == 0);
        reports += strcmp(event->text.data, "reported") == 0;
        sightings += strcmp(event->text.data, "saw") == 0;
    }
}

int main(void) {
    start("market.toml");
    const thorp_vec3 stall = {12, 10, 0};
    add_avatar("player", stall.x, stall.y);
    play(5, count_report);
    SEND(steal(world, "theft-1", "trader", stall));
    play(30, count_report);
    REQUIRE(reports == 1 && sightings == 0);

    /* He comes to look at the stall, and so sees the next theft for himself. */
    REQUIRE(metres_from("watchman", stall.x, stall.y) < 4);
    SEND(steal(world, "theft-2", "trader", stall));
    play(0.2, count_report);
    REQUIRE(reports == 1 && sightings == 1);
    return 0;
}
