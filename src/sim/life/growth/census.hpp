#pragma once

#include "sim/life/life_parts.hpp"

namespace thorp {

/// How some people are faring. They are counted one by one as each takes stock of their day, so a
/// census costs no visit of its own.
struct Census {
    uint32_t people = 0;
    uint32_t homeless = 0;
    uint32_t cramped = 0; ///< Who would take a home of their own.
    uint32_t idle = 0;
    float hunger = 0; ///< These two are sums.
    float contentment = 0;

    void count(const LifeParts& life, const Person& person) {
        ++people;
        homeless += person.home == no_index ? 1 : 0;
        idle += person.job == no_index &&
                        life.content.rules.character.ages[person.character.age_stage].works
                    ? 1
                    : 0;
        hunger += person.character.hunger;
        contentment += person.character.contentment;
    }
    template <class Sum> [[nodiscard]] float mean(Sum sum) const {
        return static_cast<float>(sum) / static_cast<float>(std::max(1U, people));
    }
};

inline void describe(Archive& archive, Census& census) {
    archive.field("people", census.people);
    archive.field("homeless", census.homeless);
    archive.field("cramped", census.cramped);
    archive.field("idle", census.idle);
    archive.field("hunger", census.hunger, {0, far_away});
    archive.field("contentment", census.contentment, {0, far_away});
}

/// Of those who live in the town, and not of travellers or players.
struct Censuses {
    explicit Censuses(const Content& content)
        : by_faction(content.rules.character.factions.size()) {}

    Census town;
    Vector<Census> by_faction;

    void count(const LifeParts& life, const Person& person) {
        if (person.is_leaving() || person.is_avatar) {
            return;
        }
        town.count(life, person);
        if (person.character.faction != no_row) {
            by_faction[person.character.faction].count(life, person);
        }
    }
    void clear() {
        town = {};
        std::fill(by_faction.begin(), by_faction.end(), Census{});
    }
    /// It visits everyone.
    static Censuses of_everyone(const LifeParts& life) {
        Censuses all(life.content);
        for (uint32_t slot = 0; slot < life.people.slot_count(); ++slot) {
            if (life.people[slot].alive) {
                all.count(life, life.people[slot]);
            }
        }
        return all;
    }
};

inline void describe(Archive& archive, Censuses& censuses, const Content& content) {
    archive.record("town", censuses.town);
    archive.begin_record("factions");
    for (size_t faction = 0; faction < censuses.by_faction.size(); ++faction) {
        archive.record(content.rules.character.factions[faction].key, censuses.by_faction[faction]);
    }
    archive.end_record();
}

} // namespace thorp
