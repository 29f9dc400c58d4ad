
#include "sim/life/venues/company.hpp"

#include "sim/things/pitches.hpp"

#include <algorithm>

namespace thorp {
namespace {

/// The walk from anywhere in a place to a counter, as a share of its radius.
constexpr float usual_walk_share = 0.7F;
/// A circle draws someone by the room in it, and as much as this many free places for a friend.
constexpr uint32_t draw_of_a_friend = 30;
constexpr float halves_apart_m = 2.8F;

} // namespace

void Company::settle_in(uint32_t slot) {
    if (people_[slot].present_at != no_index && !join_queue(slot)) {
        mingle(slot);
    }
}

bool Company::must_queue(const Person& person) const {
    const uint32_t kind = places_[person.present_at].kind;
    return content_.rules.activities[person.activity].queues && kind != no_index &&
           content_.rules.place_kinds[kind].counters > 0;
}

bool Company::join_queue(uint32_t slot) {
    Person& person = people_[slot];
    const Rules& rules = content_.rules;
    const Place& place = places_[person.present_at];
    if (!must_queue(person)) {
        return false;
    }
    const PlaceKindRule& kind = rules.place_kinds[place.kind];
    const uint32_t counter = people_.random_for(slot, Purpose::spot).below(kind.counters);
    uint32_t line = no_index;
    for (const GroupSign sign : groups_.at_place(person.present_at)) {
        line = sign.is_queue != 0 && sign.number == counter ? sign.row : line;
    }
    Time turn =
        clock_.life_now() + from_seconds(place.radius_m * usual_walk_share / person.speed_mps);
    if (line != no_index) {
        const Time last_turn_ends = people_[groups_[line].members.back()].membership.until;
        turn = last_turn_ends != never ? std::max(turn, last_turn_ends) : turn;
    }
    const Time served = people_.alarms().on_grid_for(person, turn + from_seconds(kind.service_s),
                                                     clock_.life_now());
    const Time free_at = round_up(clock_.calendar_at(served), life_step);
    const bool has_no_time =
        person.situation.constraints->hours_to_spare < far_away && free_at >= person.chooses_at;
    const Opening* opening = places_.opening_of(person.present_at);
    const bool shuts_first =
        opening != nullptr && opening->hours.left_at(clock_.hour()) <
                                  content_.calendar.hours_in(free_at - clock_.calendar_now());
    if (has_no_time || shuts_first ||
        (line != no_index && static_cast<float>(groups_[line].size()) >= tuning_.longest_queue)) {
        return false;
    }
    if (line == no_index) {
        groups_.open({.kind = RoleKind::queue,
                      .counter = static_cast<uint8_t>(counter),
                      .place = person.present_at},
                     slot);
    } else {
        groups_.add(line, slot);
    }
    person.membership.until = served;
    person.chooses_at = std::max(person.chooses_at, free_at + life_step);
    approach(slot);
    return true;
}

void Company::leave_counter(uint32_t slot) {
    Person& person = people_[slot];
    if (person.present_at == no_index || person.activity == no_index) {
        return;
    }
    mingle(slot);
    if (person.detail == Detail::abstract) {
        person.has_spot = false;
    } else if (person.is_at_rest()) {
        journeys_.set_off(slot, Errand::company, spots_.spot_at(person, person.present_at));
    }
}

uint32_t Company::draw_size(Random& random) const {
    const Vector<Vec2>& sizes = tuning_.circle_sizes.points;
    const uint32_t drawn = random.by_weight(sizes, [](Vec2 entry) { return entry.y; });
    return static_cast<uint32_t>(
        drawn < sizes.size() ? std::clamp(sizes[drawn].x, 2.0F, tuning_.largest_circle) : 2);
}

bool Company::has_rival_in(uint32_t slot, const Group& group) const {
    const Person& person = people_[slot];
    if (!group.has_rivals && person.character.worst_rival == PersonTag::nobody) {
        return false;
    }
    return std::any_of(group.members.begin(), group.members.end(), [&](uint32_t member) {
        return people_[member].tag == person.character.worst_rival ||
               people_[member].character.worst_rival == person.tag;
    });
}

uint32_t Company::draw_circle(uint32_t slot, Random& random) const {
    const Person& person = people_[slot];
    const std::span<const GroupSign> here = groups_.at_place(person.present_at);
    const auto circle_of = [&](PersonTag tag) {
        return people_.sighting_of(tag).place() == person.present_at
                   ? people_[slot_of(tag)].membership.group
                   : no_index;
    };
    if (std::none_of(here.begin(), here.end(),
                     [](GroupSign sign) { return sign.free_places() > 0; })) {
        return no_index;
    }
    const uint32_t companions = circle_of(person.character.companion);
    const uint32_t best_friends = circle_of(person.character.best_friend);
    // A circle is read only once it is drawn, and another is drawn if a rival is in it.
    for (Members shunned;;) {
        const auto draw_of = [&](GroupSign sign) {
            const bool has_friend =
                sign.free_places() > 0 && (sign.row == companions || sign.row == best_friends);
            const bool is_shunned = !shunned.empty() && std::find(shunned.begin(), shunned.end(),
                                                                  sign.row) != shunned.end();
            return is_shunned ? 0 : sign.free_places() + (has_friend ? draw_of_a_friend : 0);
        };
        uint32_t total = 0;
        for (const GroupSign sign : here) {
            total += draw_of(sign);
        }
        if (total == 0) {
            return no_index;
        }
        const GroupSign* drawn = here.data();
        for (uint32_t left = random.below(total); left >= draw_of(*drawn); ++drawn) {
            left -= draw_of(*drawn);
        }
        if (!has_rival_in(slot, groups_[drawn->row])) {
            return drawn->row;
        }
        shunned.push_back(drawn->row);
    }
}

void Company::note_arrival(uint32_t slot) {
    Person& person = people_[slot];
    person.membership.has_arrived = true;
    if (const RoleKind kind = groups_.kind_for(person);
        kind == RoleKind::queue && person.doing == Doing::staying) {
        transitions_.enter(slot, Doing::queueing);
    } else if (kind == RoleKind::circle && !person.membership.has_met) {
        encounters_.push_back({Encounter::Kind::joined, person.tag});
    }
}

/// Joins a circle with room, or someone who waits for company, or else waits themselves.
void Company::mingle(uint32_t slot) {
    Person& person = people_[slot];
    const float chance = content_.rules.activities[person.activity].talk_chance;
    if (chance == 0 || !circumstances_.runs(System::company, person)) {
        return;
    }
    Random random = people_.random_for(slot, Purpose::company);
    if (random.share() >= chance * person.leanings[Leaning::talk]) {
        return;
    }
    const uint32_t row = draw_circle(slot, random);
    if (row == no_index) {
        open_conversation(slot, person.present_at, draw_size(random));
        person.membership.has_met = true;
        return;
    }
    groups_.add(row, slot);
    if (Group& group = groups_[row]; group.size() == 2) {
        group.has_pitch = false;
        approach(group.members[0]);
    }
    approach(slot);
}

uint32_t Company::open_conversation(uint32_t founder, uint32_t place, uint32_t wanted_size) {
    const uint32_t group =
        groups_.open({.kind = RoleKind::circle,
                      .wanted_size = static_cast<uint8_t>(wanted_size),
                      .largest_size = static_cast<uint8_t>(tuning_.largest_circle),
                      .place = place},
                     founder);
    people_[founder].membership.has_arrived = true;
    return group;
}

void Company::gather(std::span<const uint32_t> slots) {
    const uint32_t row = open_conversation(slots[0], no_index, 0);
    for (const uint32_t slot : slots.subspan(1)) {
        groups_.add(row, slot);
    }
    Group& group = groups_[row];
    group.largest_size = std::max(group.largest_size, static_cast<uint8_t>(group.size()));
    group.pitch = pitches_.meeting_point(slots);
    group.has_pitch = true;
    for (const uint32_t slot : slots) {
        people_[slot].membership.is_bound = true;
        approach(slot);
    }
}

void Company::stop_for_chat(uint32_t first, uint32_t second) {
    const uint32_t row = open_conversation(first, no_index, 0);
    groups_.add(row, second);
    Group& group = groups_[row];
    group.pitch = pitches_.pitch_near(pitches_.meeting_point(group.members), row);
    group.has_pitch = true;
    const float seconds =
        tuning_.chat_s * people_.random_for(first, Purpose::speech).between(0.5F, 1.5F);
    for (const uint32_t slot : {first, second}) {
        people_[slot].membership.until =
            round_up(clock_.life_now() + from_seconds(seconds), life_step);
        approach(slot);
    }
}

bool Company::send_to_join(uint32_t slot, uint32_t host) {
    const Person& other = people_[host];
    const uint32_t row = other.membership.group != no_index
                             ? other.membership.group
                             : open_conversation(host, other.present_at, 0);
    if (groups_[row].size() == 1) {
        people_[host].membership.has_met = true;
    }
    if (groups_[row].size() == max_group_size) {
        return false;
    }
    groups_.add(row, slot);
    people_[slot].membership.is_bound = true;
    if (Group& group = groups_[row]; group.size() == 2 && other.is_at_rest()) {
        // Whoever stood alone stays where they are.
        const Position there = positions_.position_of(host);
        const Vec2 towards = direction_of(positions_.position_of(slot).at - there.at);
        group.pitch = step_from(ground_.mesh(), there, towards * pitches_.radius_of(group));
        group.has_pitch = true;
    }
    approach(slot);
    return true;
}

void Company::admit(uint32_t slot, uint32_t host) {
    const uint32_t row = people_[host].membership.group;
    if (casting_.role_of(host).kind != RoleKind::circle || !casting_.role_of(slot).may_join ||
        groups_[row].size() == max_group_size) {
        return;
    }
    transitions_.leave_company(slot);
    groups_.add(row, slot);
    note_arrival(slot);
    split_if_too_large(row);
}

void Company::walk_together(uint32_t leader, uint32_t companion, float haste) {
    const Person& first = people_[leader];
    const uint32_t row = first.membership.group != no_index
                             ? first.membership.group
                             : groups_.open({.kind = RoleKind::party}, leader);
    groups_.add(row, companion);
    const Members& members = groups_[row].members;
    float slowest_mps = far_away;
    for (const uint32_t slot : members) {
        slowest_mps = std::min(slowest_mps, people_[slot].speed_mps);
    }
    for (const uint32_t slot : members) {
        people_[slot].journey.pace_mps = std::clamp(slowest_mps * tuning_.party_pace * haste,
                                                    speed_range_mps.low, speed_range_mps.high);
        people_[slot].journey.spot_seed = first.journey.spot_seed;
    }
}

void Company::stay_together(std::span<const uint32_t> slots) {
    const Person& first = people_[slots[0]];
    const ActivityRule& activity = content_.rules.activities[first.activity];
    if (slots.size() < 2 || activity.talk_chance == 0 || first.present_at == no_index ||
        must_queue(first)) {
        for (const uint32_t slot : slots) {
            settle_in(slot);
        }
        return;
    }
    Random random = people_.random_for(slots[0], Purpose::company);
    const uint32_t row =
        open_conversation(slots[0], first.present_at, std::max(count_of(slots), draw_size(random)));
    for (const uint32_t slot : slots.subspan(1)) {
        groups_.add(row, slot);
    }
    for (const uint32_t slot : slots) {
        approach(slot);
    }
}

void Company::approach(uint32_t slot) {
    Person& person = people_[slot];
    const Group& group = groups_[person.membership.group];
    const bool is_unseen_there = person.is_at_rest() && person.present_at == group.place &&
                                 group.place != no_index && person.detail == Detail::abstract &&
                                 !person.order().is_active();
    person.membership.has_arrived = person.is_avatar || is_unseen_there;
    people_.note_recast(slot);
    if (person.membership.has_arrived) {
        note_arrival(slot);
        person.has_spot = false;
        return;
    }
    pitches_.find_pitch_for(person.membership.group);
    journeys_.set_off(slot, Errand::company, pitches_.way_in_for(slot));
}

bool Company::reach(uint32_t slot) {
    Person& person = people_[slot];
    if (person.membership.group == no_index) {
        return true;
    }
    if (pitches_.has_moved_on(slot)) {
        approach(slot);
        return person.membership.has_arrived;
    }
    note_arrival(slot);
    const uint32_t place = groups_[person.membership.group].place;
    person.present_at = place != no_index ? place : person.present_at;
    return true;
}

void Company::split_if_too_large(uint32_t group) {
    if (groups_[group].kind != RoleKind::circle ||
        groups_[group].size() <= std::max<uint32_t>(3, groups_[group].largest_size)) {
        return;
    }
    pitches_.find_pitch_for(group);
    const Group whole = groups_[group];
    const Vec2 axis =
        direction_of(positions_.position_of(whole.members.back()).at - whole.pitch.at, {1, 0});
    Vector<std::pair<float, uint32_t>> along;
    for (const uint32_t slot : whole.members) {
        along.emplace_back(dot(positions_.position_of(slot).at - whole.pitch.at, axis), slot);
    }
    std::sort(along.begin(), along.end());
    uint32_t half = no_index;
    for (const auto& [metres, slot] : std::span(along).subspan(along.size() / 2)) {
        Membership membership = people_[slot].membership;
        groups_.remove(slot);
        if (half == no_index) {
            half = open_conversation(slot, whole.place, whole.wanted_size);
        } else {
            groups_.add(half, slot);
        }
        membership.group = half;
        people_[slot].membership = membership;
    }
    for (const auto& [row, side] : {std::pair{group, -0.5F}, std::pair{half, 0.5F}}) {
        groups_[row].pitch = step_from(ground_.mesh(), whole.pitch, axis * (side * halves_apart_m));
        groups_[row].has_pitch = true;
    }
    for (const uint32_t slot : whole.members) {
        approach(slot);
    }
}

void Company::move_circle(uint32_t slot, Vec2 middle) {
    if (const uint32_t row = people_[slot].membership.group;
        casting_.role_of(slot).kind == RoleKind::circle) {
        const Position member = positions_.position_of(slot);
        groups_[row].pitch = {middle, member.z, member.zone};
        groups_.recast(row);
    }
}

} // namespace thorp
