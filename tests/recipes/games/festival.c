#include "game.h"

#include <festival.c>

enum { HOUR = 100 };

int main(void) {
    start("fair.toml");
    play(7.9 * HOUR, festival_on_event);
    REQUIRE(!music_plays);
    play(0.6 * HOUR, festival_on_event);
    REQUIRE(music_plays);
    SEND(set_rain(world, true));
    play(1, festival_on_event);
    REQUIRE(!music_plays);
    SEND(start_the_festival(world));
    play(61, festival_on_event);
    REQUIRE(music_plays && metres_from("fiddler", 40, 30) < 0.5);
    return 0;
}
