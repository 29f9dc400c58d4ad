#pragma once

#include "sim/content/content.hpp"
#include "sim/life/control/plans.hpp"
#include "sim/life/growth/housing.hpp"
#include "sim/life/population/population.hpp"
#include "sim/life/rules/relatives.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/opinions.hpp"
#include "sim/life/store/people.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// Sees that no minor lives alone, and that each orphan has a foster parent.
class Fostering {
public:
    Fostering(const Content& content, const Places& places, const People& people,
              const Announcer& announcer, const Circumstances& circumstances, Opinions& opinions,
              const Relatives& relatives, Population& population, Plans& plans, Housing& housing)
        : content_(content), places_(places), people_(people), announcer_(announcer),
          circumstances_(circumstances), opinions_(opinions), relatives_(relatives),
          population_(population), plans_(plans), housing_(housing) {}

    /// Sees to those whose household has just lost someone grown.
    void step();
    [[nodiscard]] bool is_quiet() const { return !population_.has_left_behind(); }
    /// For someone about to choose. It tries again for those whom nobody could take in.
    void review(uint32_t slot);

private:
    void see_to(uint32_t child);
    [[nodiscard]] bool has_grown_housemate(uint32_t child) const;
    /// Whether one of the two can come to live with the other.
    [[nodiscard]] bool can_house(uint32_t carer, uint32_t child) const;
    [[nodiscard]] bool can_foster(uint32_t carer, uint32_t child) const;

    // Each gives `no_index` if there is nobody.
    [[nodiscard]] uint32_t find_relative(uint32_t child) const;
    [[nodiscard]] uint32_t find_at(uint32_t home, uint32_t child) const;
    [[nodiscard]] uint32_t find_stranger(uint32_t child) const;

    void bring_together(uint32_t child, uint32_t carer);
    void take_in(uint32_t child, uint32_t carer);

    const Content& content_;
    const Places& places_;
    const People& people_;
    const Announcer& announcer_;
    const Circumstances& circumstances_;
    Opinions& opinions_;
    const Relatives& relatives_;
    Population& population_;
    Plans& plans_;
    Housing& housing_;
};

} // namespace thorp
