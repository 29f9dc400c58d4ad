#include "support/public_world.hpp"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

namespace thorp::testing {
namespace {

TEST(LivesApi, ATheftCanBeRaisedToldAndAskedAbout) {
    World world =
        public_world(WorldDef(), "faction = [{ key = 'guild' }]\n" + std::string(small_yard));
    FactDef fact;
    fact.who = by_key("far");
    fact.topic = text("faction");
    fact.key = text("guild");
    IncidentDef theft;
    theft.key = text("purse");
    theft.kind = text("theft");
    theft.who = by_key("thief");
    theft.victim = by_key("owner");
    theft.position.at = {5, 5, 0};
    PersonDef looking_west = held_person("owner", {7, 5, 0});
    looking_west.facing = 3.14;
    for (const thorp_status status :
         {world.add_person(held_person("thief", {5, 5, 0})), world.add_person(looking_west),
          world.add_person(held_person("far", {38, 38, 0})), world.set_fact(fact),
          world.raise_incident(theft), world.tell(by_key("far"), "purse", &theft.victim),
          world.step(200)}) {
        ASSERT_EQ(status, THORP_OK);
    }
    Reader reader;
    thorp_person_id thief{};
    thorp_person_id owner{};
    thorp_text json{};
    double opinion = 0;
    double standing = 0;
    ASSERT_EQ(world.begin_read(0, reader), THORP_OK);
    for (const thorp_status status :
         {reader.find_person("thief", thief), reader.find_person("owner", owner),
          reader.opinion(owner, thief, opinion), reader.standing("guild", thief, standing),
          reader.incident("purse", json)}) {
        ASSERT_EQ(status, THORP_OK);
    }
    EXPECT_LT(opinion, standing);
    EXPECT_LT(standing, 0);
    EXPECT_EQ(nlohmann::json::parse(view_of(json))["known_to"][1]["from"]["key"], "owner");
    ASSERT_EQ(reader.life(owner, json), THORP_OK);
    EXPECT_EQ(nlohmann::json::parse(view_of(json))["opinions"][0]["reasons"][0]["incident"],
              "purse");
    EXPECT_EQ(reader.standing("gild", thief, standing), THORP_ERROR_NOT_FOUND);
}

TEST(LivesApi, AnUnknownKeyOrAValueOutOfRangeIsRefusedAtOnce) {
    World world = public_world(WorldDef());
    FactDef fact;
    fact.who = by_key("a");
    fact.topic = text("trait");
    fact.key = text("barve");
    EXPECT_EQ(world.set_fact(fact), THORP_ERROR_BAD_ARGUMENT);
    EXPECT_NE(std::string_view(thorp_last_error()).find("did you mean 'brave'"), std::string::npos);
    fact.key = text("brave");
    fact.value = 2;
    EXPECT_EQ(world.set_fact(fact), THORP_ERROR_BAD_ARGUMENT);
}

} // namespace
} // namespace thorp::testing
