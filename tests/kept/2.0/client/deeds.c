/* Deeds, statuses, property and offices. */
#include "client.h"

enum { MOST_BODIES = 64 };

thorp_ticket do_deed(thorp_world* world, const char* who, const char* deed, const char* target) {
    DEFINE(thorp_deed_def, def);
    def.who = named(who);
    def.deed = text(deed);
    def.target = named(target);
    thorp_ticket ticket = 0;
    OK(thorp_world_do_deed(world, &def, &ticket));
    return ticket;
}

thorp_body body_of(thorp_world* world, const char* key) {
    thorp_reader* reader = open_reader(world);
    const thorp_person_id id = id_of(reader, key);
    thorp_reader_end(reader);
    DEFINE(thorp_view, view);
    thorp_body bodies[MOST_BODIES];
    OK(thorp_world_copy_view(world, &view, bodies, MOST_BODIES, sizeof bodies[0]));
    for (uint32_t index = 0; index < view.body_count && index < MOST_BODIES; ++index) {
        if (bodies[index].person.bits == id.bits) {
            return bodies[index];
        }
    }
    return (thorp_body){.carries = THORP_NO_INDEX, .action = THORP_NO_INDEX};
}

static uint32_t index_of(const thorp_town* town, int32_t list, const char* key) {
    for (uint32_t index = 0;; ++index) {
        thorp_text found;
        OK(thorp_town_key(town, list, index, &found));
        if (is(found, key)) {
            return index;
        }
    }
}

static int life_has(thorp_world* world, const char* key, const char* part) {
    thorp_reader* reader = open_reader(world);
    thorp_text json;
    OK(thorp_reader_life(reader, id_of(reader, key), &json));
    const int found = has(json, part);
    thorp_reader_end(reader);
    return found;
}

static void act(thorp_world* world) {
    thorp_reader* reader = open_reader(world);
    thorp_text json;
    OK(thorp_reader_deeds(reader, id_of(reader, "player"), text("baker"), &json));
    EXPECT(has(json, "\"lend\"") && has(json, "\"too_far\""));
    EXPECT(thorp_reader_deeds(reader, id_of(reader, "player"), text("nobody"), &json) ==
           THORP_ERROR_NOT_FOUND);
    thorp_reader_end(reader);

    DEFINE(thorp_deed_def, def);
    def.flags = THORP_DEED_IF_OPEN;
    def.who = named("player");
    def.deed = text("lend");
    def.target = named("baker");
    OK(thorp_world_do_deed(world, &def, NULL));
    EXPECT(is(run_until(world, THORP_EVENT_DEED_FAILED).subject, "not_open"));
    const thorp_ticket ticket = do_deed(world, "player", "lend", "baker");
    const thorp_event done = run_until(world, THORP_EVENT_DEED);
    EXPECT(done.ticket == ticket && is(done.text, "lend") && is(done.other_key, "baker"));

    DEFINE(thorp_deed_def, chore);
    chore.who = named("player");
    chore.deed = text("sweep");
    chore.place = text("green");
    OK(thorp_world_do_deed(world, &chore, NULL));
    EXPECT(is(run_until(world, THORP_EVENT_DEED).place_key, "green"));
}

static void fall_ill(thorp_world* world, const thorp_town* town) {
    const uint64_t cough = UINT64_C(1) << index_of(town, THORP_KEYS_STATUSES, "cough");
    OK(thorp_world_set_status(world, named("player"), text("cough"), 1, 2, NULL));
    EXPECT(is(run_until(world, THORP_EVENT_STATUS_BEGAN).text, "cough"));
    OK(thorp_world_step(world, 400));
    EXPECT((body_of(world, "player").statuses & cough) != 0);
    OK(thorp_world_set_status(world, named("player"), text("cough"), 0, 0, NULL));
    EXPECT(is(run_until(world, THORP_EVENT_STATUS_ENDED).person_key, "player"));

    OK(thorp_world_set_place_status(world, text("stall"), text("burning"), 1, 0, NULL));
    EXPECT(is(run_until(world, THORP_EVENT_STATUS_BEGAN).place_key, "stall"));
    OK(thorp_world_set_place_status(world, text("stall"), text("burning"), 0, 0, NULL));
    EXPECT(run_until(world, THORP_EVENT_STATUS_ENDED).person.bits == 0);
}

static void rule(thorp_world* world) {
    const thorp_person_ref player = named("player");
    OK(thorp_world_appoint(world, &player, text("reeve"), NULL));
    const thorp_event appointed = run_until(world, THORP_EVENT_APPOINTED);
    EXPECT(is(appointed.person_key, "player") && is(appointed.text, "reeve"));
    OK(thorp_world_set_owner(world, text("field"), &player, NULL));
    EXPECT(is(run_until(world, THORP_EVENT_OWNER_CHANGED).place_key, "field"));
    thorp_reader* reader = open_reader(world);
    thorp_text json;
    EXPECT(thorp_reader_offices(reader, &json) == THORP_OK && has(json, "\"player\""));
    EXPECT(thorp_reader_property(reader, text("field"), &json) == THORP_OK &&
           has(json, "\"player\""));
    thorp_reader_end(reader);
}

static void work_and_trade(thorp_world* world, const thorp_town* town) {
    OK(thorp_world_add_stock(world, text("field"), text("turnip"), 50, NULL));
    OK(thorp_world_add_goods(world, named("player"), text("spade"), 1, NULL));
    DEFINE(thorp_fact_def, purse);
    purse.who = named("player");
    purse.topic = text("money");
    purse.value = 1000;
    OK(thorp_world_set_fact(world, &purse, NULL));
    EXPECT(is(overhear(world, THORP_EVENT_MADE).text, "dig"));
    OK(thorp_world_step(world, 2000));
    const thorp_body farmer = body_of(world, "farmer");
    EXPECT(farmer.carries == index_of(town, THORP_KEYS_GOODS, "spade"));
    EXPECT(farmer.action == index_of(town, THORP_KEYS_ANIMATIONS, "delve"));

    OK(thorp_world_trade(world, named("player"), text("field"), text("turnip"), 40, NULL));
    const thorp_event traded = run_until(world, THORP_EVENT_TRADED);
    EXPECT(is(traded.text, "done") && is(traded.subject, "turnip") && traded.value == 40);
    EXPECT(life_has(world, "player", "\"turnip\"") && life_has(world, "player", "\"spade\""));
}

/* The elder has a grudge against whoever is marked. */
static void forbid(thorp_world* world) {
    OK(thorp_world_protect(world, named("child"), 1, NULL));
    OK(thorp_world_ask_before_deeds(world, 60000, 1, NULL));
    OK(thorp_world_set_status(world, named("child"), text("marked"), 1, 0, NULL));
    OK(thorp_world_set_status(world, named("baker"), text("marked"), 1, 0, NULL));
    DEFINE(thorp_fact_def, grudge);
    grudge.who = named("elder");
    grudge.topic = text("opinion");
    grudge.key = text("quarrel");
    grudge.value = -50;
    grudge.other = named("child");
    OK(thorp_world_set_fact(world, &grudge, NULL));
    grudge.other = named("baker");
    OK(thorp_world_set_fact(world, &grudge, NULL));
    const thorp_event asked = run_until(world, THORP_EVENT_DEED_ASKED);
    EXPECT(is(asked.text, "curse") && is(asked.other_key, "baker"));
    OK(thorp_world_allow_deed(world, asked.question, 0, NULL));
    EXPECT(is(overhear(world, THORP_EVENT_DEED_FAILED).subject, "refused"));
    OK(thorp_world_ask_before_deeds(world, 0, 1, NULL));
}

static void face_the_law(thorp_world* world) {
    const thorp_person_ref watchman = named("watchman");
    DEFINE(thorp_incident_def, theft);
    theft.flags = THORP_INCIDENT_NAMES_WITNESSES;
    theft.key = text("loaf");
    theft.kind = text("theft");
    theft.who = named("player");
    theft.position = at(60, 45);
    theft.witnesses = &watchman;
    theft.witness_count = 1;
    OK(thorp_world_raise_incident(world, &theft, NULL));
    for (int steps = 0; body_of(world, "watchman").reaction != THORP_REACTION_PURSUE; ++steps) {
        EXPECT(steps < MOST_STEPS);
        OK(thorp_world_step(world, 50));
    }
    const thorp_event confronted = run_until(world, THORP_EVENT_CONFRONTED);
    EXPECT(is(confronted.person_key, "watchman") && is(confronted.other_key, "player"));
    OK(thorp_world_allow_deed(world, confronted.question, 1, NULL));
    EXPECT(is(overhear(world, THORP_EVENT_DEED).other_key, "player"));
}

void use_deeds(void) {
    thorp_town* town = village_with_customs();
    thorp_world* world = watched_world(town);
    act(world);
    fall_ill(world, town);
    rule(world);
    work_and_trade(world, town);
    face_the_law(world);
    forbid(world);
    thorp_world_destroy(world);
    thorp_town_destroy(town);
}
