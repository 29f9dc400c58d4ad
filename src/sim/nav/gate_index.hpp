// Hub labels over the gates of one zone, as it was baked. The graph is hopeful: every link is open
// both ways, no street is crowded, and other zones are crossed in a straight line. So no way costs
// less than the index says, and one of its ways that can really be walked is the cheapest.
#pragma once

#include "sim/nav/hub_labels.hpp"
#include "sim/nav/terrain.hpp"

namespace thorp {

class GateIndex {
public:
    /// A gate as one chunk sees it. It shares its label with its twin in the chunk beyond.
    struct Slot {
        HubLabels::Label label;
        uint32_t twin = no_index; ///< None if it leads out of the zone.
        uint32_t square = 0;
    };

    /// A chunk, counted from the zone's first.
    struct Square {
        uint64_t digest = 0; ///< Of the summary that was indexed.
        uint32_t first_slot = 0;
        uint32_t slot_count = 0;
        uint32_t first_step = 0;
    };

    /// Null if the zone is too small to gain by one, or if it would take more than the zone's share
    /// of `level_bytes`.
    [[nodiscard]] static Shared<GateIndex> build(const Terrain& terrain, uint32_t zone,
                                                 double level_bytes);

    /// A cost as labels count it: in whole units of 2 mm, which add exactly up to 32 km.
    [[nodiscard]] static float units_of(float cost) {
        constexpr float units_per_cost = 512;
        constexpr float has_no_fraction = 0x1p23F;
        return (cost * units_per_cost + has_no_fraction) - has_no_fraction;
    }
    /// Half of a link's cost is counted on each side of it.
    [[nodiscard]] static float units_to_middle(const Fixtures& fixtures, const Gate& gate) {
        return gate.is_link() ? units_of(fixtures.links[gate.link.link()].cost / 2) : 0;
    }

    /// The next slot of the same chunk on the cheapest way to a hub, or `no_index`.
    [[nodiscard]] uint32_t step_towards(uint32_t hub, uint32_t slot) const;

    [[nodiscard]] size_t bytes() const;

    Dissection dissection;
    HubLabels labels{};
    Vector<Square> squares{};
    Vector<Slot> slots{};
    Vector<float> steps{}; ///< For each square, the units from every slot to every slot.
};

} // namespace thorp
