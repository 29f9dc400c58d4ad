#pragma once

#include "sim/life/population/population.hpp"
#include "sim/life/store/people.hpp"

namespace thorp {

/// Keeps small children with someone of their household. Nobody is named their carer: whoever is
/// the last with them cannot leave them.
class Minding {
public:
    Minding(const Content& content, const People& people, const Population& population)
        : content_(content), people_(people), population_(population) {}

    /// For someone who is about to leave `place`.
    [[nodiscard]] Charge charge_of(uint32_t slot, uint32_t place) const {
        const Person& person = people_[slot];
        const bool is_free = place == no_index || person.cast != no_index || person.is_held() ||
                             !population_.has_small_children(person.home);
        return is_free ? Charge::none : look_round(slot, place);
    }
    /// The small children of their household who are at that place, in order of slot.
    [[nodiscard]] Housemates wards_of(uint32_t slot, uint32_t place) const;

private:
    [[nodiscard]] Charge look_round(uint32_t slot, uint32_t place) const;
    [[nodiscard]] bool can_mind(uint32_t slot) const;

    const Content& content_;
    const People& people_;
    const Population& population_;
};

} // namespace thorp
