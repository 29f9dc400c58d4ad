#include "support/public_world.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

TEST(ControlApi, LabelsComeBackInEventsBodiesAndAnswers) {
    World world = public_world(WorldDef());
    const thorp_text tag = text("smith");
    PersonDef person = held_person("a", {5, 5, 0});
    person.labels = {&tag, 1, 0, -77};
    ThingDef door;
    door.flags = THORP_THING_SPANS;
    door.key = text("gate");
    door.kind = text("push_door");
    door.position.at = {6, 4, 0};
    door.span_end = {6, 6, 0};
    door.labels = {nullptr, 0, 0, 12};
    View view;
    thorp_body body{};
    for (const thorp_status status :
         {world.observe(camera()), world.add_person(person), world.add_thing(door),
          world.lock("gate", &tag, 1), world.knock_out(by_key("a")), world.step(100),
          world.copy_view(view, &body, 1)}) {
        ASSERT_EQ(status, THORP_OK);
    }
    EXPECT_EQ(body.number, -77);
    EXPECT_NE(body.flags & THORP_BODY_KNOCKED_OUT, 0U);
    for (const thorp_event& event : drain(world)) {
        EXPECT_EQ(event.person_number, -77) << event.kind;
    }
    Reader reader;
    thorp_people smiths{};
    thorp_text json{};
    ASSERT_EQ(world.begin_read(0, reader), THORP_OK);
    ASSERT_EQ(reader.people_tagged("smith", smiths), THORP_OK);
    EXPECT_EQ(smiths.count, 1U);
    ASSERT_EQ(reader.things(person.position, 2, json), THORP_OK);
    EXPECT_NE(
        view_of(json).find(
            R"("width":2,"blocks":true,"locked_to":["smith"],"verbs":["open","close"],"slots":[],"tags":[],"number":12)"),
        std::string::npos)
        << json.data;
}

TEST(ControlApi, ABadArgumentIsRefusedAtOnce) {
    World world = public_world(WorldDef());
    const thorp_person_ref who = by_key("a");
    const auto order = [&](int32_t kind, uint32_t count = 1, int64_t milliseconds = 0) {
        OrderDef def;
        def.kind = kind;
        def.who = &who;
        def.who_count = count;
        def.milliseconds = milliseconds;
        return world.order(def);
    };
    for (const thorp_status status :
         {order(0), order(99), order(THORP_ORDER_GO, 65), order(THORP_ORDER_TALK),
          order(THORP_ORDER_FOLLOW), order(THORP_ORDER_PATROL), order(THORP_ORDER_USE),
          order(THORP_ORDER_WAIT, 1, -1), world.hold(HoldDef()), world.add_place(PlaceDef()),
          world.add_thing(ThingDef()), world.lock("gate", nullptr, 1),
          world.set_labels(who, {nullptr, 1, 0, 0}), world.set_asking(-1, true),
          world.set_manners(who, 4), thorp_world_warp(world.get(), who, nullptr, nullptr)}) {
        EXPECT_EQ(status, THORP_ERROR_BAD_ARGUMENT);
    }
    EXPECT_EQ(world.kill(by_id({12345})), THORP_ERROR_STALE_ID);
}

TEST(ControlApi, AJumpIsMarkedUntilAViewWithItHasBeenCopied) {
    World world = public_world(WorldDef());
    const auto has_jumped = [&] {
        View view;
        thorp_body body{};
        EXPECT_TRUE(world.step(50) == THORP_OK && world.step(50) == THORP_OK &&
                    world.copy_view(view, &body, 1) == THORP_OK);
        return (body.flags & THORP_BODY_JUMPED) != 0;
    };
    ASSERT_TRUE(world.observe(camera()) == THORP_OK &&
                world.add_person(held_person("a", {5, 5, 0})) == THORP_OK);
    EXPECT_TRUE(has_jumped());
    EXPECT_FALSE(has_jumped());
    ASSERT_EQ(world.warp(by_key("a"), {{6, 5, 0}, 0, 0}), THORP_OK);
    EXPECT_TRUE(has_jumped());
    EXPECT_FALSE(has_jumped());
}

} // namespace

} // namespace thorp::testing
