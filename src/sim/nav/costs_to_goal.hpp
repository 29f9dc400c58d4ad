#pragma once

#include "sim/nav/gate_index.hpp"
#include "sim/nav/terrain.hpp"

namespace thorp {

/// What a zone's index says is left from each gate to one goal. Obstacles, locks and tolls only add
/// to that, so a search that is steered by it strays only where they are in the way.
class CostsToGoal {
public:
    /// The gates of one chunk, as the index knows them.
    struct Square {
        const GateIndex::Square* square = nullptr; ///< Null in another zone.
        uint32_t hub_count = 0;                    ///< That it shares with the goal.
        bool is_as_indexed = false;
    };

    /// Only one may be in use on a thread.
    CostsToGoal(const Terrain& terrain, const GateIndex& index, const Anchor& goal);

    /// It also asks for the memory that `beyond` will read.
    [[nodiscard]] Square square_of(uint32_t chunk) const;
    /// From the far side of the gate of this number. `far_away` if the index does not know it.
    [[nodiscard]] float beyond(const Square& square, uint32_t number, const Gate& gate) const;

private:
    [[nodiscard]] uint32_t slot_at(const GateIndex::Square& square, const Gate& gate) const;
    [[nodiscard]] bool is_walled_off(const Anchor& goal, uint32_t slot) const;

    const Terrain& terrain_;
    const GateIndex& index_;
    uint32_t zone_;
    Point goal_cell_;
    Vector<float>& from_hubs_;
};

} // namespace thorp
