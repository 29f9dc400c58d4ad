/* Commands, events, the view, and questions about people. */
#include "client.h"

enum { MOST_BODIES = 64 };

static void add_person(thorp_world* world, const char* key, uint32_t flags, thorp_position where) {
    DEFINE(thorp_person_def, def);
    def.key = text(key);
    def.flags = flags;
    def.position = where;
    thorp_ticket ticket = 0;
    OK(thorp_world_add_person(world, &def, &ticket));
    const thorp_event added = run_until(world, THORP_EVENT_PERSON_ADDED);
    EXPECT(added.ticket == ticket && has(added.person_key, key));
    EXPECT(THORP_PLAYER_OF_TICKET(ticket) == 0);
}

static void watch(thorp_world* world) {
    OK(thorp_world_set_asking(world, 1000, 1, NULL));
    DEFINE(thorp_observe_def, camera);
    camera.key = text("camera");
    camera.radius = 200;
    OK(thorp_world_observe(world, &camera, NULL));
    OK(thorp_world_reply(world, run_until(world, THORP_EVENT_QUESTION).question, 1, NULL));
    const thorp_event shown = run_until(world, THORP_EVENT_SHOWN);
    OK(thorp_world_set_asking(world, 0, 1, NULL));
    OK(thorp_world_step(world, 2000));

    DEFINE(thorp_view, view);
    thorp_body bodies[MOST_BODIES];
    OK(thorp_world_copy_view(world, &view, bodies, MOST_BODIES, sizeof bodies[0]));
    EXPECT(view.people == 7 && view.body_count >= 2 && bodies[1].radius > 0);

    thorp_audience* audience = NULL;
    OK(thorp_audience_create(NULL, &audience));
    const thorp_position centre = at(5, 25);
    thorp_interest interest;
    OK(thorp_audience_update(audience, &centre, 1, bodies, view.body_count, sizeof bodies[0],
                             &interest));
    EXPECT(interest.entered_count == 1 && thorp_audience_hears(audience, &shown) == 0);
    thorp_audience_destroy(audience);
}

static void furnish(thorp_world* world) {
    const thorp_vec3 outline[] = {{10, 24, 0}, {12, 24, 0}, {11, 26, 0}};
    DEFINE(thorp_obstacle_def, cart);
    cart.key = text("cart");
    cart.points = outline;
    cart.point_count = 3;
    OK(thorp_world_block(world, &cart, NULL));
    DEFINE(thorp_place_def, well);
    well.key = text("well");
    well.name = text("the wishing well");
    well.position = at(30, 20);
    OK(thorp_world_add_place(world, &well, NULL));
    DEFINE(thorp_thing_def, stool);
    stool.key = text("stool");
    stool.kind = text("seat");
    stool.position = at(16, 25);
    OK(thorp_world_add_thing(world, &stool, NULL));
    const thorp_text keyholder = text("innkeeper");
    OK(thorp_world_lock(world, text("inn-door"), &keyholder, 1, NULL));
}

static void clear_away(thorp_world* world) {
    OK(thorp_world_unblock(world, text("cart"), NULL));
    OK(thorp_world_remove_place(world, text("well"), NULL));
    OK(thorp_world_remove_thing(world, text("stool"), NULL));
    OK(thorp_world_unlock(world, text("inn-door"), NULL));
}

static void direct(thorp_world* world) {
    const thorp_person_ref pedlar = named("pedlar");
    DEFINE(thorp_hold_def, hold);
    hold.who = pedlar;
    hold.owner = text("quest");
    hold.priority = 1;
    OK(thorp_world_hold(world, &hold, NULL));
    OK(thorp_world_set_manners(world, pedlar, THORP_MANNERS_AVOIDANCE, NULL));
    DEFINE(thorp_order_def, order);
    order.kind = THORP_ORDER_USE;
    order.flags = THORP_ORDER_FLAG_APPROACH;
    order.who = &pedlar;
    order.owner = hold.owner;
    order.thing = text("stool");
    order.verb = text("sit");
    thorp_ticket ticket = 0;
    OK(thorp_world_order(world, &order, &ticket));
    EXPECT(run_until(world, THORP_EVENT_ORDER_DONE).ticket == ticket);
    OK(thorp_world_release(world, pedlar, hold.owner, NULL));

    OK(thorp_world_knock_out(world, pedlar, 0, NULL));
    OK(thorp_world_revive(world, pedlar, NULL));
    run_until(world, THORP_EVENT_REVIVED);
    const thorp_position corner = at(3, 45);
    OK(thorp_world_warp(world, pedlar, &corner, NULL));
    EXPECT(run_until(world, THORP_EVENT_WARPED).position.at.y > 44);
    OK(thorp_world_hand_over(world, pedlar, 1, NULL));
    DEFINE(thorp_pose_def, pose);
    pose.who = pedlar;
    pose.position = at(4, 45);
    OK(thorp_world_pose(world, &pose, NULL));
    const thorp_text tag = text("stranger");
    const thorp_labels labels = {.tags = &tag, .tag_count = 1, .number = 7};
    OK(thorp_world_set_labels(world, pedlar, &labels, NULL));
    OK(thorp_world_step(world, 400));
}

static void find(thorp_world* world) {
    thorp_reader* reader = open_reader(world);
    const thorp_person_id pedlar = id_of(reader, "pedlar");
    DEFINE(thorp_where, where);
    OK(thorp_reader_where(reader, pedlar, &where));
    EXPECT(where.detail == THORP_DETAIL_EMBODIED && where.position.at.x > 3.9);
    thorp_people people;
    OK(thorp_reader_people_near(reader, &where.position, 1, &people));
    EXPECT(people.count == 1 && people.ids[0].bits == pedlar.bits);
    EXPECT(thorp_reader_people_tagged(reader, text("stranger"), &people) == THORP_OK &&
           people.count == 1);
    EXPECT(thorp_reader_people_named(reader, text("little pia"), 9, &people) == THORP_OK &&
           people.count == 1);
    uint32_t well = 0;
    OK(thorp_reader_find_place(reader, text("well"), &well));
    EXPECT(thorp_reader_people_at(reader, well, &people) == THORP_OK && people.count < 7);
    thorp_text json;
    EXPECT(thorp_reader_property(reader, text("well"), &json) == THORP_OK && has(json, "wishing"));
    EXPECT(thorp_reader_things(reader, &where.position, 99, &json) == THORP_OK &&
           has(json, "stool"));
    EXPECT(thorp_reader_identify(reader, pedlar, &json) == THORP_OK && has(json, "\"name\""));
    EXPECT(thorp_reader_explain(reader, pedlar, &json) == THORP_OK && has(json, "\"doing\""));
    EXPECT(thorp_reader_life(reader, pedlar, &json) == THORP_OK && has(json, "pedlar"));
    thorp_reader_end(reader);
}

static void make_news(thorp_world* world) {
    const thorp_person_ref baker = named("baker");
    DEFINE(thorp_incident_def, theft);
    theft.flags = THORP_INCIDENT_NAMES_WITNESSES;
    theft.key = text("purse");
    theft.kind = text("theft");
    theft.who = named("player");
    theft.position = at(20, 20);
    theft.witnesses = &baker;
    theft.witness_count = 1;
    OK(thorp_world_raise_incident(world, &theft, NULL));
    EXPECT(has(run_until(world, THORP_EVENT_LEARNED).text, "saw"));
    OK(thorp_world_tell(world, named("elder"), theft.key, &baker, 0, NULL));
    OK(thorp_world_forget(world, named("elder"), theft.key, NULL));
    run_until(world, THORP_EVENT_CHANGED);
    OK(thorp_world_end_incident(world, theft.key, NULL));
    DEFINE(thorp_fact_def, fact);
    fact.who = baker;
    fact.topic = text("money");
    fact.value = 12;
    OK(thorp_world_set_fact(world, &fact, NULL));
    EXPECT(run_until(world, THORP_EVENT_CHANGED).value == 12);

    thorp_reader* reader = open_reader(world);
    double opinion = 0;
    OK(thorp_reader_opinion(reader, id_of(reader, "baker"), id_of(reader, "player"), &opinion));
    thorp_text json;
    OK(thorp_reader_incident(reader, theft.key, &json));
    EXPECT(opinion < 0 && has(json, "baker"));
    thorp_reader_end(reader);
}

static void pass_time(thorp_world* world) {
    OK(thorp_world_set_rate(world, 10, NULL));
    OK(thorp_world_set_variable(world, text("rain"), 1, NULL));
    OK(thorp_world_set_system(world, NULL, text("needs"), 0, NULL));
    DEFINE(thorp_gathering_def, feast);
    feast.key = text("feast");
    OK(thorp_world_gather(world, &feast, NULL));
    run_until(world, THORP_EVENT_GATHERING_BEGAN);
    OK(thorp_world_dismiss(world, feast.key, NULL));
    run_until(world, THORP_EVENT_GATHERING_ENDED);
    OK(thorp_world_skip(world, 60000, NULL));
    OK(thorp_world_stop_skip(world, NULL));
    OK(thorp_world_skip_to_hour(world, 23, NULL));
    OK(thorp_world_step(world, 1000));
    DEFINE(thorp_view, view);
    OK(thorp_world_copy_view(world, &view, NULL, 0, sizeof(thorp_body)));
    EXPECT((view.flags & THORP_VIEW_SKIPPING) != 0 && view.tick_milliseconds == 100);
    thorp_reader* reader = open_reader(world);
    double rain = 0;
    EXPECT(thorp_reader_variable(reader, text("rain"), &rain) == THORP_OK && rain == 1);
    thorp_reader_end(reader);
}

static void take_leave(thorp_world* world) {
    OK(thorp_world_kill(world, named("pedlar"), NULL));
    const thorp_person_ref dead = {run_until(world, THORP_EVENT_DIED).person, {NULL, 0}};
    run_until(world, THORP_EVENT_PERSON_REMOVED);
    EXPECT(thorp_world_revive(world, dead, NULL) == THORP_ERROR_STALE_ID);
    OK(thorp_world_remove_person(world, named("player"), NULL));
    EXPECT(has(run_until(world, THORP_EVENT_PERSON_REMOVED).person_key, "player"));
}

void use_people(void) {
    thorp_town* town = kept_village();
    thorp_world* world = stepped_world(town);
    add_person(world, "pedlar", THORP_PERSON_HELD, at(5, 25));
    add_person(world, "player", THORP_PERSON_AVATAR, at(60, 45));
    watch(world);
    furnish(world);
    direct(world);
    find(world);
    clear_away(world);
    make_news(world);
    pass_time(world);
    take_leave(world);
    thorp_world_destroy(world);
    thorp_town_destroy(town);
}
