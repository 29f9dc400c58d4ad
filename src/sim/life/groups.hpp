#pragma once

#include "base/sorted.hpp"
#include "sim/life/people.hpp"
#include "sim/protocol/roles.hpp"

namespace thorp {

using Members = SmallList<uint32_t, 4>;

/// A conversation, a party or a queue. Life keeps them at every level of detail.
struct Group {
    RoleKind kind = RoleKind::alone; ///< `alone` for a row that is free.
    Members members{};               ///< In the order in which they came.
    uint32_t place = no_index;
    /// For a conversation, the size up to which it draws people in; 0 if it was not by choice.
    uint32_t wanted_size = 0;
    uint32_t largest_size = 0; ///< Past this, a conversation splits.
    uint32_t counter = 0;      ///< For a queue.
    /// Nobody needs to know where a group stands until one of them is watched or ordered.
    bool has_pitch = false;
    Position pitch; ///< The middle of a circle, or the head of a queue.
    Vec2 back;      ///< The way that a queue runs.

    [[nodiscard]] uint32_t size() const { return count_of(members); }
};

/// The table of groups. A person is in one at most.
class Groups {
public:
    explicit Groups(People& people) : people_(people) {}

    [[nodiscard]] uint32_t row_count() const { return count_of(groups_); }
    [[nodiscard]] Group& operator[](uint32_t group) { return groups_[group]; }
    [[nodiscard]] const Group& operator[](uint32_t group) const { return groups_[group]; }
    [[nodiscard]] RoleKind kind_for(const Person& person) const {
        return person.membership.group != no_index ? groups_[person.membership.group].kind
                                                   : RoleKind::alone;
    }
    /// In rising order.
    [[nodiscard]] std::span<const uint32_t> at_place(uint32_t place) const {
        return place < by_place_.size() ? by_place_[place].items() : std::span<const uint32_t>();
    }

    /// Fetches the list of those at a place.
    void expect_at(uint32_t place) const {
        prefetch(place < by_place_.size() ? &by_place_[place] : nullptr);
    }

    /// A new group of one. It outdates references to the others.
    uint32_t open(RoleKind kind, uint32_t place, uint32_t founder);
    void add(uint32_t group, uint32_t slot);
    /// The last to go closes the group.
    void remove(uint32_t slot);
    /// Tells the members' bodies that something about the group has changed.
    void recast(uint32_t group);

    void describe_state(Archive& archive, const PersonLimits& limits);
    void reset_caches();
    void take_over(Groups& old, const Translation& translation);

private:
    void index_by_place(uint32_t group);

    People& people_;
    Vector<Group> groups_;
    FreeRows free_rows_;
    Vector<SmallList<uint32_t, 3>> by_place_;
};

} // namespace thorp
