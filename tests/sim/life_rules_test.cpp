// Rules of life, each with the few tables that it reads and no world.
#include "sim/life/rules/affinity.hpp"
#include "sim/life/rules/choice.hpp"
#include "sim/life/rules/nature.hpp"
#include "sim/life/rules/relatives.hpp"
#include "support/scene.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

class LifeRules : public ::testing::Test {
protected:
    uint32_t add_person(std::string_view key, Descent descent = {}) {
        Person person;
        person.key = key;
        person.random_seed = hash_text(key);
        person.character.descent = descent;
        static_cast<void>(set_age(content, person.character, 30 * content.calendar.days_per_year));
        return people.add(std::move(person));
    }

    uint32_t add_child(std::string_view key, uint32_t parent) {
        return add_person(key, {.parents = {people.tag_of(parent)}});
    }

    Shared<Town> town =
        town_of(level(box(0, 0, 60, 30)) + "[[place]]\nkey = 'hut'\nkind = 'home'\nat = [5, 5]\n");
    const Content& content = town->content;
    Clock clock{content.calendar};
    People people{content, clock, town->resting.mesh.grid};
};

TEST_F(LifeRules, TheHungryEatByDayAndTheTiredSleepAtNight) {
    Places places(content, town->resting);
    places.lay_out(0, 1);
    const Circumstances circumstances(content, clock);
    struct Deaf final : EventSink {
        Deaf() : EventSink(0) {}
        void emit(Time /*time*/, const Event& /*event*/) override {}
    } deaf;
    Chronicle chronicle(town->content, clock, people);
    const Announcer announcer(clock, places, people, chronicle, deaf);
    const Opinions opinions(content, clock, people, announcer);
    const Incidents incidents(content);
    const Premises premises(content, places);
    const Matcher matcher(content, clock, places, people, circumstances, opinions, incidents,
                          premises);
    const Chooser chooser(content, town->resting, places, people, circumstances, matcher);
    Person& person = people[add_person("asa")];
    person.home = places.find("hut");

    const auto choice_of = [&](std::string_view need, float hour) {
        const Calendar& calendar = content.calendar;
        Situation situation{.time = calendar.day + calendar.span_of(hour - calendar.hour_at(0)),
                            .position = places[person.home].position};
        situation.needs[row_of(content.rules.needs, need)] = 1;
        return content.rules.activities[chooser.choose(person, situation).activity].key;
    };
    EXPECT_EQ(choice_of("food", 12), "eat");
    EXPECT_EQ(choice_of("rest", 23), "sleep");
}

TEST_F(LifeRules, CousinsAreTooNearOfKinToMarryAndStrangersAreNot) {
    struct Silence : EventSink {
        void emit(Time /*time*/, const Event& /*event*/) override {}
    } silence;
    const Places places(town->content, town->resting);
    Chronicle chronicle(town->content, clock, people);
    const Announcer announcer(clock, places, people, chronicle, silence);
    const Opinions opinions(content, clock, people, announcer);
    const Relatives relatives(content, people, opinions);
    const uint32_t grandmother = add_person("unn");
    const uint32_t asa = add_child("asa", add_child("thora", grandmother));
    const uint32_t bjorn = add_child("bjorn", add_child("ulf", grandmother));

    EXPECT_TRUE(relatives.are_near_kin(asa, bjorn));
    EXPECT_FALSE(relatives.are_near_kin(asa, add_person("stranger")));
}

TEST_F(LifeRules, SharedInterestsDrawBothOfAPairAlike) {
    Person& asa = people[add_person("asa")];
    Person& bjorn = people[add_person("bjorn")];
    const float before = affinity(content.rules.character, asa, bjorn);
    asa.character.interests = bjorn.character.interests = 0b11;

    EXPECT_GT(affinity(content.rules.character, asa, bjorn), before);
    EXPECT_EQ(affinity(content.rules.character, asa, bjorn),
              affinity(content.rules.character, bjorn, asa));
}

} // namespace
} // namespace thorp::testing
