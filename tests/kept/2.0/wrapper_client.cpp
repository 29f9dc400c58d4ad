// A game that was written for the C++ wrapper of release 2.0. It uses every name in that, and each
// method both with and without its default arguments, so it must pass with every later thorp.
#include "thorp/thorp.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <type_traits>

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == THORP_OK)
/// Sends a command twice: without a ticket, and with one.
#define COMMAND(method, ...)                                                                       \
    OK(world.method(__VA_ARGS__));                                                                 \
    EXPECT(is_ticketed([&](thorp_ticket* ticket) { return world.method(__VA_ARGS__, ticket); }))

namespace {

using thorp::by_key;
using thorp::text;

constexpr thorp_position west{{2, 2, 0}, 0, 0};
constexpr thorp_position east{{18, 2, 0}, 0, 0};
constexpr std::array<thorp_vec3, 4> square{{{0, 0, 0}, {20, 0, 0}, {20, 20, 0}, {0, 20, 0}}};

static_assert(std::is_same_v<thorp::Status, thorp_status>);
static_assert(std::is_same_v<thorp::v1::World, thorp::World>);
static_assert(std::is_base_of_v<thorp::Handle<thorp_world, thorp_world_destroy>, thorp::World>);
static_assert(std::is_same_v<thorp::View, thorp::Initialised<thorp_view, thorp_view_init>>);
static_assert(!std::is_copy_constructible_v<thorp::World>);

void expect(bool holds, const char* what, int line) {
    if (!holds) {
        std::fprintf(stderr, "line %d: %s\nLast error: %s\n", line, what, thorp_last_error());
        std::_Exit(1);
    }
}

template <class Send> bool is_ticketed(const Send& send) {
    thorp_ticket ticket = 0;
    return send(&ticket) == THORP_OK && ticket != 0;
}

bool has(thorp_text whole, std::string_view part) {
    return thorp::view_of(whole).find(part) != std::string_view::npos;
}

thorp::Level yard_and_cellar() {
    thorp::Level level;
    OK(level.create(thorp::LevelDef()));
    thorp::OutlineDef floor;
    OK(level.add_zone("yard", 0, floor.zone));
    floor.points = square.data();
    floor.point_count = 4;
    OK(level.add_outline(floor));
    thorp::PolygonDef polygon;
    OK(level.add_zone("cellar", 0, polygon.zone));
    polygon.corners = square.data();
    polygon.corner_count = 4;
    OK(level.add_polygon(polygon));
    thorp::LinkDef stairs;
    stairs.key = text("stairs");
    stairs.from = east;
    stairs.to = {west.at, polygon.zone, 0};
    stairs.seconds = 1;
    OK(level.add_link(stairs));
    return level;
}

thorp::Town town_of(const thorp::Level& level) {
    const thorp_file file{text("town.toml"),
                          text("[variables]\nrain = { value = 0, min = 0, max = 1 }\n")};
    thorp::TownDef def;
    def.files = &file;
    def.file_count = 1;
    def.level = level.get();
    thorp::Town town;
    OK(town.create(def));
    thorp_text answer{};
    uint32_t cellar = 0;
    EXPECT(town.facts(answer) == THORP_OK && has(answer, "walkable_m2"));
    EXPECT(town.problems(answer) == THORP_OK && has(answer, "["));
    OK(town.find_zone("cellar", cellar));
    EXPECT(town.key(THORP_KEYS_ZONES, cellar, answer) == THORP_OK && has(answer, "cellar"));
    EXPECT(town.texts(answer) == THORP_OK && has(answer, "msgid"));
    thorp::BakeDef bake;
    bake.write = [](void*, thorp_text, thorp_bytes) -> thorp_status { return THORP_OK; };
    OK(town.bake(bake));
    return town;
}

thorp::Town birka() {
    thorp_file file{};
    OK(thorp_built_in_file(text("birka"), &file));
    thorp::TownDef def;
    def.files = &file;
    def.file_count = 1;
    thorp::Town town;
    OK(town.create(def));
    return town;
}

void furnish(thorp::World& world) {
    thorp::ObserveDef camera;
    camera.key = text("camera");
    camera.radius = 100;
    thorp_ticket first = 0;
    EXPECT(world.observe(camera, &first) == THORP_OK && first != 0);
    OK(world.observe(camera));
    thorp::PersonDef person;
    person.key = text("ada");
    person.position = west;
    person.flags = THORP_PERSON_HELD;
    COMMAND(add_person, person);
    const thorp_text tag = text("stranger");
    COMMAND(set_labels, by_key("ada"), thorp_labels{&tag, 1, 0, 7});
    thorp::PlaceDef well;
    well.key = text("well");
    well.position = east;
    COMMAND(add_place, well);
    thorp::ThingDef stool;
    stool.key = text("stool");
    stool.kind = text("seat");
    stool.position = east;
    COMMAND(add_thing, stool);
    thorp::IncidentDef theft;
    theft.key = text("purse");
    theft.kind = text("theft");
    theft.who = by_key("ada");
    theft.position = west;
    COMMAND(raise_incident, theft);
    COMMAND(set_variable, "rain", 1);
    OK(world.set_profiling(true));
    OK(world.step(400));
}

void watch(thorp::World& world) {
    thorp::View view;
    thorp_body body{};
    EXPECT(world.copy_view(view) == THORP_OK && view.body_count == 1);
    OK(world.copy_view(view, &body));
    EXPECT(body.number == 0);
    EXPECT(world.copy_view(view, &body, 1) == THORP_OK && body.number == 7);
    thorp_event event{};
    uint32_t count = 0;
    EXPECT(world.take_events(THORP_LANE_CRUCIAL, &event, 1, count) == THORP_OK && count == 1);

    thorp::Audience audience;
    const thorp_allocator usual{};
    thorp_interest interest{};
    OK(audience.create(&usual));
    OK(audience.create());
    EXPECT(audience.update(west, 1, &body, 1, interest) == THORP_OK && interest.body_count == 1);
    event.person = body.person;
    EXPECT(audience.hears(event));
}

void ask_about_people(thorp::Reader& reader) {
    thorp_person_id ada{};
    OK(reader.find_person("ada", ada));
    EXPECT(thorp::by_id(ada).id.bits == ada.bits);
    thorp::Where where;
    EXPECT(reader.where(ada, where) == THORP_OK && where.detail == THORP_DETAIL_EMBODIED);
    thorp_people people{};
    uint32_t well = 0;
    OK(reader.find_place("well", well));
    EXPECT(reader.people_at(well, people) == THORP_OK && people.count == 0);
    EXPECT(reader.people_near(west, 1, people) == THORP_OK && people.count == 1);
    EXPECT(reader.people_named("no such name", 9, people) == THORP_OK && people.count == 0);
    EXPECT(reader.people_tagged("stranger", people) == THORP_OK && people.count == 1);
    thorp_text json{};
    EXPECT(reader.identify(ada, json) == THORP_OK && has(json, "ada"));
    EXPECT(reader.explain(ada, json) == THORP_OK && has(json, "\"doing\""));
    EXPECT(reader.life(ada, json) == THORP_OK && has(json, "\"opinions\""));
    EXPECT(reader.incident("purse", json) == THORP_OK && has(json, "theft"));
    double number = 0;
    OK(reader.opinion(ada, ada, number));
    EXPECT(reader.standing("no such faction", ada, number) == THORP_ERROR_NOT_FOUND);
}

void ask_about_the_town(thorp::Reader& reader) {
    thorp_text json{};
    EXPECT(reader.summary(json) == THORP_OK && has(json, "\"hash\""));
    EXPECT(reader.things(east, 5, json) == THORP_OK && has(json, "stool"));
    EXPECT(reader.map(json) == THORP_OK && has(json, "\"shapes\""));
    EXPECT(reader.ledger(json) == THORP_OK && has(json, "\"treasury\""));
    EXPECT(reader.session(json) == THORP_OK && has(json, "\"alone\""));
    EXPECT(reader.statistics(json) == THORP_OK && has(json, "\"contexts\""));
    EXPECT(reader.trace(json) == THORP_OK && has(json, "\"traceEvents\""));
    OK(reader.dump(json));
    OK(reader.zones(json));
    OK(reader.patch_report(json));
    OK(reader.mark_recording());
    double rain = 0;
    EXPECT(reader.variable("rain", rain) == THORP_OK && rain == 1);
    thorp_route route{};
    EXPECT(reader.find_route(west, east, route) == THORP_OK && route.length > 15);
    uint32_t count = 0;
    EXPECT(reader.can_see(west, east, count) == THORP_OK && count == 1);
    thorp::DrawDef draw;
    draw.overlay = text("walk_mesh");
    draw.reach = 100;
    thorp_shape shape{};
    EXPECT(reader.draw(draw, &shape, 1, count) == THORP_OK && count > 0);
    thorp_bytes own{};
    thorp_bytes hosts{};
    EXPECT(reader.divergence(own, hosts) == THORP_ERROR_NOT_FOUND);
    EXPECT(reader.save(own) == THORP_OK && own.size > 0);
}

void ask_about_society(thorp::Reader& reader) {
    thorp_person_id ada{};
    thorp_person_id player{};
    OK(reader.find_person("citizen-1", ada));
    OK(reader.find_person("player", player));
    thorp_text json{};
    EXPECT(reader.deeds(player, "citizen-1", json) == THORP_OK && has(json, "\"is_open\""));
    EXPECT(reader.property("mill", json) == THORP_OK && has(json, "\"stock\""));
    EXPECT(reader.offices(json) == THORP_OK && has(json, "\"jarl\""));
    EXPECT(reader.topics(ada, player, json) == THORP_OK && has(json, "["));
    EXPECT(reader.answer(ada, player, "way", "mill", json) == THORP_OK &&
           has(json, "\"occasion\""));
    EXPECT(reader.brief(ada, json) == THORP_OK && has(json, "\"beliefs\""));
    EXPECT(reader.belief_trace(ada, "purse", json) == THORP_OK && has(json, "\"true_culprit\""));
    EXPECT(reader.stories(1, json) == THORP_OK && has(json, "\"stories\""));
    EXPECT(reader.biography("citizen-1", json) == THORP_OK && has(json, "\"here\""));
    EXPECT(reader.departures(1, json) == THORP_OK && has(json, "\"hedeby\""));
    uint64_t cursor = 0;
    EXPECT(reader.chronicle(cursor, 1, json) == THORP_OK && has(json, "\"kind\""));
    cursor = 0;
    EXPECT(reader.census(cursor, 1, json) == THORP_OK && has(json, "\"key\""));
    cursor = 0;
    EXPECT(reader.doings(cursor, 1, json) == THORP_OK && has(json, "\"doing\""));
}

/// It gives the passage of someone who leaves.
std::string live_in_society(thorp::World& world) {
    thorp::PersonDef player;
    player.key = text("player");
    player.flags = THORP_PERSON_AVATAR;
    player.position = {{38, 2, 0}, 0, 0};
    OK(world.add_person(player));
    thorp::IncidentDef theft;
    theft.key = text("purse");
    theft.kind = text("theft");
    theft.who = by_key("player");
    theft.position = player.position;
    OK(world.raise_incident(theft));
    COMMAND(name_town, "birka");
    OK(world.send_to(by_key("citizen-2"), "hedeby"));
    OK(world.set_language("en", ""));
    OK(world.step(400));
    thorp::Reader reader;
    OK(world.begin_read(0, reader));
    ask_about_society(reader);

    thorp_text json{};
    OK(reader.departures(1, json));
    std::string_view rest = thorp::view_of(json);
    const std::string_view field = "\"passage\"";
    rest.remove_prefix(rest.find('"', rest.find(field) + field.size()) + 1);
    return std::string(rest.substr(0, rest.find('"')));
}

void store(thorp::World& world) {
    thorp_bytes bytes{};
    OK(world.begin_save());
    EXPECT(world.take_save(bytes) == THORP_OK && bytes.size > 0);
    EXPECT(world.take_recording(bytes) == THORP_OK && bytes.size > 0);
    thorp::OpenFile file;
    EXPECT(world.open_file(0, "sign.txt", file, bytes) != THORP_OK && !file);
    thorp::Town town;
    OK(world.copy_town(town));
    EXPECT(is_ticketed([&](thorp_ticket* ticket) { return world.reload(town, ticket); }));
    OK(world.step(0));
    OK(world.reload(town));
}

// The commands of this function and the next two are checked and queued, and never run.
void command_people(thorp::World& world) {
    const thorp_person_ref ada = by_key("ada");
    thorp::HoldDef hold;
    hold.who = ada;
    COMMAND(hold, hold);
    thorp::OrderDef order;
    order.kind = THORP_ORDER_GO;
    order.who = &ada;
    order.goal = east;
    COMMAND(order, order);
    thorp::PoseDef pose;
    pose.who = ada;
    COMMAND(pose, pose);
    thorp::FactDef fact;
    fact.who = ada;
    fact.topic = text("money");
    COMMAND(set_fact, fact);
    OK(world.release(ada));
    COMMAND(release, ada, "quest");
    OK(world.knock_out(ada));
    COMMAND(knock_out, ada, 1000);
    OK(world.tell(ada, "purse"));
    OK(world.tell(ada, "purse", &ada));
    COMMAND(tell, ada, "purse", nullptr, 0);
    COMMAND(forget, ada, "purse");
    COMMAND(set_manners, ada, THORP_MANNERS_AVOIDANCE);
    COMMAND(warp, ada, east);
    COMMAND(revive, ada);
    COMMAND(hand_over, ada, true);
    COMMAND(set_system, &ada, "needs", false);
    COMMAND(add_standing, "guard", ada, "quarrel", -40);
    COMMAND(kill, ada);
    COMMAND(remove_person, ada);
}

void command_society(thorp::World& world, std::string_view passage) {
    const thorp_person_ref ada = by_key("ada");
    const thorp_person_ref player = by_key("player");
    thorp::DeedDef deed;
    deed.who = player;
    deed.deed = text("compliment");
    deed.target = ada;
    COMMAND(do_deed, deed);
    OK(world.ask_before_deeds(1000));
    COMMAND(ask_before_deeds, 1000, false);
    OK(world.allow_deed(1));
    COMMAND(allow_deed, 1, false);
    OK(world.protect(ada));
    COMMAND(protect, ada, false);
    OK(world.set_status(ada, "ill"));
    OK(world.set_status(ada, "ill", false));
    COMMAND(set_status, ada, "ill", true, 2);
    OK(world.set_place_status("mill", "burning"));
    OK(world.set_place_status("mill", "burning", false));
    COMMAND(set_place_status, "mill", "burning", true, 2);
    COMMAND(appoint, &ada, "jarl");
    OK(world.trade(ada, "mill", "flour"));
    COMMAND(trade, ada, "mill", "flour", 2);
    COMMAND(add_goods, ada, "flour", 1);
    COMMAND(add_stock, "mill", "flour", 1);
    OK(world.set_owner("mill"));
    COMMAND(set_owner, "mill", &ada);
    OK(world.blame(ada, "purse", player));
    COMMAND(blame, ada, "purse", player, &player);
    thorp::AskDef question;
    question.who = ada;
    question.by = player;
    question.question = text("news");
    COMMAND(ask, question);
    COMMAND(begin_talk, ada, player);
    COMMAND(end_talk, ada, player);
    COMMAND(send_to, ada, "hedeby", THORP_SEND_HOUSEHOLD);
    COMMAND(admit, passage);
    COMMAND(close_departure, 1);
    COMMAND(set_calendar_pace, 0.5);
}

void command_the_town(thorp::World& world) {
    thorp::ObstacleDef cart;
    cart.key = text("cart");
    cart.points = square.data();
    cart.point_count = 3;
    COMMAND(block, cart);
    thorp::GatheringDef feast;
    feast.key = text("feast");
    COMMAND(gather, feast);
    const thorp_text keyholder = text("ada");
    COMMAND(lock, "stairs", &keyholder, 1);
    COMMAND(unlock, "stairs");
    COMMAND(unblock, "cart");
    COMMAND(dismiss, "feast");
    COMMAND(end_incident, "purse");
    COMMAND(remove_place, "well");
    COMMAND(remove_thing, "stool");
    COMMAND(set_asking, 1000, true);
    COMMAND(reply, 1, false);
    COMMAND(build, "plot", THORP_WORK_IMPROVE);
    COMMAND(send_for_ship, "frisian_cog");
    COMMAND(pay_treasury, 10);
    COMMAND(pin_zone, 0, true);
    COMMAND(set_rate, 10);
    COMMAND(skip, 1000);
    COMMAND(skip_to_hour, 23);
    OK(world.stop_skip());
    EXPECT(is_ticketed([&](thorp_ticket* ticket) { return world.stop_skip(ticket); }));
    thorp::LogDef message;
    message.text = text("The gates are open.");
    OK(world.log(message));
}

/// Over a transport on which nothing ever comes.
void host_and_join(const thorp::Town& town) {
    thorp::WorldDef def;
    def.town = town.get();
    def.flags = THORP_WORLD_THREADED;
    def.host.send = [](void*, uint64_t, thorp_bytes) {};
    def.host.receive = [](void*, thorp_packet*) -> uint32_t { return 0; };
    def.host.close = [](void*, uint64_t) {};
    thorp::World created;
    OK(thorp_world_create(&def, created.put()));
    thorp::World host(std::move(created));
    OK(host.set_speed(0));
    OK(host.set_budget(0.5));
    OK(host.request_tick());
    OK(host.grant(1, THORP_RIGHT_TOWN));
    OK(host.give_avatar(1, by_key("ada")));
    OK(host.send_away(1, "closing-time"));
    OK(host.end_session());
    host = thorp::World(nullptr);
    EXPECT(!host);

    thorp::JoinDef join_def;
    join_def.transport = def.host;
    thorp::Join join;
    thorp::JoinProgress progress;
    OK(join.create(join_def));
    EXPECT(join.update() == THORP_ERROR_BUSY);
    EXPECT(join.update(&progress) == THORP_ERROR_BUSY && progress.stage == THORP_JOIN_CONNECTING);
}

} // namespace

int main() {
    const thorp::Town town = town_of(yard_and_cellar());
    thorp::WorldDef def;
    def.town = town.get();
    def.people = 0;
    def.flags = THORP_WORLD_RECORDS;
    thorp::World world;
    OK(world.create(def));
    furnish(world);
    watch(world);
    {
        thorp::Reader reader;
        OK(world.begin_read(0, reader));
        ask_about_people(reader);
        ask_about_the_town(reader);
    }
    store(world);

    const thorp::Town with_factions_and_ships = birka();
    def.town = with_factions_and_ships.get();
    def.people = 50;
    OK(world.create(def));
    const std::string passage = live_in_society(world);
    command_people(world);
    command_society(world, passage);
    command_the_town(world);
    host_and_join(town);
}
