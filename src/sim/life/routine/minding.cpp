#include "sim/life/routine/minding.hpp"

namespace thorp {

bool Minding::can_mind(uint32_t slot) const {
    return !people_[slot].needs_minding &&
           people_.years_of(slot) >= content_.rules.tuning.upbringing.minding_years;
}

Housemates Minding::wards_of(uint32_t slot, uint32_t place) const {
    Housemates wards;
    for (const uint32_t other : population_.residents_of(people_[slot].home)) {
        if (people_[other].needs_minding && people_[other].place == place &&
            !people_[other].is_held()) {
            wards.push_back(other);
        }
    }
    return wards;
}

Charge Minding::look_round(uint32_t slot, uint32_t place) const {
    const Person& person = people_[slot];
    bool has_another_minder = false;
    bool has_wards = false;
    bool all_can_walk = true;
    population_.residents().for_each(person.home, [&](uint32_t other) {
        const Person& them = people_[other];
        if (other == slot || them.place != place) {
            return;
        }
        has_another_minder = has_another_minder || (them.present_at == place && can_mind(other));
        if (them.needs_minding) {
            has_wards = true;
            all_can_walk = all_can_walk && people_.stage_of(other).goes_out &&
                           people_.is_awake(other) && !is_confined(content_.rules, them);
        }
    });
    if (person.needs_minding) {
        return has_another_minder && place != person.home ? Charge::minded : Charge::none;
    }
    if (!has_wards || has_another_minder || !can_mind(slot)) {
        return Charge::none;
    }
    return all_can_walk ? Charge::minding_walkers : Charge::minding;
}

} // namespace thorp
