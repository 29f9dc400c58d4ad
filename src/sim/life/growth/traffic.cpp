#include "sim/life/growth/traffic.hpp"

namespace thorp {

namespace {

constexpr uint32_t people_per_digest = 4096;
/// Nobody changes company for less of a walk than this.
constexpr Time shortest_shared_walk = 15000;

} // namespace

Vector<uint32_t> Traffic::take_walkers() {
    Vector<uint32_t> walkers;
    const uint32_t slots = life_.people.slot_count();
    for (uint32_t seen = 0; seen < std::min(people_per_digest, slots); ++seen) {
        next_slot_ = next_slot_ + 1 < slots ? next_slot_ + 1 : 0;
        if (const Person& person = life_.people[next_slot_];
            person.stage == Stage::walking && person.alive) {
            walkers.push_back(next_slot_);
        }
    }
    return walkers;
}

Bytes Traffic::digest_of_streets() {
    const Terrain& terrain = life_.ground.terrain();
    const float share_seen =
        std::min(1.0F, static_cast<float>(people_per_digest) /
                           static_cast<float>(std::max(1U, life_.people.slot_count())));
    StreetDigest digest{terrain.crowded_chunks, {}, 1 / share_seen};
    const Vector<uint32_t> walkers =
        life_.circumstances.systems.has(System::streets) ? take_walkers() : Vector<uint32_t>();
    if (static_cast<float>(walkers.size()) < tuning_.crowded * share_seen &&
        digest.crowded_chunks.empty()) {
        return {};
    }
    for (const uint32_t slot : walkers) {
        digest.walkers.push_back(terrain.mesh.grid.chunk_at(
            life_.journeys.rough_position_of(slot, life_.clock.life_now())));
    }
    return digest_bytes(std::move(digest));
}

bool Traffic::may_regroup(uint32_t slot) const {
    const Person& person = life_.people[slot];
    const RoleKind kind = life_.groups.kind_for(person);
    return person.stage == Stage::walking && person.journey.errand == Errand::place &&
           person.activity != no_index && person.place != no_index && !person.keeps_appointment &&
           !person.is_held() && !person.journey.replan_after_link &&
           (kind == RoleKind::alone || kind == RoleKind::party) &&
           life_.circumstances.runs(System::parties, person);
}

Bytes Traffic::digest_of_parties(Time due_at) {
    Vector<std::pair<uint32_t, uint32_t>> bound_for; // (place, slot)
    for (const uint32_t slot :
         life_.circumstances.systems.has(System::parties) ? take_walkers() : Vector<uint32_t>()) {
        if (life_.people[slot].wake_at >= due_at + shortest_shared_walk && may_regroup(slot)) {
            bound_for.emplace_back(life_.people[slot].place, slot);
        }
    }
    std::sort(bound_for.begin(), bound_for.end());
    PartyDigest digest;
    for (size_t index = 0; index < bound_for.size(); ++index) {
        const auto [place, slot] = bound_for[index];
        if ((index > 0 && bound_for[index - 1].first == place) ||
            (index + 1 < bound_for.size() && bound_for[index + 1].first == place)) {
            const Person& person = life_.people[slot];
            const uint32_t party = person.membership.group;
            digest.walkers.push_back(
                {life_.people.id_of(slot), life_.journeys.rough_position_of(slot, due_at), place,
                 person.activity, party, party != no_index ? life_.groups[party].size() : 1});
        }
    }
    return digest.walkers.empty() ? Bytes() : digest_bytes(std::move(digest));
}

void Traffic::handle(const Regroup& command, Ticket /*ticket*/) {
    const uint32_t slot = life_.people.find(command.who);
    if (slot == no_index || !may_regroup(slot)) {
        return;
    }
    Person& person = life_.people[slot];
    if (command.with.generation == 0 && person.membership.group != no_index) {
        company_.leave(slot);
        person.journey.pace_mps = person.speed_mps;
        life_.journeys.replan(slot);
    } else if (const uint32_t leader = life_.people.find(command.with);
               leader != no_index && leader != slot && person.membership.group == no_index &&
               may_regroup(leader)) {
        join(slot, leader);
    }
}

void Traffic::join(uint32_t slot, uint32_t leader) {
    const Person& person = life_.people[slot];
    const Person& first = life_.people[leader];
    Members members = first.membership.group != no_index
                          ? life_.groups[first.membership.group].members
                          : Members();
    if (members.empty()) {
        members.push_back(leader);
    }
    const auto position_of = [&](uint32_t who) {
        return life_.journeys.rough_position_of(who, life_.clock.life_now());
    };
    const auto objects = [&](uint32_t member) {
        return !may_regroup(member) || life_.opinions.of(slot, member) < 0 ||
               life_.opinions.of(member, slot) < 0;
    };
    if (person.place != first.place || person.activity != first.activity ||
        static_cast<float>(members.size()) >= tuning_.largest_party ||
        life_.ground.terrain().rough_distance(position_of(slot), position_of(leader)) >
            2 * tuning_.joining_m ||
        std::any_of(members.begin(), members.end(), objects)) {
        return;
    }
    company_.walk_together(leader, slot);
    members.push_back(slot);
    if (std::all_of(members.begin(), members.end(), [&](uint32_t member) {
            return life_.people[member].detail == Detail::abstract;
        })) {
        life_.journeys.fall_in(slot, leader);
        return;
    }
    for (const uint32_t member : members) {
        life_.journeys.replan(member);
    }
}

} // namespace thorp
