#pragma once

#include "base/prefetch.hpp"
#include "sim/life/life_parts.hpp"

namespace thorp {

/// Fetches what a visit to someone will read, a few visits ahead; see `visit_with_hints`. Each
/// function reads only what the one before it has fetched, and changes nothing.
class Foresight {
public:
    explicit Foresight(const LifeParts& life) : life_(life) {}

    /// Calls `visit(index)` for each of `slots`, who are about to wake or to leave their company.
    template <class Visit>
    void for_waking(std::span<const uint32_t> slots, const Visit& visit) const {
        visit_with_hints(
            slots.size(), visit, [&](size_t index) { life_.people.expect(slots[index]); },
            [&](size_t index) { surroundings(life_.people[slots[index]]); },
            [&](size_t index) { path_and_groups(life_.people[slots[index]]); },
            [&](size_t index) { those_met(life_.people[slots[index]]); });
    }

    /// Likewise, for those who are about to choose.
    template <class Visit>
    void for_choosing(std::span<const uint32_t> slots, const Visit& visit) const {
        visit_with_hints(
            slots.size(), visit, [&](size_t index) { life_.people.expect(slots[index]); },
            [&](size_t index) { options(life_.people[slots[index]]); });
    }

    /// Likewise, for those who are about to review their day.
    template <class Visit>
    void for_reviewing(std::span<const uint32_t> slots, const Visit& visit) const {
        visit_with_hints(
            slots.size(), visit, [&](size_t index) { prefetch_whole(life_.people[slots[index]]); },
            [&](size_t index) { acquaintances(life_.people[slots[index]]); });
    }

    /// `no_index` is passed over, here and below.
    void place(uint32_t place) const;
    void group(uint32_t group) const;
    /// The groups at a place, and then their members.
    void groups_at(uint32_t place) const;
    void members_at(uint32_t place) const;
    /// All of each member.
    void whole_members(uint32_t group) const;

private:
    void acquaintances(const Person& person) const;
    void surroundings(const Person& person) const;
    void path_and_groups(const Person& person) const;
    void those_met(const Person& person) const;
    void options(const Person& person) const;

    const LifeParts& life_;
};

} // namespace thorp
