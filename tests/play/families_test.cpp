#include "support/play.hpp"

#include <map>

namespace thorp::testing {
namespace {

using Names = std::set<std::string>;

class Families : public WatchedOrNot {};
INSTANTIATE_TEST_SUITE_P(Watched, Families, ::testing::Bool());

/// Years of ten days, in a town that is under way at once.
constexpr std::string_view quick_years = R"(
[calendar]
seasons = [{ key = "year", days = 10 }]
[fate]
quiet_days = 0
)";

std::string house(std::string_view key, double x) {
    return fmt::format("[[place]]\nkey = '{}'\nkind = 'home'\nat = [{}, 10]\n", key, x);
}

TEST(Siblings, StaySoWhenTheirParentHasLeftComeBackAndDied) {
    Play play(field(20, 10));
    for (const char* key : {"ulf", "asa", "bjorn"}) {
        play.add_held(key, {5, 5});
    }
    play.act("set_fact",
             R"("who": "asa", "topic": "opinion", "key": "violent", "other": "ulf", "value": -5)");
    play.act("remove_person", R"("who": "ulf")");
    play.run(1);
    play.add_held("ulf", {5, 5});
    for (const char* child : {"asa", "bjorn"}) {
        play.act(
            "set_fact",
            fmt::format(R"("who": "{}", "topic": "tie", "key": "parent", "other": "ulf")", child));
    }
    play.act("kill", R"("who": "ulf")");
    play.run(1);
    EXPECT_EQ(play.life("asa").at("siblings").size(), 1U);
}

/// `ties` is a list of whom they are tied to, and how.
std::string someone(std::string_view key, int age, std::string_view more = {},
                    const std::map<std::string, std::string>& ties = {}) {
    std::string list;
    for (const auto& [other, tie] : ties) {
        list += fmt::format("{{ with = '{}', kind = '{}' }},", other, tie);
    }
    return fmt::format("[[person]]\nkey = '{}'\nage = {}\nties = [{}]\n{}\n", key, age, list,
                       more.empty() ? "at = [3, 3]" : more);
}

std::string free_at(std::string_view home) {
    return fmt::format("home = '{}'\nsystems = {{ housing = true, migration = true }}", home);
}

Names tied_to(Play& play, std::string_view who, std::string_view tie) {
    Names keys;
    const Json life = play.life(who);
    for (const Json& opinion : life["opinions"]) {
        for (const Json& reason : opinion["reasons"]) {
            if (reason["reason"] == tie) {
                keys.insert(opinion["of"]["key"].get<std::string>());
            }
        }
    }
    return keys;
}

std::string home_of(Play& play, std::string_view who) { return play.life(who).value("home", ""); }

std::vector<Json> every_life(Play& play) {
    Reader reader = play.read();
    thorp_people found{};
    check(reader.people_named("citizen", 10000, found));
    std::vector<Json> lives;
    for (const thorp_person_id id : std::vector(found.ids, found.ids + found.count)) {
        thorp_text json{};
        check(reader.life(id, json));
        lives.push_back(Json::parse(view_of(json)));
    }
    return lives;
}

size_t count_namesakes(const std::vector<Json>& lives) {
    Names names;
    for (const Json& life : lives) {
        names.insert(life["name"].get<std::string>());
    }
    return lives.size() - names.size();
}

// Siblings

Names siblings_of(Play& play, std::string_view who) {
    Names keys;
    const Json life = play.life(who);
    for (const Json& sibling : life["siblings"]) {
        keys.insert(sibling["key"].get<std::string>());
    }
    return keys;
}

TEST(Siblings, AreListedThroughTiesAndThroughParentsLivingOrDead) {
    Play play(field(30, 20) + someone("ma", 50, {}, {{"ann", "child"}, {"bo", "child"}}) +
              someone("pa", 50, {}, {{"bo", "child"}, {"half", "child"}}) + someone("ann", 20) +
              someone("bo", 21) + someone("half", 22) +
              someone("one", 30, {}, {{"two", "sibling"}}) +
              someone("two", 31, {}, {{"three", "sibling"}}) + someone("three", 32));
    EXPECT_EQ(siblings_of(play, "ann"), Names{"bo"});
    EXPECT_EQ(siblings_of(play, "bo"), (Names{"ann", "half"}));
    EXPECT_EQ(siblings_of(play, "one"), (Names{"two", "three"}));
    for (const char* who : {"ma", "pa", "two"}) {
        play.act("kill", fmt::format(R"("who": "{}")", who));
    }
    play.run(1);
    EXPECT_EQ(siblings_of(play, "ann"), Names{"bo"});
    EXPECT_EQ(siblings_of(play, "bo"), (Names{"ann", "half"}));
    EXPECT_EQ(siblings_of(play, "one"), Names{"three"});
    EXPECT_EQ(siblings_of(play, "three"), Names{"one"});
}

// Marriage

/// Tor and Ylva are fond of each other.
Play fond_pair(const std::string& others, const std::map<std::string, std::string>& his_ties = {}) {
    const auto fond = [](std::string_view sex, std::string_view of) {
        return fmt::format("at = [5, 5]\nsex = '{}'\nsystems = {{ marriage = true }}\n"
                           "opinions = [{{ of = '{}', reason = 'old_friend', amount = 50 }}]",
                           sex, of);
    };
    return Play(field(30, 20) + std::string(quick_years) +
                someone("tor", 23, fond("male", "ylva"), his_ties) +
                someone("ylva", 22, fond("female", "tor")) + others);
}

bool marry_after(Play play, const Names& deaths = {}) {
    for (const std::string& who : deaths) {
        play.act("kill", fmt::format(R"("who": "{}")", who));
    }
    play.run(1);
    play.save_and_load();
    play.run(60 * day_s);
    return tied_to(play, "ylva", "spouse").contains("tor");
}

TEST(Marriage, CousinsDoNotMarryThoughAllBetweenAreDeadButTheirChildrenMay) {
    const std::string elders = someone("old", 90, {}, {{"left", "child"}, {"right", "child"}});
    const std::string right = someone("right", 50, {}, {{"ylva", "child"}});
    EXPECT_FALSE(
        marry_after(fond_pair(elders + right + someone("left", 50, {}, {{"tor", "child"}})),
                    {"left", "old", "right"}));
    EXPECT_TRUE(marry_after(fond_pair(elders + right + someone("left", 70, {}, {{"mid", "child"}}) +
                                      someone("mid", 45, {}, {{"tor", "child"}})),
                            {"left", "mid", "old", "right"}));
}

TEST(Marriage, StepSiblingsAndFosterSiblingsDoNotMarry) {
    const std::string step = someone("pa", 50, {}, {{"tor", "child"}, {"ma", "spouse"}}) +
                             someone("ma", 50, {}, {{"ylva", "child"}});
    EXPECT_FALSE(marry_after(fond_pair(step)));
    EXPECT_FALSE(marry_after(fond_pair(step), {"pa"}));
    const std::string foster =
        someone("ma", 50, {}, {{"tor", "foster_child"}, {"ylva", "foster_child"}});
    EXPECT_FALSE(marry_after(fond_pair(foster)));
    EXPECT_FALSE(marry_after(fond_pair(foster), {"ma"}));
}

TEST(Marriage, SweetheartsWhoAreKinPart) {
    const std::string father = someone("pa", 50, {}, {{"tor", "child"}, {"ylva", "child"}});
    EXPECT_TRUE(marry_after(fond_pair("", {{"ylva", "sweetheart"}})));
    EXPECT_FALSE(marry_after(fond_pair(father, {{"ylva", "sweetheart"}})));
}

TEST(Marriage, AWidowerIsSingleButNotSomeoneWhoseWifeIsAway) {
    EXPECT_TRUE(marry_after(fond_pair(someone("wife", 23), {{"wife", "spouse"}}), {"wife"}));
    Play play = fond_pair(someone("wife", 23), {{"wife", "spouse"}});
    play.act("remove_person", R"("who": "wife")");
    EXPECT_FALSE(marry_after(std::move(play)));
}

// Orphans

/// A widow with two children lives at the hut, next door to a stranger.
std::string widows_street() {
    return field(80, 20) + house("hut", 10) + house("next", 25) + house("far", 70) +
           someone("widow", 30, free_at("hut"), {{"tot", "child"}, {"lad", "child"}}) +
           someone("tot", 1, free_at("hut")) + someone("lad", 9, free_at("hut")) +
           someone("stranger", 40, free_at("next"));
}

void expect_fostered(Play& play, std::string_view home, const Names& carers) {
    play.run(2);
    for (const std::string_view child : {"tot", "lad"}) {
        EXPECT_EQ(home_of(play, child), home) << child;
        EXPECT_EQ(tied_to(play, child, "foster_parent"), carers) << child;
    }
}

TEST_P(Families, OrphansGoToAnUncleThoughTheirGrandmotherIsDead) {
    Play play = begin(widows_street() + someone("lodger", 40, free_at("hut")) +
                      someone("gran", 60, {}, {{"widow", "child"}, {"uncle", "child"}}) +
                      someone("uncle", 35, free_at("far"), {{"aunt", "spouse"}}) +
                      someone("aunt", 35, free_at("far")));
    play.act("kill", R"("who": "gran")");
    play.run(hour_s);
    play.act("kill", R"("who": "widow")");
    play.run(0.001);
    play.save_and_load();
    expect_fostered(play, "far", {"aunt", "uncle"});
    play.run(hour_s);
    EXPECT_LT(play.at("tot").metres_to({70, 10}), 6);
}

TEST_P(Families, OrphansWithoutKinStayWithAHousemate) {
    Play play = begin(widows_street() + someone("lodger", 40, free_at("hut")));
    play.act("remove_person", R"("who": "widow")");
    expect_fostered(play, "hut", {"lodger"});
}

TEST_P(Families, OrphansGoTogetherToTheNearestStrangerWithRoom) {
    const std::string street = widows_street() + someone("hermit", 40, free_at("far"));
    Play near = begin(street);
    near.act("kill", R"("who": "widow")");
    expect_fostered(near, "next", {"stranger"});

    Play cramped = begin(street + someone("guest", 40, free_at("next")) +
                         "[[place_kind]]\nkey = 'home'\nresidents = 3\n");
    cramped.act("kill", R"("who": "widow")");
    expect_fostered(cramped, "far", {"hermit"});
}

TEST_P(Families, ChildrenFollowAParentWhomTheGameMoves) {
    Play play = begin(widows_street());
    play.act("set_fact", R"("who": "widow", "topic": "home", "about": "far")");
    expect_fostered(play, "far", {});
}

TEST_P(Families, OrphansAreLeftAsWrittenWithoutTheHousingSystem) {
    Play play = begin(widows_street());
    play.act("set_system", R"("key": "housing", "on": false)");
    play.act("kill", R"("who": "widow")");
    expect_fostered(play, "hut", {});
}

std::string patchwork_family() {
    return field(80, 20) + std::string(quick_years) + house("hut", 10) + house("far", 40) +
           someone("man", 30, free_at("hut"), {{"wife", "spouse"}, {"ward", "foster_child"}}) +
           someone("wife", 30, free_at("hut"), {{"hers", "child"}}) +
           someone("hers", 6, free_at("hut")) + someone("ward", 4, free_at("hut"));
}

TEST(Households, AnEvictedFamilyMovesWithItsStepchildAndFosterChild) {
    Play play(patchwork_family());
    play.act("remove_place", R"("key": "hut")");
    play.run(2 * day_s);
    std::set<double> times;
    Names moved;
    for (const Heard& event : play.heard(THORP_EVENT_MILESTONE)) {
        EXPECT_EQ(event.text + event.subject, "movedfar");
        times.insert(event.seconds);
        moved.insert(event.who);
    }
    EXPECT_EQ(moved, (Names{"hers", "man", "ward", "wife"}));
    EXPECT_EQ(times.size(), 1U);
}

TEST(Households, AFamilyLeavesTownWithItsStepchildAndFosterChild) {
    std::string town = patchwork_family();
    town.insert(town.find("quiet_days"), "leaving_by_contentment = [[0, 20], [1, 20]]\n");
    Play play(
        "gateway = 'gate'\n" + town +
        "[[place_kind]]\nkey = 'gate'\n[[place]]\nkey = 'gate'\nkind = 'gate'\nat = [75, 10]\n");
    play.run(3 * day_s);
    EXPECT_EQ(play.who(THORP_EVENT_PERSON_REMOVED), (Names{"hers", "man", "ward", "wife"}));
}

TEST(Households, OverGenerationsNoMinorLivesAloneAndNoNameIsShared) {
    std::string town = field(200, 20) + std::string(quick_years) +
                       "deaths_by_age = [[0, 0], [17, 0], [18, 0.04], [70, 0.1]]\n";
    for (int number = 0; number < 24; ++number) {
        town += house(fmt::format("house-{}", number), 5 + 8 * number);
    }
    Play play(town, {.people = 70});
    for (int year = 0; year < 40; ++year) {
        play.run(10 * day_s);
        const std::vector<Json> lives = every_life(play);
        ASSERT_EQ(count_namesakes(lives), 0U);
        for (const Json& life : lives) {
            const auto is_grown = [](const Json& one) { return one["age"].get<double>() >= 17; };
            ASSERT_TRUE(is_grown(life) ||
                        std::any_of(life["household"].begin(), life["household"].end(), is_grown))
                << life;
        }
    }
    const std::vector<Heard> turns = play.heard(THORP_EVENT_MILESTONE);
    EXPECT_TRUE(std::any_of(turns.begin(), turns.end(),
                            [](const Heard& event) { return event.text == "taken_in"; }));
}

// The young and the old

Names guests_at(Play play, double hour, std::string_view fields) {
    play.run_to_hour(hour);
    play.act("gather", fmt::format(R"("key": "do", "place": "yard", "seconds": 360, {})", fields));
    play.run(hour_s);
    Names guests;
    for (const char* who : {"baby", "girl", "youth", "mother"}) {
        if (play.at(who).metres_to({50, 10}) < 8) {
            guests.insert(who);
        }
    }
    return guests;
}

TEST_P(Families, AGatheringCallsOnlyThoseWhoAreOldEnoughOrNamed) {
    const std::string town =
        field(60, 20) + house("hut", 5) +
        "[[place]]\nkey = 'yard'\nat = [50, 10]\nindoors = false\nradius = 3\n" +
        someone("baby", 1, "home = 'hut'") + someone("girl", 8, "home = 'hut'") +
        someone("youth", 15, "home = 'hut'") + someone("mother", 35, "home = 'hut'");
    EXPECT_EQ(guests_at(begin(town), 11, R"("activity": "socialise")"),
              (Names{"girl", "mother", "youth"}));
    EXPECT_EQ(guests_at(begin(town), 11, R"("activity": "drink")"), (Names{"mother", "youth"}));
    EXPECT_EQ(guests_at(begin(town), 20, R"("activity": "socialise")"), Names{"mother"});
    EXPECT_EQ(guests_at(begin(town), 26, R"("who": ["hut"])"), Names{"mother"});
    EXPECT_EQ(guests_at(begin(town), 26, R"("who": ["baby", "child"])"), (Names{"baby", "girl"}));
}

TEST(NewTowns, InBirkaNoNameIsSharedAndInfantsKnowOnlyTheirKin) {
    Play play("", {.people = 800, .seed = 5, .built_in = "birka"});
    const std::vector<Json> lives = every_life(play);
    ASSERT_EQ(lives.size(), 800U);
    EXPECT_EQ(count_namesakes(lives), 0U);
    int infants = 0;
    for (const Json& life : lives) {
        if (life["stage"] != "infant") {
            continue;
        }
        ++infants;
        for (const Json& opinion : life["opinions"]) {
            EXPECT_EQ(opinion["reasons"][0]["reason"], "parent") << life;
        }
    }
    EXPECT_GT(infants, 10);
}

TEST(TheOld, ANestEggComesFromChildrenBeforeAPensionAndNoCoinIsMade) {
    Play play(field(30, 20) + someone("father", 70, "at = [3, 3]\nmoney = 0", {{"son", "child"}}) +
              someone("son", 40, "at = [3, 3]\nmoney = 50") +
              someone("alone", 70, "at = [3, 3]\nmoney = 0") +
              someone("idler", 40, "at = [3, 3]\nmoney = 0"));
    play.run(3 * day_s);
    EXPECT_EQ(play.life("father")["money"], 4);
    EXPECT_EQ(play.life("son")["money"], 46);
    EXPECT_EQ(play.life("alone")["money"], 4);
    EXPECT_EQ(play.life("idler")["money"], 0);
    Reader reader = play.read();
    thorp_text ledger{};
    check(reader.ledger(ledger));
    EXPECT_EQ(Json::parse(view_of(ledger))["accounts"]["outside"], -54);
}

TEST(TheOld, TheyKeepACoinInATownWhereFoodIsBought) {
    Play play("[upbringing]\nadults_by_age = [[20, 1], [74, 0.5]]\nmoney = 2\n",
              {.people = 150, .built_in = "birka"});
    play.run(40 * day_s);
    int elders = 0;
    for (const Json& life : every_life(play)) {
        if (life["age"].get<double>() >= 63 && life["is_leaving"] == false) {
            ++elders;
            EXPECT_GE(life["money"].get<double>(), 1) << life["key"];
        }
    }
    EXPECT_GT(elders, 5);
}

} // namespace
} // namespace thorp::testing
