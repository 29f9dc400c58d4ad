#include "game.h"

#include <dialogue.c>
#include <string.h>

static thorp_ticket asking;
static int lines;
static int names_grim;
static int offers_ferry;
static int offers_theft;

static void hear(const thorp_event* event) {
    if (event->kind == THORP_EVENT_SAID) {
        ++lines;
        names_grim += event->ticket == asking && strstr(event->text.data, "Grim") != NULL;
    }
}

static void read_menu(thorp_text json) {
    offers_ferry = strstr(json.data, "When does the ferry go?") != NULL;
    offers_theft = strstr(json.data, "\"nets\"") != NULL;
}

int main(void) {
    start("quay.toml");
    add_avatar("player", 12, 10);
    play(1, hear);
    SEND(open_dialogue(world, "sigrid"));
    play(1, hear);
    SEND(offer_topics(world, "sigrid", read_menu));
    REQUIRE(lines == 1 && offers_ferry && !offers_theft);
    REQUIRE(offer_topics(world, "nobody", read_menu) != THORP_OK);

    SEND(choose(world, "sigrid", "news", "", &asking));
    play(1, hear);
    SEND(offer_topics(world, "sigrid", read_menu));
    REQUIRE(names_grim == 1 && offers_theft);
    SEND(choose(world, "sigrid", "incident", "nets", &asking));
    play(120, hear);
    REQUIRE(names_grim == 2 && metres_from("sigrid", 10, 10) < 0.5);

    SEND(close_dialogue(world, "sigrid"));
    play(80, hear);
    REQUIRE(lines == 4 && metres_from("sigrid", 70, 10) < 0.5);
    return 0;
}
