/* Speech, beliefs, the chronicle, the records, and the calendar's pace. */
#include "client.h"

static thorp_event ask_the_baker(thorp_world* world, const char* question, const char* about) {
    DEFINE(thorp_ask_def, def);
    def.who = named("baker");
    def.by = named("player");
    def.question = text(question);
    def.about = text(about);
    thorp_ticket ticket = 0;
    OK(thorp_world_ask(world, &def, &ticket));
    const thorp_event said = run_until(world, THORP_EVENT_SAID);
    EXPECT(said.ticket == ticket && is(said.person_key, "baker") && is(said.other_key, "player"));
    return said;
}

static void talk(thorp_world* world) {
    thorp_position beside = {body_of(world, "child").at, 0, 0};
    beside.at.x += 1;
    OK(thorp_world_warp(world, named("player"), &beside, NULL));
    OK(thorp_world_begin_talk(world, named("child"), named("player"), NULL));
    EXPECT(is(run_until(world, THORP_EVENT_SAID).person_key, "child"));
    OK(thorp_world_step(world, 400));
    EXPECT(body_of(world, "child").reaction == THORP_REACTION_TALK);
    OK(thorp_world_end_talk(world, named("child"), named("player"), NULL));
    EXPECT(is(run_until(world, THORP_EVENT_SAID).other_key, "player"));

    thorp_reader* reader = open_reader(world);
    const thorp_person_id baker = id_of(reader, "baker");
    const thorp_person_id player = id_of(reader, "player");
    thorp_text json;
    EXPECT(thorp_reader_topics(reader, baker, player, &json) == THORP_OK &&
           has(json, "Have you any bread?"));
    OK(thorp_reader_answer(reader, baker, player, text("bread"), text(""), &json));
    EXPECT(has(json, "Fresh this morning."));
    EXPECT(thorp_reader_identify(reader, player, &json) == THORP_OK && has(json, "Sigrid"));
    thorp_reader_end(reader);
}

static void translate(thorp_world* world, const thorp_town* town) {
    thorp_text pot;
    EXPECT(thorp_town_texts(town, &pot) == THORP_OK && has(pot, "msgid \"Fresh this morning.\""));
    OK(thorp_world_set_language(world, text("de.po"),
                                text("msgid \"Fresh this morning.\"\nmsgstr \"Ganz frisch.\"\n")));
    EXPECT(is(ask_the_baker(world, "bread", "").text, "Ganz frisch."));
    OK(thorp_world_set_language(world, text("en"), text("")));
    EXPECT(is(ask_the_baker(world, "bread", "").text, "Fresh this morning."));
}

static void spread_a_rumour(thorp_world* world) {
    DEFINE(thorp_incident_def, theft);
    theft.flags = THORP_INCIDENT_NAMES_WITNESSES;
    theft.key = text("purse");
    theft.kind = text("theft");
    theft.who = named("player");
    theft.position = at(60, 45);
    OK(thorp_world_raise_incident(world, &theft, NULL));
    const thorp_person_ref liar = named("player");
    OK(thorp_world_blame(world, named("baker"), theft.key, named("elder"), &liar, NULL));
    const thorp_event learned = run_until(world, THORP_EVENT_LEARNED);
    EXPECT(is(learned.person_key, "baker") && is(learned.about_key, "elder"));

    thorp_reader* reader = open_reader(world);
    EXPECT(learned.about.bits == id_of(reader, "elder").bits);
    const thorp_person_id baker = id_of(reader, "baker");
    thorp_text json;
    EXPECT(thorp_reader_brief(reader, baker, &json) == THORP_OK && has(json, "\"purse\""));
    OK(thorp_reader_belief_trace(reader, baker, theft.key, &json));
    EXPECT(has(json, "\"true_culprit\"") && has(json, "\"elder\""));
    thorp_reader_end(reader);
    ask_the_baker(world, "incident", "purse");
}

typedef thorp_status (*pager)(thorp_reader*, uint64_t*, uint32_t, thorp_text*);

static int some_page_has(thorp_reader* reader, pager next_page, const char* part) {
    int found = 0;
    uint64_t cursor = 0;
    do {
        thorp_text lines;
        OK(next_page(reader, &cursor, 2, &lines));
        found |= lines.size > 0 && has(lines, part);
    } while (cursor != 0);
    return found;
}

static void make_history(thorp_world* world) {
    do_deed(world, "baker", "lend", "elder");
    OK(thorp_world_step(world, 10000));
    do_deed(world, "elder", "repay", "baker");
    const thorp_event story = overhear(world, THORP_EVENT_STORY);
    EXPECT(is(story.subject, "debt") && story.value == 1);

    thorp_reader* reader = open_reader(world);
    thorp_text json;
    EXPECT(thorp_reader_stories(reader, 99, &json) == THORP_OK && has(json, "\"debt\""));
    EXPECT(thorp_reader_biography(reader, text("child"), &json) == THORP_OK &&
           has(json, "Ada the baker"));
    EXPECT(some_page_has(reader, thorp_reader_chronicle, "five coins"));
    EXPECT(some_page_has(reader, thorp_reader_census, "Old Wim"));
    EXPECT(some_page_has(reader, thorp_reader_doings, "\"innkeeper\""));
    thorp_reader_end(reader);
}

static void stop_the_calendar(thorp_world* world) {
    OK(thorp_world_set_calendar_pace(world, 0, NULL));
    OK(thorp_world_step(world, 1000));
    DEFINE(thorp_view, before);
    OK(thorp_world_copy_view(world, &before, NULL, 0, sizeof(thorp_body)));
    OK(thorp_world_step(world, 1000));
    DEFINE(thorp_view, after);
    OK(thorp_world_copy_view(world, &after, NULL, 0, sizeof(thorp_body)));
    EXPECT(after.calendar_pace == 0 && after.time_milliseconds > before.time_milliseconds);
    EXPECT(after.calendar_milliseconds == before.calendar_milliseconds);
}

static void keep_a_diary(const thorp_town* town) {
    thorp_text name;
    EXPECT(thorp_town_key(town, THORP_KEYS_ACTIVITY_NAMES, 0, &name) == THORP_OK && name.size > 0);
    DEFINE(thorp_world_def, def);
    def.flags = THORP_WORLD_KEEPS_DIARY;
    def.town = town;
    thorp_world* world = NULL;
    OK(thorp_world_create(&def, &world));
    EXPECT(overhear(world, THORP_EVENT_DOING).text.size > 0);
    thorp_world_destroy(world);
}

void use_speech(void) {
    thorp_town* town = village_with_customs();
    thorp_world* world = watched_world(town);
    talk(world);
    translate(world, town);
    make_history(world);
    spread_a_rumour(world);
    stop_the_calendar(world);
    thorp_world_destroy(world);
    keep_a_diary(town);
    thorp_town_destroy(town);
}
