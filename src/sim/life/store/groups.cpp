#include "sim/life/store/groups.hpp"

namespace thorp {
namespace {

GroupSign sign_of(uint32_t row, const Group& group) {
    const bool is_queue = group.kind == RoleKind::queue;
    const uint32_t number =
        is_queue ? group.counter
                 : group.wanted_size - std::min<uint32_t>(group.wanted_size, group.size());
    return {row & 0xFFFFFFU, is_queue ? 1U : 0U, number & 0x7FU};
}

void describe_members(Archive& archive, Members& members, uint32_t slots) {
    size_t count = members.size();
    archive.begin_list("members", count, max_group_size);
    for (size_t index = 0; index < count; ++index) {
        archive.index({}, archive.is_reading() ? members.push_back(0) : members.items()[index],
                      slots);
    }
    archive.end_list();
}

void describe_group(Archive& archive, Group& group, const PersonLimits& limits, uint32_t slots) {
    archive.field("kind", group.kind, RoleKind::queue);
    if (group.kind == RoleKind::alone) {
        return;
    }
    describe_members(archive, group.members, slots);
    archive.optional_index("place", group.place, limits.places);
    archive.field("wanted_size", group.wanted_size, {0, max_group_size});
    archive.field("largest_size", group.largest_size, {0, max_group_size});
    archive.field("counter", group.counter, {0, max_group_size});
    archive.field("has_pitch", group.has_pitch);
    archive.record("pitch", group.pitch, limits.zones);
    archive.record("back", group.back);
    if (archive.has_format(2)) {
        archive.field("has_rivals", group.has_rivals);
    } else {
        group.has_rivals = true;
    }
}

} // namespace

uint32_t Groups::open(const Group& group, uint32_t founder) {
    if (free_rows_.empty()) {
        free_rows_.push_back(row_count());
        groups_.grow_to(row_count() + 1);
    }
    const uint32_t row = free_rows_.back();
    free_rows_.pop_back();
    groups_[row] = group;
    groups_[row].members.push_back(founder);
    groups_[row].has_rivals = people_[founder].character.worst_rival != PersonTag::nobody;
    people_[founder].membership = {row};
    people_.note_recast(founder);
    put_up_sign(row);
    return row;
}

void Groups::put_up_sign(uint32_t group) {
    const uint32_t place = groups_[group].place;
    if (place == no_index) {
        return;
    }
    if (place >= signs_.size()) {
        signs_.grow_to(place + 1);
    }
    const auto here = signs_[place];
    GroupSign* sign = &here.push_back({});
    for (; sign != here.begin() && sign[-1].row > group; --sign) {
        *sign = sign[-1];
    }
    *sign = sign_of(group, groups_[group]);
}

void Groups::update_sign(uint32_t group) {
    if (const Group& changed = groups_[group];
        changed.place != no_index && changed.wanted_size > 0) {
        const auto here = signs_[changed.place];
        *std::find_if(here.begin(), here.end(), [&](GroupSign sign) { return sign.row == group; }) =
            sign_of(group, changed);
    }
}

void Groups::add(uint32_t group, uint32_t slot) {
    Person& person = people_[slot];
    THORP_ASSERT(person.membership.group == no_index && groups_[group].size() < max_group_size);
    groups_[group].members.push_back(slot);
    groups_[group].has_rivals |= person.character.worst_rival != PersonTag::nobody;
    person.membership = {group};
    update_sign(group);
    recast(group);
}

void Groups::remove(uint32_t slot) {
    const uint32_t row = std::exchange(people_[slot].membership, {}).group;
    Group& group = groups_[row];
    recast(row);
    group.members.erase(slot);
    if (!group.members.empty()) {
        update_sign(row);
        return;
    }
    if (group.place != no_index) {
        signs_[group.place].erase_if([&](GroupSign sign) { return sign.row == row; });
    }
    group.kind = RoleKind::alone;
    free_rows_.push_back(row);
}

void Groups::describe_state(Archive& archive, const PersonLimits& limits) {
    size_t count = row_count();
    archive.begin_list("groups", count, max_people);
    for (uint32_t row = 0; row < count; ++row) {
        groups_.grow_to(row + 1);
        archive.begin_record({});
        describe_group(archive, groups_[row], limits, people_.slot_count());
        archive.end_record();
        if (!archive.has_format(2) && groups_[row].kind == RoleKind::alone) {
            free_rows_.push_back(row);
        }
    }
    archive.end_list();
    if (archive.has_format(2)) {
        archive.list("free_groups", free_rows_, max_people,
                     [&](uint32_t& row) { archive.index({}, row, row_count()); });
    }
}

void Groups::reset_caches() {
    signs_ = {};
    for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
        people_[slot].membership.group = no_index;
    }
    Vector<uint32_t> free_rows;
    for (uint32_t row = 0; row < row_count(); ++row) {
        const Group& group = groups_[row];
        if (group.kind == RoleKind::alone) {
            free_rows.push_back(row);
            continue;
        }
        require(!group.members.empty() &&
                    (group.has_pitch || group.place != no_index || group.kind == RoleKind::party),
                "a group does not hang together");
        put_up_sign(row);
        for (const uint32_t slot : group.members) {
            require(people_[slot].alive &&
                        std::exchange(people_[slot].membership.group, row) == no_index,
                    "someone in a group is out of place");
        }
    }
    Vector<uint32_t> listed = free_rows_;
    std::sort(listed.begin(), listed.end());
    require(listed == free_rows, "the free groups are out of place");
}

void Groups::take_over(Groups& old, const Translation& translation) {
    groups_ = std::move(old.groups_);
    free_rows_ = old.free_rows_;
    for (uint32_t row = 0; row < row_count(); ++row) {
        translation.places.apply(groups_[row].place);
        groups_[row].pitch = translation(groups_[row].pitch);
    }
}

} // namespace thorp
