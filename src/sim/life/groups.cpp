#include "sim/life/groups.hpp"

#include <algorithm>
#include <functional>

namespace thorp {

namespace {

/// Room for about an evening's groups is made at once, since moving them all makes a long tick.
constexpr uint32_t people_per_evening_group = 3;

void describe_members(Archive& archive, Members& members, uint32_t slots) {
    size_t count = members.size();
    archive.begin_list("members", count, max_group_size);
    for (size_t index = 0; index < count; ++index) {
        archive.index({}, archive.is_reading() ? members.push_back(0) : members.items()[index],
                      slots);
    }
    archive.end_list();
}

} // namespace

uint32_t Groups::open(RoleKind kind, uint32_t place, uint32_t founder) {
    uint32_t row = row_count();
    if (free_rows_.empty()) {
        if (groups_.empty()) {
            groups_.reserve(people_.slot_count() / people_per_evening_group);
        }
        grow_gently(groups_);
        groups_.emplace_back();
    } else {
        row = free_rows_.take_lowest();
    }
    groups_[row] = {.kind = kind, .place = place, .pitch = {}, .back = {}};
    index_by_place(row);
    add(row, founder);
    return row;
}

void Groups::index_by_place(uint32_t group) {
    if (const uint32_t place = groups_[group].place; place != no_index) {
        by_place_.resize(std::max<size_t>(by_place_.size(), place + 1));
        auto& here = by_place_[place];
        here.push_back(group);
        std::rotate(std::lower_bound(here.begin(), here.end() - 1, group), here.end() - 1,
                    here.end());
    }
}

void Groups::add(uint32_t group, uint32_t slot) {
    THORP_ASSERT(people_[slot].membership.group == no_index &&
                 groups_[group].size() < max_group_size);
    groups_[group].members.push_back(slot);
    people_[slot].membership = {group};
    recast(group);
}

void Groups::remove(uint32_t slot) {
    const uint32_t row = std::exchange(people_[slot].membership, {}).group;
    Group& group = groups_[row];
    recast(row);
    group.members.erase(slot);
    if (!group.members.empty()) {
        return;
    }
    if (group.place != no_index) {
        by_place_[group.place].erase(row);
    }
    group.kind = RoleKind::alone;
    free_rows_.add(row);
}

void Groups::recast(uint32_t group) {
    for (const uint32_t slot : groups_[group].members) {
        people_.note_recast(slot);
    }
}

void Groups::describe_state(Archive& archive, const PersonLimits& limits) {
    archive.list("groups", groups_, max_people, [&](Group& group) {
        archive.begin_record({});
        archive.field("kind", group.kind, RoleKind::queue);
        if (group.kind != RoleKind::alone) {
            describe_members(archive, group.members, people_.slot_count());
            archive.optional_index("place", group.place, limits.places);
            archive.field("wanted_size", group.wanted_size, {0, max_group_size});
            archive.field("largest_size", group.largest_size, {0, max_group_size});
            archive.field("counter", group.counter, {0, max_group_size});
            archive.field("has_pitch", group.has_pitch);
            archive.record("pitch", group.pitch, limits.zones);
            archive.record("back", group.back);
        }
        archive.end_record();
    });
}

void Groups::reset_caches() {
    free_rows_.clear();
    by_place_.clear();
    for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
        people_[slot].membership.group = no_index;
    }
    for (uint32_t row = 0; row < row_count(); ++row) {
        const Group& group = groups_[row];
        if (group.kind == RoleKind::alone) {
            free_rows_.add(row);
            continue;
        }
        require(!group.members.empty() &&
                    (group.has_pitch || group.place != no_index || group.kind == RoleKind::party),
                "a group does not hang together");
        index_by_place(row);
        for (const uint32_t slot : group.members) {
            require(people_[slot].alive &&
                        std::exchange(people_[slot].membership.group, row) == no_index,
                    "someone in a group is out of place");
        }
    }
}

} // namespace thorp
