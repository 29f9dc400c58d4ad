#include "sim/nav/costs_to_goal.hpp"

#include "base/thread_local.hpp"

namespace thorp {
namespace {

const ThreadLocal<Vector<float>> costs_from_hubs;

} // namespace

CostsToGoal::CostsToGoal(const Terrain& terrain, const GateIndex& index, const Anchor& goal)
    : terrain_(terrain), index_(index), zone_(goal.footing.position.zone),
      goal_cell_(terrain.mesh.grid.cell_of(goal.chunk)), from_hubs_(*costs_from_hubs) {

    const float rate = terrain.mesh.chunks[goal.chunk]->least_cost;
    from_hubs_.assign(HubLabels::padded(square_of(goal.chunk).hub_count), far_away);
    const GateIndex::Square& square =
        index.squares[goal.chunk - terrain.mesh.grid.first_chunk_of(zone_)];
    for (uint32_t slot = square.first_slot; slot < square.end_slot; ++slot) {
        if (!is_walled_off(goal, slot)) {
            const float metres = distance(index.positions[slot].at, goal.footing.position.at);
            index.labels.lower(from_hubs_, index.slots[slot].label,
                               GateIndex::units_of(metres * rate));
        }
    }
}

bool CostsToGoal::is_walled_off(const Anchor& goal, uint32_t slot) const {
    const Vector<Gate>& gates = terrain_.summaries[goal.chunk]->gates;
    return std::ranges::any_of(gates, [&](const Gate& gate) {
        return gate.region != goal.region && gate.footing.position == index_.positions[slot];
    });
}

CostsToGoal::Square CostsToGoal::square_of(uint32_t chunk) const {
    const ChunkGrid& grid = terrain_.mesh.grid;
    if (grid.zone_of(chunk) != zone_) {
        return {};
    }
    const GateIndex::Square& square = index_.squares[chunk - grid.first_chunk_of(zone_)];
    const uint32_t hub_count = index_.dissection.shared_depth(grid.cell_of(chunk), goal_cell_);
    for (uint32_t slot = square.first_slot; slot < square.end_slot; ++slot) {
        index_.labels.prefetch_costs(index_.slots[slot].label, hub_count);
    }
    return {&square, hub_count, terrain_.summaries[chunk]->digest == square.digest};
}

uint32_t CostsToGoal::slot_at(const GateIndex::Square& square, const Gate& gate) const {
    for (uint32_t slot = square.first_slot; slot < square.end_slot; ++slot) {
        if (index_.positions[slot] == gate.footing.position) {
            return slot;
        }
    }
    return no_index;
}

float CostsToGoal::beyond(const Square& square, uint32_t number, const Gate& gate) const {
    if (square.square == nullptr) {
        return far_away;
    }
    const uint32_t slot =
        square.is_as_indexed ? square.square->first_slot + number : slot_at(*square.square, gate);
    if (slot == no_index) {
        return far_away;
    }
    const float units =
        index_.labels.least_sum(index_.slots[slot].label, from_hubs_, square.hub_count);
    return units < far_away
               ? std::max(0.0F, units - GateIndex::units_to_middle(*terrain_.fixtures, gate)) /
                     GateIndex::units_per_cost
               : far_away;
}

} // namespace thorp
