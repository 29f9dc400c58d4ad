// The coarse half of finding a route: A* over the gates of the chunks' summaries.
#pragma once

#include "sim/nav/terrain.hpp"

namespace thorp {

/// A walk inside one chunk, and the gate by which it leaves.
struct Hop {
    Footing from;
    Footing to;
    Stride stride;
    const Gate* exit = nullptr; ///< Null for the last.
    uint32_t entrance =
        no_index; ///< The number of the gate at which it begins; none for the first.
};

/// Says who may pass a lock. Several searches may ask at once.
class Doorkeeper {
public:
    Doorkeeper() = default;
    virtual ~Doorkeeper() = default;
    Doorkeeper(const Doorkeeper&) = delete;
    Doorkeeper& operator=(const Doorkeeper&) = delete;

    [[nodiscard]] virtual bool admits(uint32_t person, std::span<const String> locked_to) const = 0;
};

struct Traveller {
    const Doorkeeper* keeper = nullptr; ///< Without one, no lock opens.
    uint32_t person = 0;
    float clearance_m = 0; ///< By which their radius is more than the usual one.
};

struct SearchCost {
    uint32_t work = 0; ///< Steps, for budgets.
    bool is_fleeting =
        false;      ///< It met a lock, say, so the result may not hold for the next who asks.
    Box searched{}; ///< No change to the ground outside it, in any zone, changes a way that was
                    ///< found.
};

/// False for a link that leads only the other way, or is locked to this traveller.
[[nodiscard]] inline bool may_leave_by(const Gate& gate, const Fixtures& fixtures,
                                       Traveller traveller, SearchCost& cost) {
    if (!gate.is_link()) {
        return true;
    }
    const Link& link = fixtures.links[gate.link.link()];
    if (link.one_way && gate.link.end() == 1) {
        return false;
    }
    cost.is_fleeting = cost.is_fleeting || link.locked_to != nullptr;
    return link.locked_to == nullptr ||
           (traveller.keeper != nullptr &&
            traveller.keeper->admits(traveller.person, *link.locked_to));
}

/// The cheapest hops between two anchors of one island; none if there is no way. Valid until this
/// thread's next search. Adds the steps that it took to `cost`. They are sure to be the cheapest if
/// the estimate `cost_per_metre` is the least that there is, and there is neither a `guide` nor an
/// index of the zone. Those save most of the steps, and the way may be up to a fifth dearer, though
/// seldom more than a few per cent.
[[nodiscard]] std::span<const Hop> search_gates(const Terrain& terrain, const Anchor& from,
                                                const Anchor& to, Traveller traveller,
                                                float cost_per_metre, SearchCost& cost,
                                                const DistanceTable* guide = nullptr);

} // namespace thorp
