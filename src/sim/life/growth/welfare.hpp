#pragma once

#include "sim/life/store/people.hpp"

namespace thorp {

/// How some people are faring. They are counted one by one as each takes stock of their day, so it
/// costs no visit of its own.
struct Welfare {
    uint32_t people = 0;
    uint32_t homeless = 0;
    uint32_t cramped = 0; ///< Who would take a home of their own.
    uint32_t idle = 0;
    float hunger = 0; ///< These two are sums.
    float contentment = 0;

    void count(const Rules& rules, const Person& person) {
        ++people;
        homeless += person.home == no_index ? 1 : 0;
        idle += person.job == no_index && rules.character.ages[person.character.age_stage].works
                    ? 1
                    : 0;
        hunger += person.character.hunger;
        contentment += person.character.contentment;
    }
    template <class Sum> [[nodiscard]] float mean(Sum sum) const {
        return static_cast<float>(sum) / static_cast<float>(std::max(1U, people));
    }
};

inline void describe(Archive& archive, Welfare& welfare) {
    archive.field("people", welfare.people);
    archive.field("homeless", welfare.homeless);
    archive.field("cramped", welfare.cramped);
    archive.field("idle", welfare.idle);
    archive.field("hunger", welfare.hunger, {0, far_away});
    archive.field("contentment", welfare.contentment, {0, far_away});
}

/// Of those who live in the town, and not of travellers or players.
struct TownWelfare {
    explicit TownWelfare(const Content& content)
        : by_faction(content.rules.character.factions.size()) {}

    Welfare town;
    Vector<Welfare> by_faction;

    void count(const Rules& rules, const Person& person) {
        if (person.is_leaving() || person.is_avatar) {
            return;
        }
        town.count(rules, person);
        if (person.character.faction != no_row) {
            by_faction[person.character.faction].count(rules, person);
        }
    }
    void clear() {
        town = {};
        std::fill(by_faction.begin(), by_faction.end(), Welfare{});
    }
    /// It visits everyone.
    static TownWelfare of_everyone(const Content& content, const People& people) {
        TownWelfare all(content);
        for (uint32_t slot = 0; slot < people.slot_count(); ++slot) {
            if (people[slot].alive) {
                all.count(content.rules, people[slot]);
            }
        }
        return all;
    }
};

inline void describe(Archive& archive, TownWelfare& welfare, const Content& content) {
    archive.record("town", welfare.town);
    archive.begin_record("factions");
    for (size_t faction = 0; faction < welfare.by_faction.size(); ++faction) {
        archive.record(content.rules.character.factions[faction].key, welfare.by_faction[faction]);
    }
    archive.end_record();
}

} // namespace thorp
