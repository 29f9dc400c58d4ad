#include "game.h"

#include <crime.c>

static int reports;

static void count_report(const thorp_event* event) {
    if (names_the_thief_to_a_guard(event)) {
        REQUIRE(strcmp(event->person_key.data, "watchman") == 0);
        ++reports;
    }
}

int main(void) {
    start("market.toml");
    const thorp_vec3 stall = {12, 10, 0};
    add_avatar("player", stall.x, stall.y);
    play(5, count_report);
    SEND(steal(world, "theft-1", "trader", stall));
    play(30, count_report);
    REQUIRE(reports == 1);
    return 0;
}
