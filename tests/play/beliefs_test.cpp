// What people make of what they see and are told, and what they say of it.
#include "support/talk.hpp"

namespace thorp::testing {
namespace {

const std::string hates_scapegoat =
    "opinions = [{ of = 'scapegoat', reason = 'old_grudge', amount = -60 }]\n";
const std::string lane = field(100, 30) + bystander("thief", {10, 10}, "sex = 'male'\nage = 20") +
                         bystander("scapegoat", {90, 25}, "sex = 'male'\nage = 22\nmoney = 0");
constexpr std::string_view by_the_thief = R"("who": "thief", "at": [10, 10])";

std::string seen_by(std::string_view witnesses) {
    return fmt::format(R"({}, "witnesses": [{}])", by_the_thief, witnesses);
}

Json brief_of(Play& play, std::string_view who) {
    const thorp_person_id id = play.id_of(who);
    return json_of(play, [&](Reader& reader, thorp_text& json) { return reader.brief(id, json); });
}

class Beliefs : public WatchedOrNot {};
INSTANTIATE_TEST_SUITE_P(Watched, Beliefs, ::testing::Bool());

TEST_P(Beliefs, AWitnessFarOffOrInTheDarkIsUnsureOrHasOnlyADescription) {
    const auto at_hour = [](double hour) {
        Play play = begin(lane + bystander("near", {13, 10}) + bystander("middle", {10, 27}) +
                          bystander("far", {37, 10}));
        play.run_to_hour(hour);
        commit(play, "attack", by_the_thief);
        return std::array{brief_of(play, "near")["beliefs"][0],
                          brief_of(play, "middle")["beliefs"][0],
                          brief_of(play, "far")["beliefs"][0]};
    };
    const auto by_day = at_hour(12);
    EXPECT_EQ(by_day[0]["sureness"], 1);
    EXPECT_EQ(by_day[1]["culprit"], "thief");
    EXPECT_LT(by_day[1]["sureness"], 0.8);
    EXPECT_FALSE(by_day[2].contains("culprit"));
    EXPECT_EQ(by_day[2]["text"], "A young man attacked someone.");
    const auto by_night = at_hour(23);
    EXPECT_EQ(by_night[0]["sureness"], 0.5);
    EXPECT_FALSE(by_night[1].contains("culprit"));
}

TEST(Lies, ACulpritDeniesOrFramesKinCoverAndNeitherBelievesIt) {
    Play play(field(100, 30) + "[beliefs]\nlying = 1\n" +
              bystander("thief", {10, 10}, hates_scapegoat) + bystander("scapegoat", {90, 25}) +
              bystander("mother", {12, 10}, "ties = [{ with = 'thief', kind = 'child' }]") +
              bystander("honest", {14, 10}));
    add_ulf(play);
    commit(play, "theft", seen_by(R"("mother", "honest")"));
    EXPECT_EQ(ask(play, "mother", "incident", "it").about, "");
    EXPECT_EQ(ask(play, "thief", "incident", "it").about, "scapegoat");
    EXPECT_EQ(ask(play, "thief", "incident", "it").about, "scapegoat") << "they stick to it";
    EXPECT_EQ(brief_of(play, "mother")["beliefs"][0]["culprit"], "thief");
    EXPECT_EQ(brief_of(play, "thief")["beliefs"][0]["culprit"], "thief");

    play.save_and_load();
    const Json trace = trace_of(play, "player");
    EXPECT_TRUE(trace["is_lie"] == true && trace["is_wrong"] == true);
    EXPECT_EQ(trace["origin"], "thief");
    EXPECT_EQ(brief_of(play, "player").dump().find("thief\",\"culprit_name"), std::string::npos);

    play.act("ask", R"("who": "thief", "by": "honest", "question": "incident", "about": "it")");
    play.run(1);
    EXPECT_NE(play.life("honest")["opinions"].dump().find("\"liar\""), std::string::npos);
    EXPECT_EQ(chronicle_of(play).back()["text"], "Honest caught Thief in a lie.");
}

TEST(Secrets, TheyGoOnlyToTheTrusted) {
    Play play(lane + "[[incident_kind]]\nkey = 'tryst'\nsecret = true\n" +
              bystander("bo", {20, 10}));
    add_ulf(play);
    commit(play, "tryst", seen_by(R"("bo")"));
    EXPECT_EQ(ask(play, "bo", "incident", "it").about, "");
    play.act("set_fact",
             R"("who": "bo", "topic": "tie", "key": "friend", "other": "player", "value": 1)");
    EXPECT_EQ(ask(play, "bo", "incident", "it").about, "thief");
}

TEST_P(Beliefs, AGuardArrestsWhomHeBlamesAndTheChronicleKnowsBetter) {
    Play play = begin(
        field(100, 30) + bystander("thief", {10, 10}) +
        bystander("scapegoat", {60, 25}, "money = 0\nsystems = { deeds = true }") +
        "[[person]]\nkey = 'reeve'\nat = [50, 25]\ntags = ['guard']\nsystems = { deeds = true }\n");
    play.run(10);
    commit(play, "theft", seen_by(""));
    play.act("blame", R"("who": "reeve", "incident": "it", "culprit": "scapegoat")");
    ASSERT_TRUE(
        runs_until(play, day_s, 5, [&] { return has_status(play, "scapegoat", "jailed"); }));
    play.run(1);
    EXPECT_FALSE(has_status(play, "thief", "jailed"));
    const Json story = json_of(play, [](Reader& reader, thorp_text& json) {
        return reader.stories(1, json);
    })["stories"][0];
    EXPECT_EQ(story["kind"], "wrongful_arrest");
    EXPECT_EQ(story["text"],
              "Thief stole from someone. That same day, Reeve arrested Scapegoat for theft, though "
              "Scapegoat had not done it. Then Scapegoat was locked up.");
    ASSERT_EQ(play.heard(THORP_EVENT_STORY).size(), 1U);
    EXPECT_EQ(play.heard(THORP_EVENT_STORY)[0].text, "Scapegoat pays for another");
}

struct Hearsay {
    size_t knowers = 0;
    size_t wrong = 0;
    size_t nameless = 0;
    size_t longest_chain = 0;
};

Hearsay hearsay_of(std::string_view kind, std::string_view rules = {}) {
    Play play(fmt::format("[systems]\ndeeds = false\n{}", rules),
              {.people = 400, .built_in = "birka"});
    play.run(hour_s);
    commit(
        play, kind,
        R"("who": "citizen-1", "victim": "citizen-50", "at": [0, 0], "witnesses": ["citizen-60", "citizen-70", "citizen-80", "citizen-90"])");
    play.run(5 * day_s);
    Hearsay hearsay;
    for (const std::string& who : play.who(THORP_EVENT_LEARNED)) {
        const Json trace = trace_of(play, who);
        ++hearsay.knowers;
        hearsay.wrong += trace["is_wrong"] == true ? 1 : 0;
        hearsay.nameless += trace["chain"][0].contains("culprit") ? 0 : 1;
        hearsay.longest_chain = std::max(hearsay.longest_chain, trace["chain"].size());
    }
    return hearsay;
}

TEST(Rumour, SmallNewsStaysNearAndGreatNewsGoesFarAndIsWornOnTheWay) {
    const Hearsay theft = hearsay_of("theft");
    const Hearsay murder = hearsay_of("murder");
    EXPECT_GT(theft.knowers, 8U);
    EXPECT_GT(murder.knowers, 2 * theft.knowers);
    EXPECT_GT(murder.longest_chain, 4U);
    EXPECT_GT(murder.wrong, 0U);
    EXPECT_LT(murder.wrong, murder.knowers / 2);
    const Hearsay exact =
        hearsay_of("murder", "[beliefs]\nforgetting = 0\nbending = 0\nlying = 0\n");
    EXPECT_EQ(exact.wrong + exact.nameless, 0U);
}

TEST(Whereabouts, PeopleTellWhereTheyLastSawSomeoneOrElseTheirHabit) {
    Play play(field(300, 10) +
              "[[place]]\nkey = 'well'\nat = [20, 5]\nradius = 4\n[[place]]\nkey = 'mill'\nat = "
              "[290, 5]\nradius = 4\n" +
              loiterer("ann", "at = [20, 5]\nties = [{ with = 'bo', kind = 'friend' }]", "well") +
              bystander("hermit", {150, 5}) +
              "[[person]]\nkey = 'bo'\nat = [21, 5]\nschedule = [{ from = '05:00', place = 'well' "
              "}, { from = '09:00', place = 'mill' }]\n");
    add_ulf(play);
    play.run_to_hour(8.5);
    EXPECT_TRUE(ask(play, "ann", "where", "bo").subject.starts_with("where-seen"));
    EXPECT_EQ(ask(play, "ann", "where", "bo").place, "well");
    EXPECT_EQ(ask(play, "hermit", "where", "bo").place, "");
    play.run_to_hour(12);
    play.act("hold", R"("who": "bo")");
    play.act("warp", R"("who": "bo", "to": [100, 5])");
    EXPECT_EQ(ask(play, "ann", "where", "bo").place, "mill")
        << "she cannot know that he is not there";
}

} // namespace
} // namespace thorp::testing
