// The short cuts that make unwatched life cheap give what the long way round would.
#include "support/block_counts.hpp"
#include "support/scene.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

TEST(TimerWheel, RingsWhatAListOfAlarmsWouldThroughChangesAndLaps) {
    constexpr uint32_t people = 300;
    constexpr uint32_t steps_per_lap = 16384;
    TimerWheel wheel;
    std::vector<Time> alarms(people, never);
    Random random(1, Purpose::choice);
    size_t rung = 0;
    for (Time now = 0; now < Time{3} * steps_per_lap * life_step; now += life_step) {
        // Many share a spoke, some of them a lap apart.
        const uint32_t person = random.below(people);
        const Time time =
            round_up(now + 1, 64 * life_step) + Time{random.below(2)} * steps_per_lap * life_step;
        if (person % 2 == 0 || alarms[person] == never) {
            alarms[person] = random.below(8) == 0 ? never : time;
            wheel.set(person, alarms[person]);
        }
        ASSERT_LE(wheel.quiet_until(now), *std::min_element(alarms.begin(), alarms.end()));

        Vector<uint32_t> due;
        wheel.take_due(now, due);
        ASSERT_EQ(static_cast<ptrdiff_t>(due.size()),
                  std::count(alarms.begin(), alarms.end(), now));
        for (const uint32_t woken : due) {
            ASSERT_EQ(std::exchange(alarms[woken], never), now);
        }
        rung += due.size();
    }
    EXPECT_GT(rung, 5000U);
    for (uint32_t person = 0; person < people; ++person) {
        wheel.set(person, never);
    }
    EXPECT_EQ(wheel.quiet_until(0), never);
}

float best_score_of_all(const Chooser& chooser, const Person& person, size_t activities) {
    float best = -far_away;
    for (uint32_t activity = 0; activity < activities; ++activity) {
        const Option option = chooser.weigh(person, activity);
        best = option.verdict == Verdict::possible ? std::max(best, option.score()) : best;
    }
    return best;
}

TEST(Chooser, RulesOutNothingThatCouldHaveWonAtAnyHour) {
    Scene scene(birka(), Scene::with_people(800));
    scene.run(3 * 4320);
    const Content& content = scene.world().town().content;
    const Chooser& chooser = scene.world().life().chooser();
    const size_t activities = content.rules.activities.size();
    Random random(1, Purpose::choice);
    int accepted = 0;
    for (int trial = 0; trial < 40000; ++trial) {
        Person person = scene.people()[random.below(800)];
        person.situation.time = random.below(static_cast<uint32_t>(content.calendar.day));
        person.speed_mps = random.between(0.1F, 1.5F); // The slow arrive hours later.
        for (float& need : person.situation.needs) {
            need = random.share();
        }
        ASSERT_EQ(chooser.choose(person).score(), best_score_of_all(chooser, person, activities));

        const Option offer = chooser.weigh(person, random.below(static_cast<uint32_t>(activities)));
        const bool accepts =
            chooser.accept(person, person.situation, offer.activity, offer.place).has_value();
        person.situation.constraints.edit().invited_to = offer.activity;
        person.situation.constraints.edit().invited_at = offer.place;
        ASSERT_EQ(accepts, chooser.choose(person).company > 0);
        accepted += accepts ? 1 : 0;
    }
    EXPECT_GT(accepted, 100);
}

constexpr int ticks_in_a_day = 21600;

/// Planners are off, since each digest is a new message, and so is whatever leads to new people,
/// or to new friends and the routes to their homes.
TEST(UnwatchedLife, OfFortyPeopleAllocatesNothingOnceItsTablesHaveGrown) {
#ifdef THORP_ASSERTS
    GTEST_SKIP() << "this build recycles nothing, so that sanitizers see every release";
#else
    BlockCounts blocks;
    const AllocatorScope scope(blocks.allocator());
    Driver::Settings settings = Scene::with_people(40);
    settings.events.muted_kinds = ~uint64_t{0};
    Scene scene(town_of(village()), settings);
    for (const System system :
         {System::parties, System::streets, System::housing, System::job_changes, System::birth,
          System::marriage, System::death, System::ties}) {
        scene.send(SetSystem{{}, system, false});
    }
    // A day that needs more of something than any before may allocate. Those grow ever rarer.
    int clean_days_in_a_row = 0;
    for (int day = 0; day < 200 && clean_days_in_a_row < 3; ++day) {
        const uint64_t alarms = scene.people().alarms_rung();
        const int made = blocks.made;
        scene.run(4320, 0.2, [] {});
        ASSERT_GT(scene.people().alarms_rung(), alarms + 400);
        clean_days_in_a_row = blocks.made == made ? clean_days_in_a_row + 1 : 0;
    }
    EXPECT_GT(blocks.made, 0);
    EXPECT_EQ(clean_days_in_a_row, 3);
#endif
}

/// A whole town has so many pairs of places that some route is new every day. So it never comes to
/// nothing, but an allocation for each choice or each walk would be far too many.
TEST(UnwatchedLife, OfAWholeTownAllocatesEverLessAndThenOnceInFiftyWakeUpsAtMost) {
#ifdef THORP_ASSERTS
    GTEST_SKIP() << "this build recycles nothing, so that sanitizers see every release";
#else
    BlockCounts blocks;
    const AllocatorScope scope(blocks.allocator());
    Driver::Settings settings = Scene::with_people(800);
    settings.events.muted_kinds = ~uint64_t{0};
    Scene scene(birka(), settings);
    for (const System system :
         {System::parties, System::streets, System::housing, System::job_changes, System::birth,
          System::marriage, System::death, System::ties, System::migration, System::building,
          System::factions}) {
        scene.send(SetSystem{{}, system, false});
    }
    int made = INT32_MAX;
    uint64_t wake_ups = 0;
    for (int stretch = 0; stretch < 4; ++stretch) {
        const uint64_t alarms = scene.people().alarms_rung();
        const int made_before = blocks.made;
        scene.run(5 * 4320, 0.2, [] {});
        EXPECT_LT(blocks.made - made_before, made) << "in stretch " << stretch;
        made = blocks.made - made_before;
        wake_ups = scene.people().alarms_rung() - alarms;
    }
    EXPECT_GT(wake_ups, 50000U);
    EXPECT_LT(static_cast<uint64_t>(made), wake_ups / 50);
#endif
}

TEST(UnwatchedLife, NoClosingTimeWakesMuchOfTheTownInOneTick) {
    Scene scene(birka(), Scene::with_people(800));
    scene.run(4320);
    uint64_t alarms = scene.people().alarms_rung();
    uint64_t most = 0;
    for (int tick = 0; tick < ticks_in_a_day; ++tick) {
        scene.run(0.2);
        const uint64_t before = std::exchange(alarms, scene.people().alarms_rung());
        most = std::max(most, alarms - before);
    }
    EXPECT_GT(most, 1U);
    EXPECT_LT(most, 20U);
}

TEST(People, TheirTableGrowsByLittle) {
    const ChunkGrid grid;
    People people(grid);
    const Person* first = nullptr;
    int moves = 0;
    people.reserve(4096);
    for (uint32_t number = 0; number < 4200; ++number) {
        Person person;
        person.key = concat(number);
        people.add(std::move(person));
        moves += std::exchange(first, &people[0]) != &people[0] ? 1 : 0;
        ASSERT_TRUE(number > 4100 || moves == 1) << "the first births moved everyone";
    }
    EXPECT_EQ(moves, 2);
}

} // namespace
} // namespace thorp::testing
