#include "support/dealings.hpp"

namespace thorp::testing {
namespace {

class Deeds : public WatchedOrNot {};
INSTANTIATE_TEST_SUITE_P(Watched, Deeds, ::testing::Bool());

const std::string borrowing = R"(
[[status]]
key = "wary"
days = 1
[[deed]]
key = "borrow"
actor = { not = "jailed" }
motive = { is = "sponger" }
target = { not = "wary", money = { min = 3 } }
per_day = 100
effects = [{ status = "wary" }, { coins = 3, from = "target", to = "actor" }]
animation = "beg"
target_animation = "pay"
)";
const std::string sponger_and_friend =
    loiterer("loki", "tags = ['sponger']\nmoney = 0\nat = [7, 10]") +
    loiterer("rich", "money = 50\nat = [13, 10]");

Json menu_of(Play& play, std::string_view who, std::string_view target, std::string_view deed) {
    const thorp_person_id id = play.id_of(who);
    Reader reader = play.read();
    thorp_text json{};
    check(reader.deeds(id, target, json));
    for (const Json& entry : Json::parse(view_of(json))) {
        if (entry["deed"] == deed) {
            return entry;
        }
    }
    return {};
}

/// Of the latest question of this kind, once one has come.
uint64_t await_question(Play& play, int32_t kind) {
    EXPECT_TRUE(runs_until(play, day_s, 0.4, [&] { return !play.heard(kind).empty(); }));
    return play.heard(kind).empty() ? 0 : play.heard(kind).back().question;
}

TEST_P(Deeds, OnlyWhoeverHasTheMotiveDoesItAndOnlyToWhoeverFits) {
    Play play =
        begin(square_field + borrowing + sponger_and_friend + loiterer("poor", "money = 1"));
    play.run(0.9 * day_s);
    const std::vector<Heard> done = play.heard(THORP_EVENT_DEED);
    ASSERT_EQ(done.size(), 1U);
    EXPECT_EQ(done[0].who + " " + done[0].other, "loki rich");
    EXPECT_EQ(play.life("loki")["money"], 3);
    EXPECT_EQ(play.life("rich")["money"], 47);

    const Json told = play.life("rich")["deeds"][0];
    EXPECT_EQ(told["because_actor"], Json::array({"is sponger"}));
    EXPECT_EQ(told["because_target"], Json::array({"has coins: 50"}));
}

TEST_P(Deeds, TheyAreDoneAsOftenAsTheFileSays) {
    Play play =
        begin(square_field +
              "[[deed]]\nkey = 'nod'\nmotive = { is = 'loki' }\nper_day = 40\nseconds = 0.2\n" +
              sponger_and_friend);
    play.run(5 * day_s);
    EXPECT_NEAR(static_cast<double>(play.heard(THORP_EVENT_DEED).size()), 200, 40);
}

TEST(DeedsInSight, TheActorWalksUpAndTheTwoFaceEachOtherWithTheirAnimations) {
    Play play(square_field + borrowing + sponger_and_friend);
    play.watch();
    ASSERT_TRUE(runs_until(play, day_s, 0.2, [&] { return animation_of(play, "loki") == "beg"; }));
    play.run(2);
    play.save_and_load();
    EXPECT_EQ(animation_of(play, "rich"), "pay");
    const Spot loki = play.at("loki");
    const Spot rich = play.at("rich");
    EXPECT_LT(loki.metres_to(rich), 1.7);
    const double towards = std::atan2(rich.y - loki.y, rich.x - loki.x);
    EXPECT_GT(std::cos(play.body_of("loki").value_or(thorp_body{}).facing - towards), 0.9);
    EXPECT_LT(std::cos(play.body_of("rich").value_or(thorp_body{}).facing - towards), -0.9);
    play.run(3);
    EXPECT_EQ(play.life("rich")["money"], 47);
    EXPECT_EQ(animation_of(play, "loki") + animation_of(play, "rich"), "");
}

TEST_P(Deeds, ASecretOneWaitsUntilNobodyElseIsThere) {
    Play play = begin(
        square_field + borrowing + "secret = true\n" + sponger_and_friend +
        "[[person]]\nkey = 'nosy'\nmoney = 0\nschedule = [{ from = '00:00', place = 'square' }, "
        "{ from = '12:00', at = [55, 25] }]\n");
    play.run_to_hour(11);
    EXPECT_TRUE(play.heard(THORP_EVENT_DEED).empty());
    play.run_to_hour(15);
    EXPECT_EQ(play.heard(THORP_EVENT_DEED).size(), 1U);
}

TEST_P(Deeds, ConsentAndSkillDecideHowItEnds) {
    Play play = begin(square_field + R"(
[[deed]]
key = "woo"
consent = { opinion = { min = 10 } }
chance = [0, 1]
ability = "charm"
effects = [{ tie = "sweetheart" }]
if_failed = [{ on = "actor", status = "bruised" }]
if_refused = [{ on = "actor", reason = "insults" }]
)" + loiterer("dull", "abilities = { charm = 0 }") +
                      loiterer("bright", "abilities = { charm = 1 }") + loiterer("stranger") +
                      loiterer("ylva", "opinions = [{ of = 'dull', reason = 'old_friend' }, { of = "
                                       "'bright', reason = 'old_friend' }]"));
    play.act("deed", R"("who": ["stranger", "dull", "bright"], "deed": "woo", "target": "ylva")");
    play.run(1);
    EXPECT_EQ(play.heard(THORP_EVENT_DEED_FAILED, "stranger").at(0).subject, "refused");
    EXPECT_LT(play.opinion("stranger", "ylva"), 0);
    EXPECT_EQ(play.heard(THORP_EVENT_DEED_FAILED, "dull").at(0).subject, "failed");
    EXPECT_TRUE(has_status(play, "dull", "bruised"));
    EXPECT_EQ(play.who(THORP_EVENT_DEED), std::set<std::string>{"bright"});
    EXPECT_EQ(play.opinion("bright", "ylva"), 50);
}

TEST_P(Deeds, OneProvokesAnotherAndNoChainGoesOnForEver) {
    Play play = begin(square_field +
                      "[[deed]]\nkey = 'slap'\nseconds = 0.4\neffects = [{ deed = 'slap' }]\n" +
                      sponger_and_friend);
    play.run(20);
    play.act("deed", R"("who": "loki", "deed": "slap", "target": "rich")");
    play.run(200);
    const std::vector<Heard> done = play.heard(THORP_EVENT_DEED);
    ASSERT_EQ(done.size(), 17U);
    EXPECT_EQ(done[1].who + " " + done[2].who, "rich loki");
}

TEST_P(Deeds, TheProtectedAndTheHeldAreLeftAlone) {
    Play play = begin(square_field + borrowing + sponger_and_friend +
                      loiterer("safe", "money = 9\nprotected = true"));
    play.act("hold", R"("who": "rich")");
    play.run(day_s / 2);
    EXPECT_TRUE(play.heard(THORP_EVENT_DEED).empty());
    play.act("protect", R"("who": "safe", "on": false)");
    play.run(day_s / 2);
    EXPECT_EQ(play.heard(THORP_EVENT_DEED).at(0).other, "safe");
}

TEST_P(Deeds, TheGameCanBeAskedBeforeAGraveOne) {
    const std::string town = square_field + borrowing + "grave = true\n" + sponger_and_friend;
    for (const bool yes : {false, true}) {
        Play play = begin(town);
        play.act("ask_before_deeds", R"("seconds": 20, "usual_answer": false)");
        const uint64_t question = await_question(play, THORP_EVENT_DEED_ASKED);
        play.run(5);
        play.save_and_load();
        EXPECT_EQ(play.life("rich")["money"], 50);
        if (yes) {
            play.act("allow_deed", fmt::format(R"("question": {})", question));
        }
        play.run(16);
        EXPECT_EQ(play.life("rich")["money"], yes ? 47 : 50);
        EXPECT_EQ(play.heard(THORP_EVENT_DEED_FAILED).size(), yes ? 0U : 1U);
    }
}

TEST(PlayersDeeds, TheMenuSaysWhatIsOpenAndWhyNot) {
    Play play(square_field + borrowing + loiterer("rich", "money = 50") +
              loiterer("poor", "money = 1"));
    play.act("hold", R"("who": ["rich", "poor"])");
    play.add_avatar("player", {40, 10});
    play.run(1);
    EXPECT_EQ(menu_of(play, "player", "rich", "borrow")["why_not"], "too_far");
    EXPECT_EQ(menu_of(play, "player", "poor", "borrow")["needs"], "has coins: 3 or more");
    EXPECT_EQ(menu_of(play, "player", "rich", "attack")["why_not"], "spared");
    play.act("deed", R"("who": "player", "deed": "borrow", "target": "rich", "if_open": true)");
    play.run(1);
    EXPECT_EQ(play.heard(THORP_EVENT_DEED_FAILED).at(0).subject, "not_open");

    play.act("warp", R"("who": "player", "to": [11, 10])");
    play.run(1);
    EXPECT_EQ(menu_of(play, "player", "rich", "borrow")["is_open"], true);
    play.act("deed", R"("who": "player", "deed": "borrow", "target": "rich", "if_open": true)");
    play.run(1);
    EXPECT_EQ(play.life("rich")["money"], 47);
}

TEST(BuiltInDeeds, TheyLeaveWrittenPeopleAloneUnlessThoseOptIn) {
    const std::string regular =
        "[[person]]\nkey = '{}'\nat = [50, 50]\nmoney = 200\nlikes = ['drink']\n{}\n";
    Play play(field(120, 120) + fmt::format(fmt::runtime(regular), "aloof", "") +
                  fmt::format(fmt::runtime(regular), "game", "systems = { deeds = true }"),
              {.people = 80});
    play.run(40 * day_s);
    std::set<std::string> concerned = play.who(THORP_EVENT_STATUS_BEGAN);
    for (const Heard& deed : play.heard(THORP_EVENT_DEED)) {
        concerned.insert({deed.who, deed.other});
    }
    EXPECT_TRUE(concerned.contains("game"));
    EXPECT_FALSE(concerned.contains("aloof"));
}

TEST(BuiltInDeeds, NoneKillsUnlessTheTownAllowsIt) {
    for (const bool is_deadly : {false, true}) {
        Play play(square_field + fmt::format("[society]\ndeadly = {}\n", is_deadly) +
                  "[[status]]\nkey = 'wounded'\nkills = 1\n" + loiterer("ulf"));
        play.act("set_status", R"("who": "ulf", "status": "wounded")");
        play.run(3 * day_s);
        EXPECT_EQ(heard_of(play, THORP_EVENT_DIED, "wounded").size(), is_deadly ? 1U : 0U);
    }
}

TEST(BuiltInDeeds, ATownMayRemoveWhatTheyName) {
    std::string removals;
    for (const auto& [table, key] :
         std::vector<std::pair<const char*, const char*>>{{"activity", "drink"},
                                                          {"activity", "fight_fire"},
                                                          {"incident_kind", "theft"},
                                                          {"reason", "insults"},
                                                          {"ability", "wits"},
                                                          {"status", "drunk"},
                                                          {"deed", "come_to_blows"},
                                                          {"memory", "fire"},
                                                          {"trait", "thrifty"}}) {
        removals += fmt::format("[[{}]]\nkey = '{}'\nremove = true\n", table, key);
    }
    Play play(field(120, 120) + removals, {.people = 80});
    play.run(5 * day_s);
    EXPECT_FALSE(heard_of(play, THORP_EVENT_DEED, "compliment").empty());
}

const std::string guarded_town = square_field + R"(
[[place]]
key = "jail"
at = [55, 25]
[[place]]
key = "gate"
at = [40, 5]
[[deed]]
key = "rob"
effects = [{ coins = 1, from = "target", to = "actor" }]
incident = "theft"
[[incident_kind]]
key = "theft"
felt = true
)" + loiterer("watchman", "tags = ['guard']\nsystems = { deeds = true }", "gate") +
                                 loiterer("victim");

class TheLaw : public WatchedOrNot {};
INSTANTIATE_TEST_SUITE_P(Watched, TheLaw, ::testing::Bool());

TEST_P(TheLaw, AReportEndsInAFineOrInJailAndOnlyOnce) {
    for (const int coins : {30, 0}) {
        Play play = begin(
            guarded_town +
            loiterer("thief", fmt::format("money = {}\nsystems = {{ deeds = true }}", coins)));
        play.run(30);
        play.act("deed", R"("who": "thief", "deed": "rob", "target": "victim")");
        play.run(35);
        play.save_and_load();
        play.run(day_s);
        EXPECT_EQ(play.heard(THORP_EVENT_DEED, "watchman").size(), 1U);
        EXPECT_EQ(play.life("thief")["money"], coins > 0 ? 21 : 1);
        EXPECT_EQ(play.at("thief").metres_to({55, 25}) < 3, coins == 0);
        EXPECT_LT(play.at("watchman").metres_to({40, 5}), 3);
        play.run(2 * day_s);
        EXPECT_LT(play.at("thief").metres_to({10, 10}), 6);
        EXPECT_EQ(play.heard(THORP_EVENT_DEED, "watchman").size(), 1U);
    }
}

TEST_P(TheLaw, NobodyIsTakenForWhatNoGuardBelieves) {
    Play play = begin(guarded_town + loiterer("thief", "systems = { deeds = true }"));
    play.act(
        "incident",
        R"("key": "masked", "kind": "theft", "who": "thief", "victim": "victim", "at": [10, 10], "disguised": true)");
    play.run(day_s);
    EXPECT_FALSE(play.heard(THORP_EVENT_LEARNED, "watchman").empty());
    EXPECT_TRUE(play.heard(THORP_EVENT_DEED, "watchman").empty());
    play.act("tell", R"("who": "watchman", "incident": "masked")");
    play.run(60);
    EXPECT_EQ(play.heard(THORP_EVENT_DEED, "watchman").size(), 1U);
}

TEST_P(TheLaw, ForAPlayerTheGameDecides) {
    for (const bool yes : {false, true}) {
        Play play = begin(guarded_town);
        play.add_avatar("player", {11, 10});
        play.run(30);
        play.act("deed", R"("who": "player", "deed": "rob", "target": "victim")");
        const uint64_t question = await_question(play, THORP_EVENT_CONFRONTED);
        EXPECT_EQ(play.heard(THORP_EVENT_CONFRONTED).at(0).other, "player");
        EXPECT_LT(play.at("watchman").metres_to(play.at("player")), 2);
        if (yes) {
            play.act("allow_deed", fmt::format(R"("question": {})", question));
        }
        play.run(40);
        EXPECT_EQ(play.life("player")["money"], yes ? 11 : 21);
    }
}

} // namespace
} // namespace thorp::testing
