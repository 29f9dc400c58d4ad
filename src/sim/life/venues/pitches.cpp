
#include "sim/life/venues/pitches.hpp"

#include "sim/things/pitches.hpp"

#include <algorithm>

namespace thorp {
namespace {

constexpr float pitch_search_m = 4;
/// A journey to a circle ends this far outside it. The body finds its own place from there.
constexpr float threshold_m = 0.35F;
/// A circle or a queue that has moved further than this must be walked after.
constexpr float moved_on_m = 1.5F;

} // namespace

float Pitches::radius_of(const Group& group) const {
    return content_.rules.tuning.manners.circle_radius_m.at(static_cast<float>(group.size()));
}

uint32_t Pitches::rank_of(uint32_t slot) const {
    const Members& members = group_of(slot).members;
    return static_cast<uint32_t>(std::find(members.begin(), members.end(), slot) - members.begin());
}

float Pitches::queue_spacing_m(const Group& queue) const {
    const Tiling& tiling = ground_.tiling();
    return tiling.is_on() ? tiling.cell_m(queue.pitch.zone) : tuning_.queue_spacing_m;
}

Position Pitches::place_in_line(uint32_t slot) const {
    constexpr float most_aside_m = 0.12F;
    const Group& group = group_of(slot);
    const float aside_m = ground_.tiling().is_on()
                              ? 0
                              : Random(people_[slot].random_seed, Purpose::stance)
                                    .between(-most_aside_m, most_aside_m);
    const uint32_t rank = rank_of(slot);
    float back_m = queue_spacing_m(group) * static_cast<float>(rank);
    for (uint32_t ahead = 0; ahead < rank && !ground_.tiling().is_on(); ++ahead) {
        back_m += clearance_of(content_, people_[group.members[ahead]]) +
                  clearance_of(content_, people_[group.members[ahead + 1]]);
    }
    return step_from(ground_.mesh(), group.pitch, rotated({back_m, aside_m}, group.back));
}

Position Pitches::meeting_point(std::span<const uint32_t> slots) const {
    const auto player = std::find_if(slots.begin(), slots.end(),
                                     [&](uint32_t slot) { return people_[slot].is_avatar; });
    const Position first = positions_.position_of(player != slots.end() ? *player : slots[0]);
    Vec2 towards_middle;
    for (const uint32_t slot : slots) {
        if (const Position other = positions_.position_of(slot); other.zone == first.zone) {
            towards_middle += (other.at - first.at) / static_cast<float>(slots.size());
        }
    }
    const float most_m = player != slots.end() ? radius_of(group_of(*player)) : far_away;
    return step_from(ground_.mesh(), first,
                     length(towards_middle) > most_m ? direction_of(towards_middle) * most_m
                                                     : towards_middle);
}

Position Pitches::pitch_near(const Position& near, uint32_t group) const {
    Vector<Vec2> taken;
    for (const GroupSign sign : groups_.at_place(groups_[group].place)) {
        if (const Group& other = groups_[sign.row]; sign.row != group && other.has_pitch) {
            taken.push_back(other.pitch.at);
            if (other.kind == RoleKind::queue) {
                taken.push_back(other.pitch.at +
                                other.back * (tuning_.queue_spacing_m * tuning_.longest_queue / 2));
            }
        }
    }
    const Group& own = groups_[group];
    const Vector<Vec2> people = own.place != no_index
                                    ? spots_.spots_taken(own.place, people_[own.members[0]])
                                    : Vector<Vec2>();
    return find_pitch(ground_.terrain(), places_,
                      {near, pitch_search_m, tuning_.door_distance_m, content_.rules.areas[0].cost,
                       taken, people},
                      people_.random_for(own.members[0], Purpose::pitch));
}

void Pitches::find_pitch_for(uint32_t group) {
    Group& found = groups_[group];
    if (std::exchange(found.has_pitch, true)) {
        return;
    }
    const Place& place = places_[found.place];
    if (place.indoors) {
        found.pitch = place.position;
    } else if (found.kind == RoleKind::queue) {
        const uint32_t counters =
            place.kind != no_index ? content_.rules.place_kinds[place.kind].counters : 0;
        const QueueLine line =
            queue_line(ground_.mesh(), place, found.counter, std::max(1U, counters),
                       tuning_.queue_spacing_m * tuning_.longest_queue);
        const QueueLine laid =
            ground_.tiling().is_on() ? squared_up(ground_.mesh(), ground_.tiling(), line) : line;
        found.pitch = laid.head;
        found.back = laid.back;
    } else {
        const Person& first = people_[found.members[0]];
        const bool stands = first.has_spot || first.detail == Detail::embodied;
        found.pitch = pitch_near(stands ? positions_.position_of(found.members[0])
                                        : spots_.spot_at(first, found.place),
                                 group);
    }
    groups_.recast(group);
}

Position Pitches::way_in_for(uint32_t slot) const {
    const Group& group = group_of(slot);
    const Vec2 their_side = direction_of(positions_.position_of(slot).at - group.pitch.at, {1, 0});
    return group.kind == RoleKind::queue ? place_in_line(slot)
                                         : step_from(ground_.mesh(), group.pitch,
                                                     their_side * (radius_of(group) + threshold_m));
}

bool Pitches::has_moved_on(uint32_t slot) const {
    const Group& group = group_of(slot);
    const float extent_m = group.kind == RoleKind::queue
                               ? queue_spacing_m(group) * (tuning_.longest_queue + 1)
                               : radius_of(group);
    float girth_m = 0;
    for (const uint32_t member : group.members) {
        girth_m += 2 * clearance_of(content_, people_[member]);
    }
    return !group.has_pitch || distance(people_[slot].journey.goal.at, group.pitch.at) >
                                   extent_m + girth_m + moved_on_m;
}

bool Pitches::is_far_from_circle(uint32_t slot, const Position& position) const {
    constexpr float out_of_earshot_m = 3.5F;
    if (groups_.kind_for(people_[slot]) != RoleKind::circle) {
        return false;
    }
    const Group& group = group_of(slot);
    return position.zone != group.pitch.zone ||
           distance(position.at, group.pitch.at) + std::abs(position.z - group.pitch.z) >
               radius_of(group) + out_of_earshot_m;
}

void Pitches::find_spot(uint32_t slot) {
    Person& person = people_[slot];
    const RoleKind kind = groups_.kind_for(person);
    const bool stands_with_others =
        kind == RoleKind::queue || (kind == RoleKind::circle && group_of(slot).size() > 1);
    if (!stands_with_others || !person.membership.has_arrived || person.is_avatar) {
        return;
    }
    find_pitch_for(person.membership.group);
    if (std::exchange(person.has_spot, true)) {
        return;
    }
    const Group& group = group_of(slot);
    const float share = static_cast<float>(rank_of(slot)) / static_cast<float>(group.size());
    const Vec2 outwards =
        kind == RoleKind::queue
            ? group.back
            : direction_at(full_turn * share + static_cast<float>(person.membership.group));
    person.position = kind == RoleKind::queue
                          ? place_in_line(slot)
                          : step_from(ground_.mesh(), group.pitch, outwards * radius_of(group));
    person.facing = angle_of(-outwards);
    people_.note_position(slot);
}

} // namespace thorp
