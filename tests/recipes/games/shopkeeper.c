#include "game.h"

#include <shopkeeper.c>

enum { HOUR = 200 };
static int sales;

static void count_sale(const thorp_event* event) { sales += rings_the_till(event); }

int main(void) {
    start("shop.toml");
    play(1.5 * HOUR, count_sale);
    REQUIRE(!shop_is_open(town, world) && sales == 0);
    play(0.5 * HOUR, count_sale);
    for (int hour = 8; hour < 18; ++hour) {
        REQUIRE(shop_is_open(town, world));
        play(HOUR, count_sale);
    }
    play(1, count_sale);
    REQUIRE(!shop_is_open(town, world) && sales >= 10);
    return 0;
}
