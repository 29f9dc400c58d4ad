// Who joins which group, and when they leave it. company_pitches.cpp says where they stand.
#include "sim/life/company.hpp"

#include "sim/things/pitches.hpp"

#include <algorithm>

namespace thorp {
namespace {

/// The walk from anywhere in a place to a counter, as a share of its radius.
constexpr float usual_walk_share = 0.7F;

} // namespace

void Company::settle_in(uint32_t slot) {
    if (life_.people[slot].present_at != no_index && !join_queue(slot)) {
        mingle(slot);
    }
}

bool Company::join_queue(uint32_t slot) {
    Person& person = life_.people[slot];
    const Rules& rules = life_.content.rules;
    const Place& place = life_.places[person.present_at];
    if (!rules.activities[person.activity].queues || place.kind == no_index ||
        rules.place_kinds[place.kind].counters == 0) {
        return false;
    }
    const PlaceKindRule& kind = rules.place_kinds[place.kind];
    const uint32_t counter = life_.random_for(slot, Purpose::spot).below(kind.counters);
    const std::span<const uint32_t> here = life_.groups.at_place(person.present_at);
    const auto line = std::find_if(here.begin(), here.end(), [&](uint32_t group) {
        return life_.groups[group].kind == RoleKind::queue &&
               life_.groups[group].counter == counter;
    });
    Time turn =
        life_.clock.life_now() + from_seconds(place.radius_m * usual_walk_share / person.speed_mps);
    if (line != here.end() &&
        life_.people[life_.groups[*line].members.back()].membership.until != never) {
        turn = std::max(turn, life_.people[life_.groups[*line].members.back()].membership.until);
    }
    const Time served = round_up(turn + from_seconds(kind.service_s), life_step);
    if (person.situation.hours_to_spare < far_away && served >= person.chooses_at) {
        return false; // They have somewhere to be.
    }
    if (line == here.end()) {
        life_.groups[life_.groups.open(RoleKind::queue, person.present_at, slot)].counter = counter;
    } else if (static_cast<float>(life_.groups[*line].size()) < tuning_.longest_queue) {

        life_.groups.add(*line, slot);
    } else {
        return false;
    }
    person.membership.until = served;
    person.chooses_at = std::max(person.chooses_at, person.membership.until + life_step);
    approach(slot);
    return true;
}

void Company::leave_counter(uint32_t slot) {
    Person& person = life_.people[slot];
    if (person.present_at == no_index || person.activity == no_index) {
        return;
    }
    mingle(slot);
    if (person.detail == Detail::abstract) {
        person.has_spot = false;
    } else if (person.stage == Stage::staying) {
        life_.journeys.set_off(slot, Errand::company,
                               life_.journeys.spot_at(person, person.present_at));
    }
}

uint32_t Company::draw_size(Random& random) const {
    const Vector<Vec2>& sizes = tuning_.circle_sizes.points;
    const uint32_t drawn = random.by_weight(sizes, [](Vec2 entry) { return entry.y; });
    return static_cast<uint32_t>(
        drawn < sizes.size() ? std::clamp(sizes[drawn].x, 2.0F, tuning_.largest_circle) : 2);
}

/// How much a circle draws someone: by the room in it, and by who is there.
float Company::draw_of(uint32_t slot, const Group& group) const {
    constexpr float draw_of_a_friend = 30;
    if (group.size() >= group.wanted_size) {
        return 0;
    }
    const Character& character = life_.people[slot].character;
    auto draw = static_cast<float>(group.wanted_size - group.size());
    for (const uint32_t member : group.members) {
        const PersonTag tag = life_.people.tag_of(member);
        if (tag == character.worst_rival ||
            life_.people[member].character.worst_rival == life_.people.tag_of(slot)) {
            return 0;
        }
        draw += tag == character.companion || tag == character.best_friend ? draw_of_a_friend : 0;
    }
    return draw;
}

void Company::note_arrival(uint32_t slot) {
    Person& person = life_.people[slot];
    person.membership.has_arrived = true;
    if (!person.membership.has_met && group_of(slot).kind == RoleKind::circle) {
        life_.encounters.push_back({Encounter::Kind::joined, life_.people.tag_of(slot)});
    }
}

/// Joins a circle with room, or someone who waits for company, or else waits themselves.
void Company::mingle(uint32_t slot) {
    const Person& person = life_.people[slot];
    Random random = life_.random_for(slot, Purpose::company);
    const float chance = life_.content.rules.activities[person.activity].talk_chance;
    if (chance == 0 || random.share() >= chance * life_.leaning(slot, Leaning::talk) ||
        !life_.circumstances.runs(System::company, person)) {
        return;
    }

    const std::span<const uint32_t> here = life_.groups.at_place(person.present_at);
    const uint32_t drawn =
        random.by_weight(here, [&](uint32_t row) { return draw_of(slot, life_.groups[row]); });
    if (drawn == here.size()) {
        open_conversation(slot, person.present_at, draw_size(random));
        life_.people[slot].membership.has_met = true;
        return;
    }
    const uint32_t group = here[drawn];
    life_.groups.add(group, slot);
    if (const uint32_t loner = life_.groups[group].members[0]; life_.groups[group].size() == 2) {
        life_.groups[group].has_pitch = false;
        approach(loner);
    }
    approach(slot);
}

uint32_t Company::open_conversation(uint32_t founder, uint32_t place, uint32_t wanted_size) {
    const uint32_t group = life_.groups.open(RoleKind::circle, place, founder);
    life_.groups[group].wanted_size = wanted_size;
    life_.groups[group].largest_size = static_cast<uint32_t>(tuning_.largest_circle);
    life_.people[founder].membership.has_arrived = true;
    return group;
}

void Company::leave(uint32_t slot) {
    const uint32_t row = life_.people[slot].membership.group;
    if (row == no_index) {
        return;
    }
    life_.groups.remove(slot);
    // One may be left alone, or the rest of a party may have been waiting for this one.
    if (const Group& group = life_.groups[row];
        group.size() > 0 && is_abandoned(group.members[0])) {
        set_alarm(group.members[0]);
    }
}

bool Company::is_abandoned(uint32_t slot) const {
    const Person& person = life_.people[slot];
    if (person.membership.group == no_index) {
        return false;
    }
    const Group& group = group_of(slot);
    if (group.kind == RoleKind::party) {
        return std::all_of(group.members.begin(), group.members.end(), [&](uint32_t member) {
            return life_.people[member].membership.has_arrived;
        });
    }
    const bool waits_for_more = group.wanted_size > 0 && person.activity != no_index;
    return group.kind == RoleKind::circle && group.size() == 1 && !waits_for_more;
}

bool Company::is_over(uint32_t slot) const {
    return life_.people[slot].membership.until <= life_.clock.life_now() || is_abandoned(slot);
}

void Company::set_alarm(uint32_t slot) {
    const Person& person = life_.people[slot];
    if (person.stage == Stage::staying) {
        const Time choice = person.membership.is_bound ? never : person.chooses_at;
        const Time time = is_abandoned(slot) ? 0 : std::min(choice, person.membership.until);
        life_.people.wake_at(
            slot, time == never ? never : round_up(std::max(time, life_.next_step()), life_step));
    }
}

void Company::gather(std::span<const uint32_t> slots) {
    const uint32_t row = open_conversation(slots[0], no_index, 0);
    for (const uint32_t slot : slots.subspan(1)) {
        life_.groups.add(row, slot);
    }
    Group& group = life_.groups[row];
    group.largest_size = std::max(group.largest_size, group.size());
    group.pitch = meeting_point(slots);
    group.has_pitch = true;
    for (const uint32_t slot : slots) {
        life_.people[slot].membership.is_bound = true;
        approach(slot);
    }
}

void Company::stop_for_chat(uint32_t first, uint32_t second) {
    const uint32_t row = open_conversation(first, no_index, 0);
    life_.groups.add(row, second);
    Group& group = life_.groups[row];
    group.pitch = pitch_near(meeting_point(group.members), row);
    group.has_pitch = true;
    const float seconds =
        tuning_.chat_s * life_.random_for(first, Purpose::speech).between(0.5F, 1.5F);
    for (const uint32_t slot : {first, second}) {
        life_.people[slot].membership.until =
            round_up(life_.clock.life_now() + from_seconds(seconds), life_step);
        approach(slot);
    }
}

bool Company::send_to_join(uint32_t slot, uint32_t host) {
    const Person& other = life_.people[host];
    const uint32_t row = other.membership.group != no_index
                             ? other.membership.group
                             : open_conversation(host, other.present_at, 0);
    if (life_.groups[row].size() == 1) {
        life_.people[host].membership.has_met = true;
    }
    if (life_.groups[row].size() == max_group_size) {
        return false;
    }
    life_.groups.add(row, slot);
    life_.people[slot].membership.is_bound = true;
    if (Group& group = life_.groups[row]; group.size() == 2 && other.stage == Stage::staying) {
        // Whoever stood alone stays where they are.
        const Position there = life_.position_of(host);
        const Vec2 towards = direction_of(life_.position_of(slot).at - there.at);
        group.pitch = step_from(life_.ground.mesh(), there, towards * radius_of(group));
        group.has_pitch = true;
    }
    approach(slot);
    return true;
}

void Company::admit(uint32_t slot, uint32_t host) {
    const uint32_t row = life_.people[host].membership.group;
    if (role_of(host).kind != RoleKind::circle || !role_of(slot).may_join ||
        life_.groups[row].size() == max_group_size) {
        return;
    }
    leave(slot);
    life_.groups.add(row, slot);
    note_arrival(slot);
    split_if_too_large(row);
}

void Company::walk_together(uint32_t leader, uint32_t companion, float haste) {
    const Person& first = life_.people[leader];
    const uint32_t row = first.membership.group != no_index
                             ? first.membership.group
                             : life_.groups.open(RoleKind::party, no_index, leader);
    life_.groups.add(row, companion);
    const Members& members = life_.groups[row].members;
    float slowest_mps = far_away;
    for (const uint32_t slot : members) {
        slowest_mps = std::min(slowest_mps, life_.people[slot].speed_mps);
    }
    for (const uint32_t slot : members) {
        life_.people[slot].journey.pace_mps = std::clamp(slowest_mps * tuning_.party_pace * haste,
                                                         speed_range_mps.low, speed_range_mps.high);
        life_.people[slot].journey.spot_luck = first.journey.spot_luck;
    }
}

void Company::stay_together(std::span<const uint32_t> slots) {
    const Person& first = life_.people[slots[0]];
    const ActivityRule& activity = life_.content.rules.activities[first.activity];
    if (slots.size() < 2 || activity.talk_chance == 0 || first.present_at == no_index) {
        for (const uint32_t slot : slots) {
            settle_in(slot);
        }
        return;
    }
    Random random = life_.random_for(slots[0], Purpose::company);
    const uint32_t row =
        open_conversation(slots[0], first.present_at, std::max(count_of(slots), draw_size(random)));
    for (const uint32_t slot : slots.subspan(1)) {
        life_.groups.add(row, slot);
    }
    for (const uint32_t slot : slots) {
        approach(slot);
    }
}

Role Company::role_of(uint32_t slot) const {
    const Person& person = life_.people[slot];
    const CultureRule& culture = life_.content.rules.cultures[person.culture];
    Role role;
    role.spot = person.stage == Stage::walking ? person.journey.path->points.back().position
                                               : person.position;
    role.space =
        culture.space * Random(person.luck, Purpose::culture, 1).around(1, culture.space_deviation);
    role.has_manners = person.has_manners && !person.is_down;
    role.is_down = person.is_down;
    role.reaction = person.order().reaction;
    role.facing = person.keeps_facing ? direction_at(person.facing) : Vec2{};
    role.number = number_of(person.labels());
    role.activity = person.began_at != never ? person.activity : no_index;
    role.began_at = person.began_at;

    const RoleKind kind = life_.groups.kind_for(person);
    const bool is_alone =
        kind == RoleKind::alone || (kind == RoleKind::circle && group_of(slot).size() == 1);
    const Appointment* kept = person.kept_appointment();
    const bool lingers = role.activity != no_index && (kept == nullptr || kept->mingles) &&
                         life_.circumstances.runs(System::company, person) &&
                         life_.content.rules.activities[role.activity].talk_chance > 0;
    role.may_join = is_alone && role.has_manners && person.use().phase == UsePhase::none &&
                    person.stage == Stage::staying && (person.is_avatar || lingers);
    if (is_alone ||
        (kind != RoleKind::party && !(person.membership.has_arrived && group_of(slot).has_pitch))) {
        return role;
    }
    const Group& group = group_of(slot);
    role.kind = kind;
    role.group = person.membership.group;
    role.group_size = group.size();
    role.may_drift = group.wanted_size > 0;
    role.facing = kind == RoleKind::queue ? -group.back : Vec2{};
    if (kind != RoleKind::party) {
        role.spot = kind == RoleKind::queue ? place_in_line(slot) : group.pitch;
    }
    return role;
}

} // namespace thorp
