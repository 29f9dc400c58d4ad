// Saves that thorp 1.0 wrote while everyone was in the middle of something. Beside each is what
// that release said of it; format_1_busy/make.py writes both.
#include "common/files.hpp"
#include "common/pages.hpp"
#include "support/play.hpp"

namespace thorp::testing {
namespace {

constexpr std::array busy_shoppers{"shopper-1", "shopper-2", "shopper-3"};

class BusySaveOfFormat1 : public ::testing::TestWithParam<const char*> {
protected:
    static std::string read_kept(std::string_view extension) {
        return app::read_file(fmt::format("{}/tests/play/format_1_busy/{}.{}", THORP_SOURCE_DIR,
                                          GetParam(), extension));
    }

    static Play open_kept() {
        const std::string save = read_kept("save");
        EXPECT_EQ(save.at(8), 2); // After the magic, as a zigzag varint.
        return Play(thorp_bytes{save.data(), save.size()});
    }

    static bool is_watched() { return std::string_view(GetParam()) == "watched"; }

    Json now_of(std::string_view key) {
        const thorp_person_id id = play.id_of(key);
        Reader reader = play.read();
        return app::ask(reader, &Reader::explain, id);
    }

    std::string doing_of(std::string_view key) {
        std::string doing;
        Reader reader = play.read();
        app::for_records(reader, &Reader::doings, [&](const Json& line) {
            doing = line.at("key") == key ? line.at("doing").get<std::string>() : doing;
        });
        return doing;
    }

    /// The keys of those who are in any seat.
    std::set<std::string> seated() {
        std::set<std::string> keys;
        Reader reader = play.read();
        for (const Json& thing : app::ask(reader, &Reader::things, thorp_position{}, 1000.0)) {
            for (const Json& holder : thing.at("slots")) {
                keys.insert(holder.get<std::string>());
            }
        }
        keys.erase("");
        return keys;
    }

    void expect_nothing_lost_of(const std::string& key, const Json& then);
    void expect_nothing_lost();

    Play play = open_kept();
    const Json released = Json::parse(read_kept("json"));
};
INSTANTIATE_TEST_SUITE_P(Kept, BusySaveOfFormat1, ::testing::Values("watched", "unwatched"));

/// Some fields of each record of a list, as make.py keeps them.
Json rows_of(const Json& records, std::initializer_list<const char*> fields) {
    Json rows = Json::array();
    for (const Json& record : records) {
        Json& row = rows.emplace_back(Json::array());
        for (const char* field : fields) {
            row.push_back(record.value(field, Json()));
        }
    }
    std::sort(rows.begin(), rows.end());
    return rows;
}

Json ties_in(const Json& life) {
    Json ties = Json::array();
    for (const Json& opinion : life.at("opinions")) {
        for (const Json& reason : opinion.at("reasons")) {
            if (reason.at("is_tie").get<bool>()) {
                ties.push_back(Json::array({opinion.at("of").at("key"), reason.at("reason")}));
            }
        }
    }
    std::sort(ties.begin(), ties.end());
    return ties;
}

void BusySaveOfFormat1::expect_nothing_lost_of(const std::string& key, const Json& then) {
    SCOPED_TRACE(key);
    const Json life = play.life(key);
    const Json now = now_of(key);
    for (const char* field : {"name", "age", "home", "job", "money"}) {
        EXPECT_EQ(life.value(field, Json()), then.at(field)) << field;
    }
    EXPECT_EQ(ties_in(life), then.at("ties"));
    EXPECT_EQ(rows_of(life.at("history"), {"kind", "about", "days_ago"}), then.at("memories"));
    EXPECT_EQ(rows_of(life.at("knows"), {"kind", "incident", "source", "knows_culprit"}),
              then.at("knows"));
    Json timeline = then.at("timeline");
    std::sort(timeline.begin(), timeline.end());
    EXPECT_EQ(rows_of(now.at("timeline"), {"seconds", "activity", "place"}), timeline);
    for (const auto& need : then.at("needs").items()) {
        EXPECT_NEAR(now.at("needs").at(need.key()).get<double>(), need.value().get<double>(), 0.001)
            << need.key();
    }
    for (const auto& opinion : then.at("opinions").items()) {
        EXPECT_NEAR(play.opinion(key, opinion.key()), opinion.value().get<double>(), 0.1)
            << opinion.key();
    }
}

void BusySaveOfFormat1::expect_nothing_lost() {
    EXPECT_EQ(play.view().people, released.at("people").size());
    for (const auto& person : released.at("people").items()) {
        expect_nothing_lost_of(person.key(), person.value());
    }
    Reader reader = play.read();
    const Json accounts = app::ask(reader, &Reader::ledger).at("accounts");
    for (const auto& account : released.at("accounts").items()) {
        EXPECT_EQ(accounts.at(account.key()), account.value()) << account.key();
    }
}

TEST_P(BusySaveOfFormat1, LosesNobodyAndNothing) {
    expect_nothing_lost();
    play.save_and_load();
    expect_nothing_lost();
}

TEST_P(BusySaveOfFormat1, OpensWithEveryoneInTheMiddleOfSomething) {
    EXPECT_EQ(play.view().body_count > 0, is_watched());
    for (const char* key : {"goer", "follower", "guard", "user", "joiner", "mate-1", "mate-2"}) {
        EXPECT_EQ(doing_of(key), "ordered") << key;
    }
    EXPECT_EQ(doing_of("captive"), "held");
    EXPECT_EQ(doing_of("fallen"), "down");
    EXPECT_EQ(doing_of("commuter"), "travel");
    EXPECT_EQ(seated(), std::set<std::string>{"sitter"});
    EXPECT_EQ(now_of("guest-1").value("called_to", ""), "moot");
    EXPECT_EQ(now_of("talker-1").value("company", ""), "conversation");
    EXPECT_EQ(now_of("mate-1").value("company", ""), "party");
    for (const char* key : busy_shoppers) {
        EXPECT_EQ(now_of(key).value("company", ""), "queue") << key;
    }
    for (const auto& person : released.at("people").items()) {
        EXPECT_EQ(now_of(person.key()).value("company", Json()), person.value().at("company"))
            << person.key();
    }
}

TEST_P(BusySaveOfFormat1, EveryOrderEndsAsDone) {
    play.run(100);
    for (const char* key : {"goer", "follower", "guard", "user", "joiner", "mate-1", "mate-2"}) {
        EXPECT_EQ(play.heard(THORP_EVENT_ORDER_DONE, key).size(), 1U) << key;
    }
    EXPECT_TRUE(play.heard(THORP_EVENT_ORDER_FAILED).empty());
    EXPECT_LT(play.at("goer").metres_to({100, 3}), 0.5);
    EXPECT_GT(play.at("follower").x, 60);
    EXPECT_LT(play.at("guard").metres_to({3, 12}), 1);
    EXPECT_LT(play.at("user").metres_to({70, 56}), 2);
    EXPECT_LT(play.at("joiner").metres_to(play.at("talker-1")), 3);
    EXPECT_LT(play.at("mate-2").metres_to({90, 20}), 2);
}

TEST_P(BusySaveOfFormat1, HoldsAndTalksLastButSeatsAndKnockOutsEndOnTime) {
    play.run(45);
    EXPECT_EQ(doing_of("fallen"), "down");
    EXPECT_TRUE(seated().contains("sitter"));
    play.run(55);
    EXPECT_EQ(play.who(THORP_EVENT_REVIVED), std::set<std::string>{"fallen"});
    EXPECT_FALSE(seated().contains("sitter"));
    EXPECT_EQ(now_of("talker-2").value("company", ""), "conversation");
    EXPECT_LT(play.at("captive").metres_to({30, 45}), 1);

    play.act("release", R"("who": "captive")");
    play.run(hour_s);
    EXPECT_FALSE(play.heard(THORP_EVENT_ACTIVITY, "captive").empty());
}

TEST_P(BusySaveOfFormat1, QueuesAreServedOneAtATime) {
    std::set<double> served_at;
    std::set<std::string> waiting(busy_shoppers.begin(), busy_shoppers.end());
    for (int second = 0; second < 150 && !waiting.empty(); ++second) {
        play.run(1);
        if (std::erase_if(waiting, [&](const std::string& key) {
                return now_of(key).value("company", "") != "queue";
            }) > 0) {
            served_at.insert(play.seconds());
        }
    }
    ASSERT_EQ(served_at.size(), busy_shoppers.size());
    EXPECT_GT(*served_at.rbegin() - *served_at.begin(), 25); // The stall takes about 30 s for each.
}

TEST_P(BusySaveOfFormat1, JourneysArriveAndTheGatheringEnds) {
    play.run(110);
    EXPECT_EQ(play.heard(THORP_EVENT_ACTIVITY, "commuter").size(), 1U);
    EXPECT_GT(play.at("commuter").x, 105);
    EXPECT_LT(play.at("guest-1").metres_to({50, 30}), 8);
    EXPECT_TRUE(play.heard(THORP_EVENT_GATHERING_ENDED).empty());
    play.run(15);
    EXPECT_EQ(play.heard(THORP_EVENT_GATHERING_ENDED).size(), 1U);
    EXPECT_FALSE(now_of("guest-1").contains("called_to"));
}

TEST_P(BusySaveOfFormat1, TheCensusKnowsThatNobodyWasBornInTheTown) {
    size_t lines = 0;
    Reader reader = play.read();
    app::for_records(reader, &Reader::census, [&](const Json& line) {
        ++lines;
        EXPECT_NEAR(line.at("age_on_arrival").get<double>(), line.at("age").get<double>(), 0.01)
            << line;
    });
    EXPECT_EQ(lines, released.at("people").size());
}

} // namespace
} // namespace thorp::testing
