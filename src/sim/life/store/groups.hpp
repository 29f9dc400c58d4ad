#pragma once

#include "base/small_list.hpp"
#include "sim/life/store/people.hpp"
#include "sim/protocol/roles.hpp"

namespace thorp {

/// The default rules let no queue grow longer than this holds without allocating.
using Members = SmallList<uint32_t, 8>;

/// A conversation, a party or a queue. Life keeps them at every level of detail.
struct Group {
    RoleKind kind = RoleKind::alone; ///< `alone` for a row that is free.
    /// For a conversation, the size up to which it draws people in; 0 if it was not by choice.
    uint8_t wanted_size = 0;
    uint8_t largest_size = 0; ///< Past this, a conversation splits.
    uint8_t counter = 0;      ///< For a queue.
    Members members{};        ///< In the order in which they came.
    uint32_t place = no_index;
    bool has_rivals = false; ///< Someone who has joined it had a worst rival then.
    /// Nobody needs to know where a group stands until one of them is watched or ordered.
    bool has_pitch = false;
    Position pitch{}; ///< The middle of a circle, or the head of a queue.
    Vec2 back{};      ///< The way that a queue runs.

    [[nodiscard]] uint32_t size() const { return count_of(members); }
};

/// A group as a newcomer to its place sees it, so that they can pick one without reading them all.
struct GroupSign {
    uint32_t row : 24 = 0;
    uint32_t is_queue : 1 = 0;
    uint32_t number : 7 = 0; ///< A queue's counter, or how many more a conversation would draw in.

    [[nodiscard]] uint32_t free_places() const { return is_queue != 0 ? 0U : number; }
};

/// The table of groups. A person is in one at most.
class Groups {
public:
    explicit Groups(People& people) : people_(people) {}

    [[nodiscard]] uint32_t row_count() const { return groups_.size(); }
    [[nodiscard]] Group& operator[](uint32_t group) { return groups_[group]; }
    [[nodiscard]] const Group& operator[](uint32_t group) const { return groups_[group]; }
    [[nodiscard]] RoleKind kind_for(const Person& person) const {
        return person.membership.group != no_index ? groups_[person.membership.group].kind
                                                   : RoleKind::alone;
    }
    /// The one whose place someone is walking to: themselves, or else the first of their party who
    /// is not going on from there. Null if those have all left it.
    [[nodiscard]] const Person* host_of(const Person& person) const {
        if (!person.journey.is_by_the_way) {
            return &person;
        }
        if (kind_for(person) == RoleKind::party) {
            for (const uint32_t member : groups_[person.membership.group].members) {
                if (!people_[member].journey.is_by_the_way) {
                    return &people_[member];
                }
            }
        }
        return nullptr;
    }

    /// In order of row. It is outdated when a group opens.
    [[nodiscard]] std::span<const GroupSign> at_place(uint32_t place) const {
        return place < signs_.size() ? signs_[place] : std::span<const GroupSign>();
    }
    /// Fetches what it takes to find the signs at a place.
    void prefetch_at(uint32_t place) const {
        if (place < signs_.size()) {
            signs_.prefetch_heading(place);
        }
    }

    /// A new group of one, which is otherwise like `group`.
    uint32_t open(const Group& group, uint32_t founder);
    void add(uint32_t group, uint32_t slot);
    /// The last to go closes the group.
    void remove(uint32_t slot);
    /// Tells the members' bodies that something about the group has changed.
    void recast(uint32_t group) {
        for (const uint32_t slot : people_.is_anyone_embodied() ? groups_[group].members.items()
                                                                : std::span<uint32_t>()) {
            people_.note_recast(slot);
        }
    }

    void describe_state(Archive& archive, const PersonLimits& limits);
    void reset_caches();
    void take_over(Groups& old, const Translation& translation);

private:
    void put_up_sign(uint32_t group);
    void update_sign(uint32_t group);

    People& people_;
    PagedTable<Group> groups_;
    Vector<uint32_t> free_rows_;              // The last is taken first, since it was read last.
    ListTable<GroupSign, 1, uint32_t> signs_; // By place.
};

} // namespace thorp
