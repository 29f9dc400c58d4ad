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
        /// Of the earlier twin's chunk and the later's, so that a sign can be followed from here
        /// alone.
        std::array<uint32_t, 2> first_slots{};
    };

    /// A chunk, counted from the zone's first.
    struct Square {
        uint64_t digest = 0; ///< Of the summary that was indexed.
        uint32_t first_slot = 0;
        uint32_t end_slot = 0;
    };

    static constexpr float units_per_cost = 512;

    struct Built {
        Shared<GateIndex> index; ///< Null if the zone is too small to gain by one, or too large.
        double level_bytes_needed =
            0; ///< Above 0 if it is too large for its share of `level_bytes`.
    };
    [[nodiscard]] static Built build(const Terrain& terrain, uint32_t zone, double level_bytes);

    /// A cost as labels count it: in whole units of 2 mm, which add exactly up to 32 km.
    [[nodiscard]] static float units_of(float cost) {

        constexpr float has_no_fraction = 0x1p23F;
        return (cost * units_per_cost + has_no_fraction) - has_no_fraction;
    }
    /// Half of a link's cost is counted on each side of it.
    [[nodiscard]] static float units_to_middle(const Fixtures& fixtures, const Gate& gate) {
        return gate.is_link() ? units_of(fixtures.links[gate.link.link()].cost / 2) : 0;
    }

    /// A walk from one slot to another of the same chunk.
    struct Crossing {
        uint32_t from = 0;
        uint32_t to = 0;
    };

    /// A sign is twice the number of the next gate in its chunk, plus 1 if that is the chunk of the
    /// later twin.
    [[nodiscard]] static uint32_t sign_of(uint32_t gate, uint32_t slot, uint32_t twin) {
        return 2 * gate + (twin < slot ? 1 : 0);
    }

    /// How the cheapest way to a hub goes on from a slot or its twin. Empty if it leaves the zone.
    [[nodiscard]] std::optional<Crossing> crossing_towards(uint32_t hub, uint32_t slot) const {
        const uint32_t sign = labels.sign_for(slots[slot].label, hub);
        const uint32_t twin = slots[slot].twin;
        if (sign == HubLabels::no_sign) {
            return std::nullopt;
        }
        const uint32_t from = sign % 2 == sign_of(0, slot, twin) ? slot : twin;
        return Crossing{from, slots[slot].first_slots[sign % 2] + sign / 2};
    }

    [[nodiscard]] size_t bytes() const;

    Dissection dissection;
    HubLabels labels{};
    Vector<Square> squares{};
    Vector<Slot> slots{};
    Vector<Position> positions{}; ///< By slot, to know a gate again in a chunk that has changed.
};

} // namespace thorp
