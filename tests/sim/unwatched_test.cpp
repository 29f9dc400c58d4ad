// The short cuts that make unwatched life cheap give what the long way round would.
#include "support/block_counts.hpp"
#include "support/scene.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

TEST(Alarms, RingWhatAListOfThemWouldThroughChangesLapsAndPaces) {
    constexpr uint32_t people = 300;
    constexpr Time lap = 16384 * life_step;
    const Shared<Town> town = town_of(village());
    Clock clock(town->content.calendar);
    PagedTable<Person> records;
    records.grow_to(people);
    Alarms alarms(town->content, clock, records);
    std::vector<Time> times(people, never); // Those of odd slots are on the calendar.
    const auto now_for = [&](uint32_t slot) {
        return slot % 2 == 1 ? clock.calendar_now() : clock.now();
    };
    Random random(1, Purpose::choice);
    size_t rung = 0;
    for (Vector<uint32_t> due; clock.now() < 3 * lap; clock.advance_to(clock.now() + life_step)) {
        if (random.below(500) == 0) {
            clock.handle(SetCalendarPace{std::array{0.0F, 0.3F, 1.0F, 7.0F}[random.below(4)]}, 0);
        }
        // Many share a spoke, some of them a lap apart.
        if (const uint32_t slot = random.below(people); slot % 4 < 2 || times[slot] == never) {
            times[slot] = random.below(8) == 0 ? never
                                               : round_up(now_for(slot) + 1, 64 * life_step) +
                                                     Time{random.below(2)} * lap;
            slot % 2 == 1 ? alarms.wake_by_calendar_at(slot, times[slot])
                          : alarms.wake_at(slot, times[slot]);
        }
        Vector<uint32_t> expected;
        for (uint32_t slot = 0; slot < people; ++slot) {
            if (times[slot] <= now_for(slot)) {
                expected.push_back(slot);
                times[slot] = never;
            }
        }
        ASSERT_TRUE(expected.empty() || alarms.quiet_until() <= clock.now());
        alarms.take_due(due);
        ASSERT_EQ(due, expected);
        rung += due.size();
    }
    EXPECT_GT(rung, 5000U);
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
        const auto chosen = [&] { return chooser.weigh(person, chooser.choose(person).activity); };
        ASSERT_EQ(chosen().score(), best_score_of_all(chooser, person, activities));

        const Option offer = chooser.weigh(person, random.below(static_cast<uint32_t>(activities)));
        person.situation.invited_to = static_cast<uint8_t>(offer.activity);
        person.situation.invited_at = offer.place;
        const bool accepts = chooser.accepts(person, person.situation);
        ASSERT_EQ(accepts, chosen().company > 0);
        accepted += accepts ? 1 : 0;
    }
    EXPECT_GT(accepted, 100);
}

constexpr int ticks_in_a_day = 21600;

/// Planners are off, since each digest is a new message, and so is whatever leads to new people,
/// or to new friends and the routes to their homes.
TEST(UnwatchedLife, OfFortyPeopleAllocatesNothingOnceItsTablesHaveGrown) {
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
        const uint64_t alarms = scene.people().alarms().rung();
        const int made = blocks.made;
        scene.run(4320, 0.2, [] {});
        ASSERT_GT(scene.people().alarms().rung(), alarms + 400);
        clean_days_in_a_row = blocks.made == made ? clean_days_in_a_row + 1 : 0;
    }
    EXPECT_GT(blocks.made, 0);
    EXPECT_EQ(clean_days_in_a_row, 3);
}

/// Ships bring new people to a whole town, so it never comes to nothing. But an allocation for each
/// choice or each walk would be far too many.
TEST(UnwatchedLife, OfAWholeTownAllocatesOnceInFiveHundredWakeUpsAtMost) {
    BlockCounts blocks;
    const AllocatorScope scope(blocks.allocator());
    Driver::Settings settings = Scene::with_people(800);
    settings.events.muted_kinds = ~uint64_t{0};
    Scene scene(birka(), settings);
    for (const System system :
         {System::parties, System::streets, System::housing, System::job_changes, System::birth,
          System::marriage, System::death, System::ties, System::migration, System::building,
          System::factions, System::deeds}) {
        scene.send(SetSystem{{}, system, false});
    }
    constexpr int seconds_in_a_stretch = 5 * 4320;
    scene.run(seconds_in_a_stretch, 0.2, [] {});
    for (int stretch = 1; stretch < 4; ++stretch) {
        const uint64_t alarms = scene.people().alarms().rung();
        const int made_before = blocks.made;
        scene.run(seconds_in_a_stretch, 0.2, [] {});
        const uint64_t wake_ups = scene.people().alarms().rung() - alarms;
        EXPECT_GT(wake_ups, 50000U);
        EXPECT_LT(static_cast<uint64_t>(blocks.made - made_before), wake_ups / 500)
            << "in stretch " << stretch;
    }
}

/// Those at one place leave it together, so the town must be many times the size of a market.
TEST(UnwatchedLife, NoClosingTimeWakesMuchOfTheTownInOneTick) {
    constexpr uint32_t people = 3200;
    Scene scene(level(box(0, 0, 500, 500)), people);
    scene.run(4320);
    uint64_t alarms = scene.people().alarms().rung();
    uint64_t most = 0;
    for (int tick = 0; tick < ticks_in_a_day; ++tick) {
        scene.run(0.2);
        const uint64_t before = std::exchange(alarms, scene.people().alarms().rung());
        most = std::max(most, alarms - before);
    }
    EXPECT_GT(most, 1U);
    EXPECT_LT(most, people / 40);
}

TEST(People, NoBirthMovesAnyoneElse) {
    const Shared<Town> town = town_of(village());
    const Clock clock(town->content.calendar);
    People people(town->content, clock, town->resting.mesh.grid);
    std::vector<const Person*> addresses;
    for (uint32_t number = 0; number < 4200; ++number) {
        Person person;
        person.key = concat(number);
        addresses.push_back(&people[people.add(std::move(person))]);
    }
    for (uint32_t slot = 0; slot < people.slot_count(); ++slot) {
        ASSERT_EQ(&people[slot], addresses[slot]);
    }
}

} // namespace
} // namespace thorp::testing
