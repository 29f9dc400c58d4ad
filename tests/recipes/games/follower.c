#include "game.h"

#include <follower.c>
#include <string.h>

static thorp_ticket following;
static int endings;

static void count_ending(const thorp_event* event) {
    if (event->kind == THORP_EVENT_ORDER_FAILED && event->ticket == following) {
        REQUIRE(strcmp(event->text.data, "released") == 0);
        ++endings;
    }
}

int main(void) {
    start("road.toml");
    thorp_vec3 player = {8, 25, 0};
    SEND(add_player(world, player));
    SEND(recruit(world, "bryn", &following));
    play(10, count_ending);
    while (player.x < 50) { /* At a walk. */
        player.x += 0.14;
        SEND(move_player(world, player, 0));
        play(0.1, count_ending);
        REQUIRE(metres_from("bryn", player.x, player.y) < 3.5);
    }
    REQUIRE(endings == 0);
    SEND(dismiss(world, "bryn"));
    play(60, count_ending);
    REQUIRE(endings == 1 && metres_from("bryn", 5, 10) < 0.5);
    return 0;
}
