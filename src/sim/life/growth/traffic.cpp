#include "sim/life/growth/traffic.hpp"

namespace thorp {

namespace {

constexpr uint32_t people_per_digest = 4096;
/// Nobody changes company for less of a walk than this.
constexpr Time shortest_shared_walk = 15000;

} // namespace

Vector<uint32_t> Traffic::take_walkers() {
    const uint32_t slots = people_.slot_count();
    Vector<uint32_t> walkers(std::min(people_per_digest, slots));
    size_t count = 0;
    uint32_t slot = next_slot_;
    for (size_t seen = 0; seen < walkers.size(); ++seen) {
        slot = slot + 1 < slots ? slot + 1 : 0;
        walkers[count] = slot;
        count += people_.whereabouts().is_travelling(slot) ? 1 : 0;
    }
    next_slot_ = slot;
    walkers.resize(count);
    return walkers;
}

Bytes Traffic::digest_of_streets() {
    const Terrain& terrain = ground_.terrain();
    const float share_seen =
        std::min(1.0F, static_cast<float>(people_per_digest) /
                           static_cast<float>(std::max(1U, people_.slot_count())));
    StreetDigest digest{terrain.crowded_chunks, {}, 1 / share_seen};
    Vector<uint32_t> walkers =
        circumstances_.systems.has(System::streets) ? take_walkers() : Vector<uint32_t>();
    // Those on a trip are in nobody's way, and would take no other for a toll.
    std::erase_if(walkers, [&](uint32_t slot) { return people_[slot].is_on_a_trip(); });
    if (static_cast<float>(walkers.size()) < tuning_.crowded * share_seen &&
        digest.crowded_chunks.empty()) {
        return {};
    }
    for (const uint32_t slot : walkers) {
        digest.walkers.push_back(terrain.mesh.grid.chunk_at(positions_.rough_position_of(slot)));
    }
    return digest_bytes(std::move(digest));
}

bool Traffic::may_regroup(uint32_t slot) const {
    const Person& person = people_[slot];
    const RoleKind kind = groups_.kind_for(person);
    return person.doing == Doing::travelling && person.journey.errand == Errand::place &&
           person.activity != no_index && person.place != no_index && !person.keeps_appointment &&
           !person.is_held() && !person.journey.replan_after_link &&
           (kind == RoleKind::alone || kind == RoleKind::party) &&
           groups_.host_of(person) != nullptr && circumstances_.runs(System::parties, person);
}

/// Most are near nobody who is going their way, and a party on one trip cannot come apart.
bool Traffic::may_change_company(const PartyDigest::Walker& walker,
                                 std::span<const PartyDigest::Walker> together) const {
    const bool may_part = walker.party != no_index && !people_[walker.who.slot].is_on_a_trip();
    return may_part ||
           std::any_of(together.begin(), together.end(), [&](const PartyDigest::Walker& other) {
               return length_squared(other.position.at - walker.position.at) <=
                          square(tuning_.joining_m) &&
                      &other != &walker && (walker.party == no_index || other.party == no_index);
           });
}

Bytes Traffic::digest_of_parties(Time due_at) {
    Vector<std::pair<uint32_t, uint32_t>> bound_for; // (place, slot)
    for (const uint32_t slot :
         circumstances_.systems.has(System::parties) ? take_walkers() : Vector<uint32_t>()) {
        if (people_[slot].wake_at >= due_at + shortest_shared_walk && may_regroup(slot)) {
            bound_for.emplace_back(groups_.host_of(people_[slot])->place, slot);
        }
    }
    std::sort(bound_for.begin(), bound_for.end());
    PartyDigest digest;
    Vector<PartyDigest::Walker> together; // Those bound for one place.
    for (size_t index = 0; index < bound_for.size(); ++index) {
        const auto [place, slot] = bound_for[index];
        const uint32_t party = people_[slot].membership.group;
        const bool is_last = index + 1 == bound_for.size() || bound_for[index + 1].first != place;
        if (!is_last || !together.empty()) {
            together.push_back({people_.id_of(slot), positions_.progress_of(slot, due_at), place,
                                people_[slot].activity, party,
                                party != no_index ? groups_[party].size() : 1});
        }
        if (is_last) {
            std::copy_if(together.begin(), together.end(), std::back_inserter(digest.walkers),
                         [&](const PartyDigest::Walker& walker) {
                             return may_change_company(walker, together);
                         });
            together.clear();
        }
    }
    return digest.walkers.empty() ? Bytes() : digest_bytes(std::move(digest));
}

void Traffic::handle(const Regroup& command, Ticket /*ticket*/) {
    const uint32_t slot = people_.find(command.who);
    if (slot == no_index || !may_regroup(slot)) {
        return;
    }
    Person& person = people_[slot];
    if (command.with.generation == 0 && person.membership.group != no_index) {
        transitions_.leave_company(slot);
        journeys_.set_off(slot, Errand::place, places_.position_of(person.place));
    } else if (const uint32_t leader = people_.find(command.with);
               leader != no_index && leader != slot && person.membership.group == no_index &&
               may_regroup(leader)) {
        join(slot, leader);
    }
}

void Traffic::join(uint32_t slot, uint32_t leader) {
    const Person& person = people_[slot];
    const Person& first = people_[leader];
    Members members =
        first.membership.group != no_index ? groups_[first.membership.group].members : Members();
    if (members.empty()) {
        members.push_back(leader);
    }
    const auto position_of = [&](uint32_t who) {
        return positions_.progress_of(who, clock_.life_now());
    };
    const auto objects = [&](uint32_t member) {
        return !may_regroup(member) || opinions_.of(slot, member) < 0 ||
               opinions_.of(member, slot) < 0;
    };
    if (person.place != groups_.host_of(first)->place ||
        static_cast<float>(members.size()) >= tuning_.largest_party ||
        ground_.terrain().rough_distance(position_of(slot), position_of(leader)) >
            2 * tuning_.joining_m ||
        std::any_of(members.begin(), members.end(), objects)) {
        return;
    }
    company_.walk_together(leader, slot);
    members.push_back(slot);
    if (std::all_of(members.begin(), members.end(),
                    [&](uint32_t member) { return people_[member].detail == Detail::abstract; })) {
        journeys_.fall_in(slot, leader);
        return;
    }
    for (const uint32_t member : members) {
        journeys_.replan(member);
    }
}

} // namespace thorp
