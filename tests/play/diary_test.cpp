#include "common/pages.hpp"
#include "support/play.hpp"

namespace thorp::testing {
namespace {

class Diary : public WatchedOrNot {};
INSTANTIATE_TEST_SUITE_P(Watched, Diary, ::testing::Bool());

constexpr PlayOptions with_a_diary{.flags = THORP_WORLD_KEEPS_DIARY};

/// By key, such as "travel market".
using Doings = std::map<std::string, std::string>;

std::string doing_at(const std::string& what, const std::string& place) {
    return place.empty() ? what : what + " " + place;
}

Doings doings_now(Play& play) {
    Doings doings;
    Reader reader = play.read();
    app::for_records(reader, &Reader::doings, [&](const Json& line) {
        doings[line.at("key")] = doing_at(line.at("doing"), line.value("place", ""));
    });
    return doings;
}

/// Runs, and at each look checks that the events alone have led to what the reader says.
void follow_by_events(Play& play, Doings& doings, int looks, double seconds_apart) {
    for (int look = 0; look < looks; ++look) {
        const size_t known = play.heard(THORP_EVENT_DOING).size();
        play.run(seconds_apart);
        const std::vector<Heard> events = play.heard(THORP_EVENT_DOING);
        for (const Heard& event : std::span(events).subspan(known)) {
            doings[event.who] = doing_at(event.text, event.subject);
        }
        for (const auto& [who, doing] : doings_now(play)) {
            ASSERT_EQ(doings[who], doing) << who << " at " << play.seconds();
        }
    }
}

TEST(DiaryOfAWorld, ItIsKeptOnlyWhenAskedForAndChangesNothing) {
    std::vector<Json> summaries;
    for (const uint32_t flags : {0U, uint32_t{THORP_WORLD_KEEPS_DIARY}}) {
        Play play("", {.people = 50, .built_in = "birka", .flags = flags});
        play.run(3 * hour_s);
        EXPECT_EQ(play.heard(THORP_EVENT_DOING).empty(), flags == 0);
        EXPECT_EQ(doings_now(play).size(), play.view().people);
        Reader reader = play.read();
        summaries.push_back(app::ask(reader, &Reader::summary));
    }
    EXPECT_EQ(summaries[0], summaries[1]);
}

TEST_P(Diary, EventsTellAllThatTheReaderDoes) {
    Play play = begin("", {.people = 60, .built_in = "birka", .flags = THORP_WORLD_KEEPS_DIARY});
    Doings doings = doings_now(play);
    play.act("send_for_ship", R"("key": "frisian_cog")");
    follow_by_events(play, doings, 100, 7.05);
    play.act("incident", R"("key": "it", "kind": "murder", "who": "citizen-1", "at": [40, 2],)"
                         R"("witnesses": ["citizen-2", "citizen-3", "citizen-4"])");
    play.act("hold", R"("who": ["citizen-5", "citizen-6"], "allow_needs": true)");
    play.act("talk", R"("who": ["citizen-7", "citizen-8"], "seconds": 20)");
    play.act("warp", R"("who": "citizen-9", "to": [40, 2])");
    play.act("knock_out", R"("who": "citizen-10", "seconds": 30)");
    follow_by_events(play, doings, 120, 30);
}

TEST_P(Diary, TheWayToAPlaceIsTravelAndStepsWithinItAreNot) {
    Play play = begin(field(60, 30) + R"(
[[place]]
key = "common"
kind = "green"
at = [50, 15]
radius = 8
[[person]]
key = "ann"
at = [2, 15]
schedule = [{ from = "06:00", place = "common", activity = "socialise" }]
[[person]]
key = "bo"
at = [2, 25]
schedule = [{ from = "06:00", place = "common", activity = "socialise" }]
)",
                      with_a_diary);
    play.run(3 * hour_s);
    std::map<double, std::string> last_at;
    for (const Heard& event : play.heard(THORP_EVENT_DOING, "ann")) {
        last_at[event.seconds] = doing_at(event.text, event.subject);
    }
    std::vector<std::string> episodes;
    for (const auto& [seconds, doing] : last_at) {
        if (episodes.empty() || episodes.back() != doing) {
            episodes.push_back(doing);
        }
    }
    EXPECT_EQ(episodes, (std::vector<std::string>{"travel common", "socialise common"}));
}

TEST_P(Diary, SaysWhySomeoneHasNoActivity) {
    Play play = begin(field(60, 30) + "[[person]]\nkey = 'ann'\nat = [30, 15]\n", with_a_diary);
    Doings doings = doings_now(play);
    EXPECT_EQ(doings["ann"], "waiting");
    play.add_avatar("player", {32, 15});
    const auto after = [&](std::string_view verb, const std::string& fields, double seconds) {
        play.act(verb, fields);
        follow_by_events(play, doings, 1, seconds);
        return doings["ann"];
    };
    const std::string ann = R"("who": "ann")";
    EXPECT_EQ(after("hold", ann, 1), "held");
    EXPECT_EQ(after("wait", ann + R"(, "seconds": 3)", 1), "ordered");
    follow_by_events(play, doings, 1, 5);
    EXPECT_EQ(doings["ann"], "held");
    EXPECT_EQ(after("knock_out", ann, 1), "down");
    EXPECT_EQ(after("revive", ann, 1), "held");
    EXPECT_NE(after("release", ann, 1), "held");
    EXPECT_EQ(
        after(
            "incident",
            R"("key": "it", "kind": "murder", "who": "player", "at": [32, 15], "witnesses": ["ann"])",
            2),
        "reacting");
    EXPECT_EQ(doings["player"], "held");
}

} // namespace
} // namespace thorp::testing
