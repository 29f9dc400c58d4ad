#pragma once

#include "sim/life/control.hpp"
#include "sim/life/society/incidents.hpp"

namespace thorp {

/// What people do on learning of an incident. Most reactions are orders that they give themselves,
/// so the game's orders and holds come first, and end them.
class Reactions {
public:
    Reactions(const LifeParts& life, Orders& orders, Routine& routine, Control& control)
        : life_(life), orders_(orders), routine_(routine), control_(control) {}

    void react(uint32_t slot, const Incident& incident, uint32_t roles);

private:
    [[nodiscard]] bool applies(uint32_t slot, const Incident& incident,
                               const ReactionRule& rule) const;
    /// `no_index` if there is nobody to go to, or they would not inform on the culprit.
    [[nodiscard]] uint32_t find_guard(uint32_t slot, const Incident& incident) const;
    [[nodiscard]] Order order_for(uint32_t slot, const Incident& incident, const ReactionRule& rule,
                                  Random& random) const;
    void begin(uint32_t slot, const Incident& incident, const ReactionRule& rule, uint32_t guard,
               Random& random);

    LifeParts life_;
    Orders& orders_;
    Routine& routine_;
    Control& control_;
};

} // namespace thorp
