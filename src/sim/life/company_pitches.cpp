// Where groups stand, and how their members get there.
#include "sim/life/company.hpp"
#include "sim/things/pitches.hpp"

#include <algorithm>

namespace thorp {
namespace {

constexpr float pitch_search_m = 4;
/// A journey to a circle ends this far outside it. The body finds its own place from there.
constexpr float threshold_m = 0.35F;
/// A circle or a queue that has moved further than this must be walked after.
constexpr float moved_on_m = 1.5F;
constexpr float halves_apart_m = 2.8F;

} // namespace

float Company::radius_of(const Group& group) const {
    return life_.content.rules.tuning.manners.circle_radius_m.at(static_cast<float>(group.size()));
}

uint32_t Company::rank_of(uint32_t slot) const {
    const Members& members = group_of(slot).members;
    return static_cast<uint32_t>(std::find(members.begin(), members.end(), slot) - members.begin());
}

Position Company::place_in_line(uint32_t slot) const {
    constexpr float most_aside_m = 0.12F;
    const Group& group = group_of(slot);
    const float aside_m =
        Random(life_.people[slot].luck, Purpose::stance).between(-most_aside_m, most_aside_m);
    const float back_m = tuning_.queue_spacing_m * static_cast<float>(rank_of(slot));
    return step_from(life_.ground.mesh(), group.pitch, rotated({back_m, aside_m}, group.back));
}

/// Beside a player if there is one; otherwise their middle, if the first can walk straight there.
Position Company::meeting_point(std::span<const uint32_t> slots) const {
    const auto player = std::find_if(slots.begin(), slots.end(),
                                     [&](uint32_t slot) { return life_.people[slot].is_avatar; });
    const Position first = life_.position_of(player != slots.end() ? *player : slots[0]);
    Vec2 towards_middle;
    for (const uint32_t slot : slots) {
        if (const Position other = life_.position_of(slot); other.zone == first.zone) {
            towards_middle += (other.at - first.at) / static_cast<float>(slots.size());
        }
    }
    const float most_m = player != slots.end() ? radius_of(group_of(*player)) : far_away;
    return step_from(life_.ground.mesh(), first,
                     length(towards_middle) > most_m ? direction_of(towards_middle) * most_m
                                                     : towards_middle);
}

Position Company::pitch_near(const Position& near, uint32_t group) const {
    Vector<Vec2> taken;
    for (const uint32_t row : life_.groups.at_place(life_.groups[group].place)) {
        if (const Group& other = life_.groups[row]; row != group && other.has_pitch) {
            taken.push_back(other.pitch.at);
            if (other.kind == RoleKind::queue) {
                taken.push_back(other.pitch.at +
                                other.back * (tuning_.queue_spacing_m * tuning_.longest_queue / 2));
            }
        }
    }
    const Group& own = life_.groups[group];
    const Vector<Vec2> people =
        own.place != no_index ? life_.journeys.spots_taken(own.place, life_.people[own.members[0]])
                              : Vector<Vec2>();
    return find_pitch(life_.ground.terrain(), life_.places,
                      {near, pitch_search_m, tuning_.door_distance_m,
                       life_.content.rules.areas[0].cost, taken, people},
                      life_.random_for(own.members[0], Purpose::pitch));
}

void Company::find_pitch_for(uint32_t group) {
    Group& found = life_.groups[group];
    if (std::exchange(found.has_pitch, true)) {
        return;
    }
    const Place& place = life_.places[found.place];
    if (place.indoors) {
        found.pitch = place.position;
    } else if (found.kind == RoleKind::queue) {
        const uint32_t counters =
            place.kind != no_index ? life_.content.rules.place_kinds[place.kind].counters : 0;
        const QueueLine line =
            queue_line(life_.ground.mesh(), place, found.counter, std::max(1U, counters),
                       tuning_.queue_spacing_m * tuning_.longest_queue);
        found.pitch = line.head;
        found.back = line.back;
    } else {
        const Person& first = life_.people[found.members[0]];
        const bool stands = first.has_spot || first.detail == Detail::embodied;
        found.pitch = pitch_near(stands ? life_.position_of(found.members[0])
                                        : life_.journeys.spot_at(first, found.place),
                                 group);
    }
    life_.groups.recast(group);
}

void Company::approach(uint32_t slot) {
    Person& person = life_.people[slot];
    const Group& group = group_of(slot);
    const bool is_unseen_there = person.stage == Stage::staying &&
                                 person.present_at == group.place && group.place != no_index &&
                                 person.detail == Detail::abstract && !person.order().is_active();
    person.membership.has_arrived = person.is_avatar || is_unseen_there;
    life_.people.note_recast(slot);
    if (person.membership.has_arrived) {
        note_arrival(slot);
        person.has_spot = false;
        return;
    }
    find_pitch_for(person.membership.group);
    const Vec2 their_side = direction_of(life_.position_of(slot).at - group.pitch.at, {1, 0});
    life_.journeys.set_off(slot, Errand::company,
                           group.kind == RoleKind::queue
                               ? place_in_line(slot)
                               : step_from(life_.ground.mesh(), group.pitch,
                                           their_side * (radius_of(group) + threshold_m)));
}

bool Company::reach(uint32_t slot) {
    Person& person = life_.people[slot];
    if (person.membership.group == no_index) {
        return true;
    }
    const Group& group = group_of(slot);
    const float extent_m = group.kind == RoleKind::queue
                               ? tuning_.queue_spacing_m * (tuning_.longest_queue + 1)
                               : radius_of(group);
    if (!group.has_pitch ||
        distance(person.journey.goal.at, group.pitch.at) > extent_m + moved_on_m) {
        approach(slot);
        return person.membership.has_arrived;
    }
    note_arrival(slot);
    person.present_at = group.place != no_index ? group.place : person.present_at;
    return true;
}

bool Company::is_far_from_circle(uint32_t slot, const Position& position) const {
    constexpr float out_of_earshot_m = 3.5F;
    if (life_.groups.kind_for(life_.people[slot]) != RoleKind::circle) {
        return false;
    }
    const Group& group = group_of(slot);
    return position.zone != group.pitch.zone ||
           distance(position.at, group.pitch.at) + std::abs(position.z - group.pitch.z) >
               radius_of(group) + out_of_earshot_m;
}

void Company::split_if_too_large(uint32_t group) {
    if (life_.groups[group].kind != RoleKind::circle ||
        life_.groups[group].size() <= std::max(3U, life_.groups[group].largest_size)) {
        return;
    }
    find_pitch_for(group);
    const Group whole = life_.groups[group];
    const Vec2 axis =
        direction_of(life_.position_of(whole.members.back()).at - whole.pitch.at, {1, 0});
    Vector<std::pair<float, uint32_t>> along;
    for (const uint32_t slot : whole.members) {
        along.emplace_back(dot(life_.position_of(slot).at - whole.pitch.at, axis), slot);
    }
    std::sort(along.begin(), along.end());

    uint32_t half = no_index;
    for (const auto& [metres, slot] : std::span(along).subspan(along.size() / 2)) {
        Membership membership = life_.people[slot].membership;
        life_.groups.remove(slot);
        if (half == no_index) {
            half = open_conversation(slot, whole.place, whole.wanted_size);
        } else {
            life_.groups.add(half, slot);
        }
        membership.group = half;
        life_.people[slot].membership = membership;
    }
    for (const auto& [row, side] : {std::pair{group, -0.5F}, std::pair{half, 0.5F}}) {
        life_.groups[row].pitch =
            step_from(life_.ground.mesh(), whole.pitch, axis * (side * halves_apart_m));
        life_.groups[row].has_pitch = true;
    }
    for (const uint32_t slot : whole.members) {
        approach(slot);
    }
}

void Company::move_circle(uint32_t slot, Vec2 middle) {
    if (const uint32_t row = life_.people[slot].membership.group;
        role_of(slot).kind == RoleKind::circle) {
        const Position member = life_.position_of(slot);
        life_.groups[row].pitch = {middle, member.z, member.zone};
        life_.groups.recast(row);
    }
}

void Company::find_spot(uint32_t slot) {
    Person& person = life_.people[slot];
    const RoleKind kind = life_.groups.kind_for(person);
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
    person.position = kind == RoleKind::queue ? place_in_line(slot)
                                              : step_from(life_.ground.mesh(), group.pitch,
                                                          outwards * radius_of(group));
    person.facing = angle_of(-outwards);
    life_.people.whereabouts().update(slot);
}

} // namespace thorp
