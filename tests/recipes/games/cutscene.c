#include "game.h"

#include <cutscene.c>

static void pass_on(const thorp_event* event) { scene_on_event(world, event); }

int main(void) {
    start("square.toml");
    add_avatar("player", 20, 20);
    begin_scene(world);
    play(1, pass_on);
    const int64_t stopped_at = view_now().calendar_milliseconds;
    play(12, pass_on);
    REQUIRE(view_now().calendar_milliseconds == stopped_at);
    REQUIRE(metres_from("herald", 20, 21.5) < 0.5);
    play(60, pass_on);
    REQUIRE(view_now().calendar_pace == 1 && view_now().calendar_milliseconds > stopped_at);
    REQUIRE(metres_from("herald", 55, 35) < 0.5);
    return 0;
}
