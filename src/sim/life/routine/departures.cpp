#include "sim/life/routine/departures.hpp"

namespace thorp {
namespace {

/// Someone looks for company among this many, however many leave with them.
constexpr size_t most_hosts_considered = 16;

} // namespace

void Departures::leave_together(std::span<const uint32_t> slots) {
    for (const uint32_t slot : slots) {
        note(slot, people_[slot].present_at);
    }
    make_parties();
}

void Departures::go_on_together(std::span<const uint32_t> slots, uint32_t place) {
    for (const uint32_t slot : slots) {
        note(slot, place);
    }
    make_parties();
}

void Departures::note(uint32_t slot, uint32_t from) {
    const Person& person = people_[slot];
    if (person.doing == Doing::planning && person.journey.errand == Errand::place &&
        from != no_index && person.place != no_index && !person.keeps_appointment &&
        !person.is_held() && company_.keeps_company(slot)) {
        leavers_.push_back({from, 0, slot});
    }
}

void Departures::make_parties() {
    std::sort(leavers_.begin(), leavers_.end());
    for (auto first = leavers_.begin(); first != leavers_.end();) {
        const auto last = std::find_if(
            first, leavers_.end(), [&](const Leaver& other) { return other.from != first->from; });
        if (last - first > 1) {
            make_parties({first, last});
        }
        first = last;
    }
    leavers_.clear();
}

/// From the nearest goal to the furthest, each joins whoever takes them least out of their way.
void Departures::make_parties(std::span<Leaver> from_one_place) {
    for (Leaver& leaver : from_one_place) {
        leaver.metres = router_.metres_between(leaver.from, people_[leaver.slot].place);
    }
    std::sort(from_one_place.begin(), from_one_place.end());
    for (size_t index = 1; index < from_one_place.size(); ++index) {
        const Leaver& mate = from_one_place[index];
        if (people_[mate.slot].membership.group != no_index) {
            continue;
        }
        std::pair best{far_away, no_index};
        for (const Leaver& host :
             from_one_place.first(index).last(std::min(index, most_hosts_considered))) {
            // A metre of company makes up for some of the detour.
            const float cost = detour_m(host, mate) - host.metres * tuning_.longest_detour_share;
            if (cost < std::min(best.first, far_away / 2) && is_welcome(mate.slot, host.slot)) {
                best = {cost, host.slot};
            }
        }
        if (const uint32_t host = best.second; host != no_index) {
            company_.walk_together(host, mate.slot);
            Journey& journey = people_[mate.slot].journey;
            journey.goal = people_[host].journey.goal;
            journey.is_by_the_way = people_[mate.slot].place != people_[host].place;
        }
    }
}

float Departures::detour_m(const Leaver& host, const Leaver& mate) {
    const Person& person = people_[host.slot];
    const uint32_t theirs = people_[mate.slot].place;
    if (host.metres < 0 || person.journey.is_by_the_way) {
        return far_away;
    }
    if (person.place == theirs) {
        return 0;
    }
    const float most_m = mate.metres * tuning_.longest_detour_share + tuning_.longest_detour_m;
    const Position& between = places_.position_of(person.place);
    const Position& end = places_.position_of(theirs);
    if (between.zone != end.zone ||
        host.metres + distance(between.at, end.at) - mate.metres > most_m) {
        return far_away;
    }
    const float onwards_m = router_.metres_between(person.place, theirs);
    const float more_m = host.metres + onwards_m - mate.metres;
    // Nobody goes further out of their way than they would have company for.
    return onwards_m >= 0 && more_m <= std::min(most_m, host.metres) ? more_m : far_away;
}

bool Departures::is_welcome(uint32_t slot, uint32_t host) const {
    const auto gets_on = [&](uint32_t member) {
        return opinions_.of(slot, member) >= 0 && opinions_.of(member, slot) >= 0;
    };
    const uint32_t party = people_[host].membership.group;
    if (party == no_index) {
        return gets_on(host);
    }
    return groups_[party].kind == RoleKind::party &&
           static_cast<float>(groups_[party].size()) <
               content_.rules.tuning.traffic.largest_party &&
           std::all_of(groups_[party].members.begin(), groups_[party].members.end(), gets_on);
}

} // namespace thorp
