#include "support/public_world.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cfenv>
#include <cmath>

namespace thorp::testing {
namespace {

WorldDef with_people(uint32_t people) {
    WorldDef def;
    def.people = people;
    return def;
}

TEST(Api, ABadArgumentGetsAStatusAndChangesNothing) {
    World world = public_world(with_people(10));
    World untouched = public_world(with_people(10));
    std::array<PersonDef, 9> people;
    people.fill(held_person("a", {5, 5, 0}));
    people[0].position.at.x = std::nan("");
    people[1].position.at.z = 1e300;
    people[2].position.zone = 1;
    people[3].key = {nullptr, 4};
    people[4].key = text("\xFF");
    people[5].speed = -1;
    people[6].facing = HUGE_VAL;
    people[7].flags = 1U << 30U;
    people[8].struct_size = 0;
    for (const PersonDef& def : people) {
        EXPECT_EQ(world.add_person(def), THORP_ERROR_BAD_ARGUMENT) << &def - people.data();
    }
    thorp_view view{};
    uint32_t count = 0;
    for (const thorp_status status :
         {thorp_world_add_person(nullptr, people.data(), nullptr),
          thorp_world_add_person(world.get(), nullptr, nullptr),
          world.observe(camera(std::nan(""))), world.observe(camera(-1)),
          world.block(ObstacleDef()), world.order(OrderDef()), world.unblock(""), world.skip(-1),
          world.set_rate(30), world.step(-1), world.copy_view(view),
          world.take_events(THORP_LANE_CRUCIAL, nullptr, 1, count),
          thorp_world_begin_read(world.get(), 0, nullptr), thorp_reader_summary(nullptr, nullptr),
          thorp_world_create(nullptr, nullptr), World().create(WorldDef()),
          Town().create(TownDef()), thorp_level_add_outline(nullptr, nullptr)}) {
        EXPECT_EQ(status, THORP_ERROR_BAD_ARGUMENT);
    }
    EXPECT_STREQ(thorp_last_error(), "'level' is null");
    ASSERT_EQ(world.step(1000), THORP_OK);
    ASSERT_EQ(untouched.step(1000), THORP_OK);
    EXPECT_EQ(summary_of(world), summary_of(untouched));
}

TEST(Api, AnIdGoesStaleEvenIfItsSlotAndKeyAreUsedAgain) {
    World world = public_world(with_people(0));
    thorp_ticket added = 0;
    ASSERT_EQ(world.add_person(held_person("a", {5, 5, 0}), &added), THORP_OK);
    ASSERT_EQ(world.step(0), THORP_OK);
    const thorp_event event = drain(world).at(0);
    EXPECT_EQ(event.ticket, added);
    OrderDef order;
    const thorp_person_ref who = by_id(event.person);
    order.who = &who;
    order.goal.at = {8, 5, 0};
    order.flags = THORP_ORDER_FLAG_THEN_LEAVE;
    ASSERT_EQ(world.order(order), THORP_OK);
    ASSERT_EQ(world.step(9000), THORP_OK);
    ASSERT_EQ(world.add_person(held_person("a", {5, 5, 0})), THORP_OK);
    ASSERT_EQ(world.step(0), THORP_OK);
    EXPECT_EQ(world.order(order), THORP_ERROR_STALE_ID);
}

TEST(Api, NumbersLeadBackToKeys) {
    Town town;
    ASSERT_EQ(create_town(town, std::string(small_yard) +
                                    "key = 'yard'\n[calendar]\nweekdays = ['sun', 'moon']"),
              THORP_OK);
    thorp_text key{};
    const auto key_in = [&](int32_t list, uint32_t number) {
        return town.key(list, number, key) == THORP_OK ? view_of(key) : "none";
    };
    EXPECT_EQ(key_in(THORP_KEYS_ZONES, 0), "yard");
    EXPECT_EQ(key_in(THORP_KEYS_WEEKDAYS, 1), "moon");
    EXPECT_EQ(town.key(THORP_KEYS_WEEKDAYS, 2, key), THORP_ERROR_NOT_FOUND);
    EXPECT_EQ(town.key(THORP_KEYS_ACTIVITIES, THORP_NO_INDEX, key), THORP_ERROR_NOT_FOUND);
    EXPECT_EQ(town.key(-1, 0, key), THORP_ERROR_BAD_ARGUMENT);
}

TEST(Api, ABodyIsShownWithItsPositionAfterALoadToo) {
    WorldDef def;
    def.people = 0;
    World world = public_world(def);
    ASSERT_EQ(world.observe(camera()), THORP_OK);
    ASSERT_EQ(world.add_person(held_person("ann", {7, 9, 0})), THORP_OK);
    ASSERT_EQ(world.step(50), THORP_OK);
    Reader reader;
    ASSERT_EQ(world.begin_read(0, reader), THORP_OK);
    ASSERT_EQ(reader.save(def.save), THORP_OK);
    World loaded = public_world(def);
    ASSERT_EQ(loaded.step(0), THORP_OK);
    for (World* each : {&world, &loaded}) {
        const std::vector<thorp_event> events = drain(*each);
        ASSERT_FALSE(events.empty());
        EXPECT_EQ(events.back().kind, THORP_EVENT_SHOWN);
        EXPECT_EQ(events.back().position.at.y, 9);
    }
}

TEST(Api, AnObserverIsSentAgainOnlyAfterTwoMetres) {
    World world = public_world(with_people(0));
    ObserveDef def = camera();
    int sent = 0;
    for (int frame = 0; frame < 40; ++frame) {
        thorp_ticket ticket = 0;
        def.position.at.x = frame * 0.25;
        ASSERT_EQ(world.observe(def, &ticket), THORP_OK);
        sent += ticket != 0 ? 1 : 0;
    }
    EXPECT_EQ(sent, 5);
}

TEST(Api, AGameUsesItsOwnAxesAndUnits) {
    const thorp_space centimetres_y_up{100, THORP_AXES_Y_UP, 0};
    LevelDef level_def;
    level_def.space = centimetres_y_up;
    Level level;
    PolygonDef polygon;
    ASSERT_EQ(level.create(level_def), THORP_OK);
    ASSERT_EQ(level.add_zone("deck", 0, polygon.zone), THORP_OK);
    const std::array<thorp_vec3, 4> corners{
        {{0, 300, 0}, {0, 300, 2000}, {900, 300, 2000}, {900, 300, 0}}};
    polygon.corners = corners.data();
    polygon.corner_count = corners.size();
    ASSERT_EQ(level.add_polygon(polygon), THORP_OK);
    TownDef town_def;
    town_def.level = level.get();
    town_def.space = centimetres_y_up;
    Town town;
    ASSERT_EQ(town.create(town_def), THORP_OK);

    WorldDef def = with_people(0);
    def.town = town.get();
    World world;
    PersonDef person = held_person("a", {400, 300, 100});
    person.speed = 100;
    OrderDef order;
    const thorp_person_ref who = by_key("a");
    order.who = &who;
    order.goal.at = {400, 300, 1900};
    View view;
    thorp_body body{};
    for (const thorp_status status :
         {world.create(def), world.observe(camera(1e5)), world.add_person(person),
          world.order(order), world.step(10000), world.copy_view(view, &body, 1)}) {
        ASSERT_EQ(status, THORP_OK);
    }
    EXPECT_NEAR(body.at.y, 300, 0.1);
    EXPECT_NEAR(body.at.z, 1100, 40);
    EXPECT_NEAR(body.velocity[2], 100, 1);
    EXPECT_NEAR(body.facing, -1.571, 0.01);
    EXPECT_NEAR(body.radius, 20, 0.01);
}

TEST(Api, CrucialEventsWaitAndBackgroundOnesAreDroppedAndCounted) {
    WorldDef def = with_people(2000);
    def.lane_bytes = 65536;
    def.backlog_bytes = 1000;
    World world = public_world(def);
    constexpr size_t added = 3000;
    for (size_t index = 0; index < added; ++index) {
        ASSERT_EQ(world.add_person(held_person(std::to_string(index), {5, 5, 0})), THORP_OK);
    }
    View view;
    EXPECT_EQ(world.step(60000), THORP_ERROR_BUSY);
    ASSERT_EQ(world.copy_view(view), THORP_OK);
    EXPECT_EQ(view.flags, THORP_VIEW_WAITING_FOR_GAME);
    thorp_bytes save{};
    ASSERT_EQ(world.begin_save(), THORP_OK);
    EXPECT_EQ(world.take_save(save), THORP_OK);
    const std::vector<thorp_event> events = drain(world);
    ASSERT_EQ(events.size(), added);
    for (size_t index = 0; index < added; ++index) {
        ASSERT_EQ(events[index].ticket, index + 1);
    }
    EXPECT_EQ(world.step(60000), THORP_OK);
    ASSERT_EQ(world.copy_view(view), THORP_OK);
    EXPECT_GT(view.dropped_events, 0U);
    EXPECT_FALSE(drain(world, THORP_LANE_BACKGROUND).empty());
}

TEST(Api, TheGamesRoundingModeChangesNothingAndIsKept) {
    std::vector<std::string> summaries;
    for (const int mode : {FE_UPWARD, FE_TONEAREST}) {
        std::fesetround(mode);
        World world = public_world(with_people(30));
        EXPECT_EQ(world.observe(camera()), THORP_OK);
        EXPECT_EQ(world.step(60000), THORP_OK);
        summaries.push_back(summary_of(world));
        EXPECT_EQ(std::fegetround(), mode);
    }
    EXPECT_EQ(summaries[0], summaries[1]);
}

/// Returns the first status that was not THORP_OK.
thorp_status live_briefly(CountingAllocator& allocator) {
    TownDef town_def;
    town_def.allocator = allocator.hooks();
    Town town;
    World world;
    WorldDef def = with_people(12);
    def.allocator = allocator.hooks();
    def.lane_bytes = 65536;
    thorp_status status = create_town(town, small_yard, town_def);
    def.town = town.get();
    status = status != THORP_OK ? status : world.create(def);
    status = status != THORP_OK ? status : world.observe(camera());
    return status != THORP_OK ? status : world.step(30000);
}

TEST(Api, AnyAllocationMayFailWithoutACrashOrALeak) {
    CountingAllocator plenty;
    ASSERT_EQ(live_briefly(plenty), THORP_OK);
    EXPECT_EQ(plenty.outstanding, 0);
    ASSERT_GT(plenty.allocations, 500);
    for (int64_t limit = 0; limit < plenty.allocations - 20; limit += 11) {
        CountingAllocator scarce;
        scarce.fail_after = limit;
        const thorp_status status = live_briefly(scarce);
        ASSERT_TRUE(status == THORP_ERROR_OUT_OF_MEMORY || status == THORP_ERROR_FAILED) << limit;
        ASSERT_EQ(scarce.outstanding, 0) << limit;
    }
}

} // namespace
} // namespace thorp::testing
