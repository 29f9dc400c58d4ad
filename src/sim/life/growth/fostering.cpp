#include "sim/life/growth/fostering.hpp"

#include "sim/life/rules/relatives.hpp"

namespace thorp {
namespace {

/// In a town of more places, a stranger is sought among those listed next to the child's home.
constexpr uint32_t most_doors_tried = 4096;

} // namespace

void Fostering::step() {
    for (const PersonTag tag : population_.take_left_behind()) {
        const uint32_t child = people_.find(tag);
        if (child == no_index) {
            continue;
        }
        const Person& person = people_[child];
        const uint32_t home = person.home;
        see_to(child);
        if (person.home != home && home != no_index && person.place == home) {
            plans_.think_again(child, Occasion::place_changed);
        }
    }
}

void Fostering::review(uint32_t slot) {
    if (circumstances_.has_settled() || people_[slot].home == no_index) {
        see_to(slot);
    }
}

void Fostering::see_to(uint32_t child) {
    const Person& person = people_[child];
    if (people_.is_grown(child) || person.is_avatar || person.is_leaving() ||
        !circumstances_.runs(System::housing, person)) {
        return;
    }
    Vector<uint32_t> guardians = relatives_.guardians_of(child);
    std::erase_if(guardians, [&](uint32_t one) { return !people_.is_grown(one); });
    const auto shares_home = [&](uint32_t one) { return people_[one].home == person.home; };
    if (std::any_of(guardians.begin(), guardians.end(), shares_home) ||
        (!guardians.empty() && has_grown_housemate(child))) {
        return;
    }
    for (const uint32_t guardian : guardians) {
        if (can_house(guardian, child)) {
            bring_together(child, guardian);
            return;
        }
    }
    uint32_t carer = find_relative(child);
    carer = carer != no_index ? carer : find_at(person.home, child);
    carer = carer != no_index ? carer : find_stranger(child);
    if (carer != no_index) {
        take_in(child, carer);
    }
}

bool Fostering::has_grown_housemate(uint32_t child) const {
    const Housemates household = population_.residents_of(people_[child].home);
    return std::any_of(household.begin(), household.end(),
                       [&](uint32_t member) { return people_.is_grown(member); });
}

bool Fostering::can_house(uint32_t carer, uint32_t child) const {
    const Person& person = people_[carer];
    return !person.is_leaving() &&
           (person.home != no_index || (people_[child].home != no_index && !person.is_avatar &&
                                        housing_.may_move(housing_.family_of(carer))));
}

bool Fostering::can_foster(uint32_t carer, uint32_t child) const {
    return people_.is_grown(carer) && !people_[carer].is_avatar && can_house(carer, child);
}

/// One who shares their home, or else the nearest. Kin make room.
uint32_t Fostering::find_relative(uint32_t child) const {
    Vector<uint32_t> relatives = relatives_.relatives_of(child);
    std::erase_if(relatives, [&](uint32_t one) { return !can_foster(one, child); });
    const auto housemate = std::find_if(relatives.begin(), relatives.end(), [&](uint32_t one) {
        return people_[one].home == people_[child].home;
    });
    if (housemate != relatives.end()) {
        return *housemate;
    }
    return relatives.empty() ? no_index : relatives.front();
}

/// Someone of working age, if there is one.
uint32_t Fostering::find_at(uint32_t home, uint32_t child) const {
    uint32_t found = no_index;
    for (const uint32_t resident : population_.residents_of(home)) {
        if (can_foster(resident, child) &&
            circumstances_.runs(System::housing, people_[resident]) &&
            (found == no_index ||
             (people_.stage_of(resident).works && !people_.stage_of(found).works))) {
            found = resident;
        }
    }
    return found;
}

/// At the nearest home with beds for all who live with the child, who will follow as its kin.
/// Failing that, at the one that is short of the fewest.
uint32_t Fostering::find_stranger(uint32_t child) const {
    const Person& person = people_[child];
    const bool has_home = person.home != no_index;
    const uint32_t beds = has_home ? places_[person.home].residents : 1;
    const Position& from = has_home ? places_[person.home].position : person.position;
    const uint32_t count = places_.count();
    const uint32_t doors = std::min(count, most_doors_tried);
    const uint32_t middle =
        has_home ? person.home : people_.random_for(child, Purpose::household).below(count + 1);

    std::pair best{no_index, far_away};
    uint32_t carer = no_index;
    for (uint32_t door = 0; door < doors; ++door) {
        const uint32_t home = (middle + count - doors / 2 + door) % count;
        const Place& place = places_[home];
        if (place.residents == 0 || place.is_private) {
            continue;
        }
        const std::pair cost{beds - std::min(beds, population_.room_for(home, no_index)),
                             remoteness_m(from, place.position)};
        if (const uint32_t found = cost < best ? find_at(home, child) : no_index;
            found != no_index) {
            best = cost;
            carer = found;
        }
    }
    return carer;
}

void Fostering::bring_together(uint32_t child, uint32_t carer) {
    if (const uint32_t home = people_[carer].home; home != no_index) {
        housing_.move({&child, 1}, home);
    } else {
        housing_.move(housing_.family_of(carer), people_[child].home);
    }
}

void Fostering::take_in(uint32_t child, uint32_t carer) {
    const uint32_t tie = content_.rules.character.row(Bond::foster_parent);
    opinions_.set_tie(child, carer, tie, true);
    if (const uint32_t spouse = opinions_.tied_by(carer, Bond::spouse);
        spouse != no_index && people_[spouse].home == people_[carer].home &&
        can_foster(spouse, child)) {
        opinions_.set_tie(child, spouse, tie, true);
    }
    announcer_.announce(child, "taken_in", carer);
    bring_together(child, carer);
}

} // namespace thorp
