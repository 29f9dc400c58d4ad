#include "support/play.hpp"

namespace thorp::testing {
namespace {

/// A witness has just seen the player kill someone.
Play after_a_murder(std::string_view more = {}) {
    Play play(field(40, 20) + std::string(more));
    play.add_avatar("player", {6, 5});
    play.add_held("witness", {3, 5});
    play.add_held("victim", {7, 5});
    play.act(
        "incident",
        R"("key": "deed", "kind": "murder", "who": "player", "victim": "victim", "at": [6, 5])");
    play.run(1);
    return play;
}

void repeat(Play& play, std::string_view kind, int count) {
    for (int index = 0; index < count; ++index) {
        play.act(
            "incident",
            fmt::format(
                R"("key": "{0}-{1}", "kind": "{0}", "who": "player", "victim": "witness", "at": [6, 5], "witnesses": ["witness"])",
                kind, index));
    }
    play.run(1);
}

bool knows(Play& play, std::string_view who, std::string_view incident) {
    const Json known = play.life(who)["knows"];
    return std::ranges::any_of(known, [&](const Json& one) { return one["incident"] == incident; });
}

TEST(Grudges, GiftsComeToNoMoreThanTheirMost) {
    Play play(field(40, 20));
    play.add_avatar("player", {6, 5});
    play.add_held("witness", {3, 5});
    repeat(play, "gift", 100);
    EXPECT_GT(play.opinion("witness", "player"), 25);
    EXPECT_LE(play.opinion("witness", "player"), 100);
}

TEST(Grudges, GiftsSoftenAMurderButNeverBuyItOff) {
    Play play = after_a_murder();
    const double at_first = play.opinion("witness", "player");
    repeat(play, "gift", 300);
    play.save_and_load();
    EXPECT_GT(play.opinion("witness", "player"), at_first);
    EXPECT_LT(play.opinion("witness", "player"), -20);
    EXPECT_TRUE(knows(play, "witness", "deed"));
}

TEST(Grudges, AMurderOutlastsMoreTheftsThanTheTownCanKeep) {
    Play play = after_a_murder();
    play.add_held("thief", {30, 15});
    for (int theft = 0; theft < 33000; ++theft) {
        const std::string key = fmt::format("theft-{}", theft);
        IncidentDef def;
        def.key = text(key);
        def.kind = text("theft");
        def.who = by_key("thief");
        def.flags = THORP_INCIDENT_NAMES_WITNESSES;
        check(play.world().raise_incident(def));
    }
    play.run(1);
    EXPECT_TRUE(knows(play, "witness", "deed"));
    EXPECT_EQ(play.life("witness")["opinions"][0]["reasons"][0]["incident"], "deed");
    thorp_text json{};
    EXPECT_EQ(play.read().incident("deed", json), THORP_OK);
    EXPECT_EQ(play.read().incident("theft-0", json), THORP_ERROR_NOT_FOUND);
}

TEST(Grudges, AWrittenPastOutlastsNewMemories) {
    Play play(field(40, 20) + R"(
[[memory]]
key = "lost_a_button"
text = "Lost a button"
weight = 0
[[person]]
key = "ulf"
at = [5, 5]
history = [{ kind = "lost_a_button", years_ago = 9 }]
)");
    play.add_avatar("player", {6, 5});
    for (int death = 0; death < 80; ++death) {
        play.add_held(fmt::format("v{}", death), {7, 5});
        play.act(
            "incident",
            fmt::format(
                R"("key": "m{0}", "kind": "attack", "who": "v{0}", "victim": "ulf", "at": [6, 5], "witnesses": ["ulf"])",
                death));
        play.run(day_s);
    }
    const Json history = play.life("ulf")["history"];
    EXPECT_GT(history.size(), 4U);
    EXPECT_EQ(history[0]["kind"], "lost_a_button");
}

TEST(Grudges, APlayerWhoComesBackIsRemembered) {
    for (const std::string_view way_out : {"remove_person", "kill"}) {
        Play play = after_a_murder();
        const thorp_person_id first = play.id_of("player");
        play.act(way_out, R"("who": "player")");
        play.run(2 * day_s);
        play.save_and_load();
        play.add_avatar("stranger", {30, 5});
        play.add_avatar("player", {30, 8});
        play.run(1);
        EXPECT_LT(play.opinion("witness", "player"), -40) << way_out;
        EXPECT_EQ(play.opinion("witness", "stranger"), 0) << way_out;
        EXPECT_NE(play.id_of("player").bits, first.bits) << way_out;
    }
}

TEST(Grudges, NoStrangerInheritsThemHoweverManyComeAndGo) {
    Play play = after_a_murder();
    play.add_held("bandit", {6, 6});
    play.act("incident", R"("key": "raid", "kind": "murder", "who": "bandit", "at": [6, 6])");
    play.act("kill", R"("who": "bandit")");
    std::set<uint64_t> ids;
    for (int visit = 0; visit < 2100; ++visit) {
        const std::string key = fmt::format("visitor-{}", visit);
        PersonDef visitor;
        visitor.key = text(key);
        visitor.position.at = {35, 15, 0};
        check(play.world().add_person(visitor));
        play.run(0.2);
        ASSERT_EQ(play.opinion("witness", key), 0) << key;
        ASSERT_TRUE(ids.insert(play.id_of(key).bits).second);
        check(play.world().remove_person(by_key(key)));
    }
}

} // namespace
} // namespace thorp::testing
