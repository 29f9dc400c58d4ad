// Who looks after whom, and how friendships, rivalries and marriages come and go.
#include "support/scene.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace thorp::testing {
namespace {

constexpr double brief_day_s = 1200;

/// Its years have ten days, so that generations pass quickly.
Scene quick_years(const std::string& fate, const std::string& first = "", uint32_t people = 90) {
    return Scene(
        first + "\nday_seconds = 1200\ncalendar = { seasons = [{ key = 'all', days = 10 }] }\n" +
            "fate = { quiet_days = 0" + fate + " }\n" + level(box(0, 0, 60, 40)),
        people);
}

template <class Visit> void for_the_living(const Scene& scene, const Visit& visit) {
    for (uint32_t slot = 0; slot < scene.people().slot_count(); ++slot) {
        if (scene.people()[slot].alive) {
            visit(slot, scene.people()[slot]);
        }
    }
}

std::vector<Happening> milestones_of(const Scene& scene, std::string_view text) {
    std::vector<Happening> found = scene.events(THORP_EVENT_MILESTONE);
    std::erase_if(found, [&](const Happening& event) { return event.text != text; });
    return found;
}

TEST(Households, SmallChildrenAreNeverLeftAloneAndAreTakenOut) {
    for (const float radius_m : {0.0F, 1000.0F}) {
        Scene scene(level(box(0, 0, 120, 90)), 150);
        scene.send(SetRate{5});
        scene.watch({}, radius_m);
        int minded = 0;
        int alone = 0;
        int out = 0;
        scene.run(4320, 20, [&] {
            for_the_living(scene, [&](uint32_t /*slot*/, const Person& child) {
                if (!child.needs_minding) {
                    return;
                }
                const Housemates others =
                    scene.world().life().population().residents_of(child.home);
                const bool is_minded =
                    std::any_of(others.begin(), others.end(), [&](uint32_t other) {
                        return scene.people().years_of(other) >= 10 &&
                               scene.people()[other].place == child.place;
                    });
                ++(is_minded ? minded : alone);
                out += child.place != child.home ? 1 : 0;
            });
        });
        EXPECT_GT(minded, 1000);
        EXPECT_LE(alone, minded / 200);
        EXPECT_GT(out, 0);
    }
}

TEST(Households, TheYoungLearnAParentsTradeAndTheOldAreTakenIn) {
    Scene scene = quick_years(", moving_in = 10");
    int apprentices = 0;
    scene.run(450 * brief_day_s, 10 * brief_day_s, [&] {
        for_the_living(scene, [&](uint32_t slot, const Person& person) {
            const float hours = *std::max_element(person.character.practice_hours.begin(),
                                                  person.character.practice_hours.end());
            apprentices += scene.people().years_of(slot) < 13 && hours > 10 ? 1 : 0;
            EXPECT_TRUE(scene.people().years_of(slot) >= 9 || hours == 0);
        });
    });
    EXPECT_GT(apprentices, 20);
    const auto moved = milestones_of(scene, "moved");
    EXPECT_TRUE(std::any_of(moved.begin(), moved.end(), [&](const Happening& move) {
        const auto retired = milestones_of(scene, "retired");
        return std::any_of(retired.begin(), retired.end(), [&](const Happening& end) {
            return end.who == move.who && end.seconds < move.seconds;
        });
    }));
}

TEST(Households, BirthsAreSpacedByNursing) {
    const auto shortest_gap_days = [](const std::string& nursing) {
        Scene scene = quick_years(", births_by_age = [[0, 5]], nursing = " + nursing,
                                  "systems = { death = false }");
        scene.run(100 * brief_day_s);
        std::map<std::string, double> latest;
        double shortest = 1e9;
        for (const Happening& birth : milestones_of(scene, "born")) {
            const auto [last, is_first] = latest.try_emplace(birth.other, birth.seconds);
            shortest = is_first ? shortest
                                : std::min(shortest, birth.seconds - std::exchange(last->second,
                                                                                   birth.seconds));
        }
        return shortest / brief_day_s;
    };
    EXPECT_LT(shortest_gap_days("0"), 10);
    EXPECT_NEAR(shortest_gap_days("1.5"), 23, 2); // With three quarters of a year to carry it.
}

TEST(Ties, FriendsComeInCirclesFromTheStartAndStaySo) {
    Scene scene(level(box(0, 0, 200, 150)), 300);
    const Opinions& opinions = scene.world().life().opinions();
    for (const double days : {0.1, 90.0}) {
        scene.run(days * 4320, 432, [] {});
        std::map<uint32_t, std::set<uint32_t>> friends;
        for_the_living(scene, [&](uint32_t slot, const Person& /*person*/) {
            for (const Feeling& feeling : scene.people().feelings(slot)) {
                if (const uint32_t other = scene.people().find(feeling.about);
                    other != no_index && opinions.is_friend(opinions.of(slot, other))) {
                    friends[slot].insert(other);
                    friends[other].insert(slot);
                }
            }
        });
        double clustering = 0;
        double ties = 0;
        size_t most = 0;
        for (const auto& [slot, theirs] : friends) {
            double closed = 0;
            for (const uint32_t one : theirs) {
                closed += static_cast<double>(
                    std::count_if(theirs.begin(), theirs.end(),
                                  [&](uint32_t other) { return friends.at(one).contains(other); }));
            }
            const auto count = static_cast<double>(theirs.size());
            clustering +=
                closed / std::max(1.0, count * (count - 1)) / static_cast<double>(friends.size());
            ties += count / static_cast<double>(friends.size());
            most = std::max(most, theirs.size());
        }
        EXPECT_GT(clustering, 0.35) << days;
        EXPECT_NEAR(ties, 9.5, 4.5) << days;
        EXPECT_GT(static_cast<double>(most), 2 * ties) << days;
    }
}

TEST(Ties, QuarrelsHardenIntoRivalriesAndSomeAreMadeUp) {
    Scene scene = quick_years("", "society = { quarrel_chance = 0.1 }");
    const uint32_t long_quarrel =
        scene.world().town().content.rules.character.row(Bond::long_quarrel);
    scene.run(100 * brief_day_s);
    int rivalries = 0;
    for_the_living(scene, [&](uint32_t slot, const Person& /*person*/) {
        for (const Feeling& feeling : scene.people().feelings(slot)) {
            rivalries += feeling.reason == long_quarrel ? 1 : 0;
        }
    });
    EXPECT_GT(rivalries, 5);
    EXPECT_FALSE(milestones_of(scene, "made_peace").empty());
}

TEST(Ties, MarriagesDifferAndTheWorstEndButWrittenOnesStayAsWritten) {
    Scene scene = quick_years(", parting_below = 50, parting = 5",
                              "person = [{ key = 'a', at = [2, 2], ties = [{ with = 'b', kind = "
                              "'spouse' }] }, { key = 'b', at = [3, 2] }]");
    scene.run(60 * brief_day_s);
    const Opinions& opinions = scene.world().life().opinions();
    Range<float> found{far_away, -far_away};
    for_the_living(scene, [&](uint32_t slot, const Person& /*person*/) {
        if (const uint32_t spouse = opinions.tied_by(slot, Bond::spouse); spouse != no_index) {
            found = {std::min(found.low, opinions.of(slot, spouse)),
                     std::max(found.high, opinions.of(slot, spouse))};
        }
    });
    EXPECT_GT(found.high - found.low, 25);
    ASSERT_FALSE(milestones_of(scene, "parted").empty());
    EXPECT_EQ(opinions.tied_by(scene.slot("a"), Bond::spouse), scene.slot("b"));
    EXPECT_EQ(opinions.strength_of(scene.slot("a"), scene.slot("b"), Bond::married_life), 0);
}

TEST(Ties, WhoMayCourtWhomIsData) {
    const auto weddings_where = [](const std::string& fate, const auto& is_so) {
        Scene scene =
            quick_years(", courting = 20" + fate,
                        "systems = { death = false }\nupbringing = { married_share = 0 }\n"
                        "faction = [{ key = 'red', share = 1 }, { key = 'blue', share = 1 }]");
        scene.run(50 * brief_day_s);
        const std::vector<Happening> weddings = milestones_of(scene, "married");
        EXPECT_GT(weddings.size(), 5U);
        const auto count =
            std::count_if(weddings.begin(), weddings.end(), [&](const Happening& wedding) {
                return is_so(scene.person(wedding.who).character,
                             scene.person(wedding.other).character);
            });
        return static_cast<double>(count) / static_cast<double>(weddings.size());
    };
    const auto of_one_sex = [](const Character& a, const Character& b) { return a.sex == b.sex; };
    const auto of_one_faction = [](const Character& a, const Character& b) {
        return a.faction == b.faction;
    };
    EXPECT_EQ(weddings_where("", of_one_sex), 0);
    EXPECT_EQ(weddings_where(", own_sex = 1", of_one_sex), 1);
    EXPECT_LT(weddings_where("", of_one_faction), 1);
    EXPECT_EQ(weddings_where(", other_faction = 0", of_one_faction), 1);
}

TEST(Ties, TheWidowedMayMarryAgain) {
    const auto second_weddings = [](const std::string& remarrying) {
        Scene scene = quick_years(
            ", courting = 20, deaths_by_age = [[0, 0.04]], parting = 0, remarrying = " + remarrying,
            "memory = [{ key = 'bereaved', days = 3 }]");
        std::set<std::string> married;
        for_the_living(scene, [&](uint32_t slot, const Person& person) {
            if (scene.world().life().opinions().has_tie(slot, Bond::spouse)) {
                married.emplace(person.key.view());
            }
        });
        scene.run(150 * brief_day_s);
        const std::vector<Happening> weddings = milestones_of(scene, "married");
        return std::count_if(weddings.begin(), weddings.end(), [&](const Happening& wedding) {
            return married.contains(wedding.who) || married.contains(wedding.other);
        });
    };
    EXPECT_GT(second_weddings("1"), 0);
    EXPECT_EQ(second_weddings("0"), 0);
}

} // namespace
} // namespace thorp::testing
