#include "game.h"

#include <bed.c>

static void pass_on(const thorp_event* event) { sleep_on_event(world, event); }

static int is_in_bed(const char* key) { return (body_of(key).flags & THORP_BODY_IN_SLOT) != 0; }

int main(void) {
    start("bed.toml");
    add_avatar("player", 8.8, 13.7);
    SEND(go_to_sleep(world, "guest-bed"));
    play(2, pass_on);
    REQUIRE((body_of("player").flags & THORP_BODY_ENTERING) != 0);
    play(3, pass_on);
    REQUIRE((view_now().flags & THORP_VIEW_SKIPPING) != 0);

    play(1000, pass_on);
    REQUIRE((view_now().flags & THORP_VIEW_SKIPPING) == 0 && (int)view_now().hour == WAKING_HOUR);
    REQUIRE(!is_in_bed("player"));
    REQUIRE(is_in_bed("wim") && metres_from("wim", 5.2, 14.5) < 0.3);
    play(100, pass_on);
    REQUIRE(!is_in_bed("wim"));
    return 0;
}
