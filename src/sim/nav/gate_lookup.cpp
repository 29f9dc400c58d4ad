#include "sim/nav/gate_lookup.hpp"

#include "base/prefetch.hpp"
#include "base/thread_local.hpp"
#include "sim/nav/gate_index.hpp"

namespace thorp {
namespace {

/// Labels that are dearer than this have been rounded, and cannot be retraced.
constexpr float most_exact_units = 0x1p24F;
/// A way through chunks that have changed will do if it costs no more than this times the hope.
constexpr float most_mended_share = 1.015F;
/// An obstacle on a chunk's border moves the gates there, by no more than this.
constexpr float furthest_gate_shift_m = 4;

/// From one end of the route to a gate of its chunk.
struct Approach {
    uint32_t slot = 0;
    uint32_t gate = 0; ///< Its number in the chunk as that is now.
    float units = 0;   ///< By the straight line, until it has been measured.
    Stride stride{};
    bool is_measured = false;
};

struct RouteEnd {
    const Anchor* anchor = nullptr;
    float dearness = 1;
    Vector<Approach> approaches;
    Vector<float> to_hubs;
    Approach* best = nullptr;
    Vector<GateIndex::Crossing> climb; ///< From the best approach to the hub.
};

struct LookupScratch {
    std::array<RouteEnd, 2> ends;
    Vector<Hop> hops;
};

const ThreadLocal<LookupScratch> lookup_scratch;

class GateLookup {
public:
    GateLookup(const Terrain& terrain, const GateIndex& index, uint32_t zone, Traveller traveller,
               SearchCost& cost)
        : terrain_(terrain), index_(index), first_chunk_(terrain.mesh.grid.first_chunk_of(zone)),
          traveller_(traveller), cost_(cost), scratch_(*lookup_scratch), start_(scratch_.ends[0]),
          goal_(scratch_.ends[1]) {}

    std::span<const Hop> run(const Anchor& from, const Anchor& to) {

        hub_count_ = index_.dissection.shared_depth(terrain_.mesh.grid.cell_of(from.chunk),
                                                    terrain_.mesh.grid.cell_of(to.chunk));
        if (!guess_approaches(start_, from, terrain_.dearness_of(from.chunk)) ||
            !guess_approaches(goal_, to, 1)) {
            return {};
        }
        reach_hubs(start_);
        reach_hubs(goal_);
        const uint32_t hub = settle_on_hub();
        const bool holds =
            hub != no_index && climb_to(hub) && make_hops() &&
            (!is_mended_ || is_as_cheap_as(start_.to_hubs[hub] + goal_.to_hubs[hub]));
        return holds ? scratch_.hops : std::span<const Hop>();
    }

private:
    [[nodiscard]] bool is_as_indexed(uint32_t chunk) const {
        const ChunkSummary* summary = terrain_.summaries[chunk].get();
        return summary != nullptr && summary->digest == index_.squares[chunk - first_chunk_].digest;
    }
    [[nodiscard]] uint32_t chunk_of(uint32_t slot) const {
        return first_chunk_ + index_.slots[slot].square;
    }
    [[nodiscard]] uint32_t gate_number_of(uint32_t slot) const {
        return slot - index_.squares[index_.slots[slot].square].first_slot;
    }
    [[nodiscard]] const Gate& gate_of(const RouteEnd& end, const Approach& approach) const {
        return terrain_.summaries[end.anchor->chunk]->gates[approach.gate];
    }

    /// How far a gate of a chunk that has changed lies from a slot, if it could stand for that.
    [[nodiscard]] float shift_m(const Gate& gate, uint32_t slot) const {
        const uint32_t twin = index_.slots[slot].twin;
        const Position& was = index_.positions[slot];
        const Position& is = gate.footing.position;
        const float metres = distance(was.at, is.at) + std::abs(was.z - is.z);
        const bool leads_alike = twin == no_index || chunk_of(twin) == gate.beyond;
        return leads_alike && metres <= (gate.is_link() ? 0 : furthest_gate_shift_m) ? metres
                                                                                     : far_away;
    }

    /// In a chunk that has changed. `no_index` if the gate is new.
    [[nodiscard]] uint32_t slot_for(const Gate& gate, uint32_t chunk) const {
        const GateIndex::Square& square = index_.squares[chunk - first_chunk_];
        std::pair nearest{far_away, 0U};
        for (uint32_t slot = square.first_slot; slot < square.end_slot; ++slot) {
            nearest = std::min(nearest, {shift_m(gate, slot), slot});
        }
        return nearest.first < far_away ? nearest.second : no_index;
    }

    /// Likewise the other way, of those that can be walked to from `entrance`.
    [[nodiscard]] uint32_t gate_for(uint32_t slot, const ChunkSummary& summary,
                                    uint32_t entrance) const {
        std::pair nearest{far_away, 0U};
        for (uint32_t gate = 0; gate < summary.gates.size(); ++gate) {
            if (summary.stride(entrance, gate).is_possible()) {
                nearest = std::min(nearest, {shift_m(summary.gates[gate], slot), gate});
            }
        }
        return nearest.first < far_away ? nearest.second : no_index;
    }
    [[nodiscard]] float units_to(const Gate& gate, float cost) const {
        return GateIndex::units_of(cost) + GateIndex::units_to_middle(*terrain_.fixtures, gate);
    }

    /// False if the end's chunk has a way out that the index does not know.
    bool guess_approaches(RouteEnd& end, const Anchor& anchor, float dearness) {
        end.anchor = &anchor;
        end.dearness = dearness;
        end.approaches.clear();
        const float rate = terrain_.mesh.chunks[anchor.chunk]->least_cost;
        const uint32_t first_slot = index_.squares[anchor.chunk - first_chunk_].first_slot;
        const bool has_changed = !is_as_indexed(anchor.chunk);
        const Vector<Gate>& gates = terrain_.summaries[anchor.chunk]->gates;
        is_mended_ = is_mended_ || has_changed;
        for (uint32_t number = 0; number < gates.size(); ++number) {
            if (const Gate& gate = gates[number]; gate.region == anchor.region) {
                const uint32_t slot =
                    has_changed ? slot_for(gate, anchor.chunk) : first_slot + number;
                if (slot == no_index) {
                    return false;
                }
                const float metres = distance(anchor.footing.position.at, gate.footing.position.at);
                end.approaches.push_back({slot, number, units_to(gate, metres * rate * dearness)});
                index_.labels.prefetch_costs(index_.slots[slot].label, hub_count_);
            }
        }
        return true;
    }

    void reach_hubs(RouteEnd& end) {
        ++cost_.work;
        end.to_hubs.assign(HubLabels::padded(hub_count_), far_away);
        for (const Approach& approach : end.approaches) {
            index_.labels.lower(end.to_hubs, index_.slots[approach.slot].label, approach.units);
        }
        std::fill(end.to_hubs.begin() + hub_count_, end.to_hubs.end(), far_away);
    }

    /// Measures only those approaches that look best, until the best is as good as it looked.
    uint32_t settle_on_hub() {
        while (true) {
            const uint32_t hub = HubLabels::best_hub(start_.to_hubs, goal_.to_hubs);
            if (hub == no_index || start_.to_hubs[hub] + goal_.to_hubs[hub] >= most_exact_units) {
                return no_index;
            }
            const bool start_holds = confirm_approach(start_, hub);
            if (confirm_approach(goal_, hub) && start_holds) {
                return hub;
            }
        }
    }

    bool confirm_approach(RouteEnd& end, uint32_t hub) {
        const auto units_by = [&](const Approach& approach) {
            return approach.units + index_.labels.cost_to(index_.slots[approach.slot].label, hub);
        };
        end.best = &*std::min_element(
            end.approaches.begin(), end.approaches.end(),
            [&](const Approach& a, const Approach& b) { return units_by(a) < units_by(b); });
        Approach& best = *end.best;
        if (std::exchange(best.is_measured, true)) {
            return true;
        }
        const Gate& gate = gate_of(end, best);
        best.stride =
            stride_within_chunk(terrain_.mesh, end.anchor->footing, gate.footing, cost_.work);
        const float units = units_to(gate, best.stride.cost * end.dearness);
        if (units <= best.units) {
            return true;
        }
        best.units = units;
        reach_hubs(end);
        return false;
    }

    /// Both ends climb in turn, so that the processor waits for two signs at once.
    bool climb_to(uint32_t hub) {
        index_.labels.prefetch_signs(index_.slots[start_.best->slot].label,
                                     index_.slots[goal_.best->slot].label, hub);
        start_.climb.clear();
        goal_.climb.clear();
        for (bool is_climbing = true; std::exchange(is_climbing, false);) {
            for (RouteEnd& end : scratch_.ends) {
                const uint32_t slot = end.climb.empty() ? end.best->slot : end.climb.back().to;
                if (index_.slots[slot].label.depth == hub) {
                    continue;
                }
                const std::optional<GateIndex::Crossing> next = index_.crossing_towards(hub, slot);
                if (!next) {
                    return false;
                }
                end.climb.push_back(*next);
                prefetch(&index_.slots[next->from]);
                prefetch_summary(chunk_of(next->to));
                is_climbing = true;
            }
        }
        for (size_t index = goal_.climb.size(); index-- > 0;) {
            start_.climb.push_back({goal_.climb[index].to, goal_.climb[index].from});
        }
        return true;
    }

    void prefetch_summary(uint32_t chunk) const {
        if (const ChunkSummary* summary = terrain_.summaries[chunk].get()) {
            prefetch(&summary->digest);
            prefetch(&summary->ways);
        }
    }

    /// Nearly all of a look-up's time is spent waiting for memory, unless it is all asked for at
    /// once.
    void prefetch_gates(GateIndex::Crossing crossing) const {
        if (const uint32_t chunk = chunk_of(crossing.from); is_as_indexed(chunk)) {
            const ChunkSummary& summary = *terrain_.summaries[chunk];
            const uint32_t entrance = gate_number_of(crossing.from);
            const uint32_t exit = gate_number_of(crossing.to);
            prefetch(&summary.gates[entrance]);
            prefetch(&summary.gates[exit]);
            prefetch(&summary.gates[exit].side);
            prefetch(&summary.stride(entrance, exit));
            prefetch(summary.ways.data());
        }
    }

    bool make_hops() {
        for (const GateIndex::Crossing crossing : start_.climb) {
            prefetch_gates(crossing);
        }
        cost_.work += count_of(start_.climb) / 2;
        left_by_ = start_.best->slot;
        const Gate& first = gate_of(start_, *start_.best);
        scratch_.hops.assign(1,
                             {start_.anchor->footing, first.footing, start_.best->stride, &first});
        for (const auto [from, to] : start_.climb) {
            if (!pass_to(from) || !cross(from, to)) {
                return false;
            }
        }
        return pass_to(goal_.best->slot) && add_last_hop();
    }

    bool add_last_hop() {
        const Anchor& goal = *goal_.anchor;
        const ChunkSummary& summary = *terrain_.summaries[goal.chunk];
        const uint32_t entrance = entrance_to(goal.chunk);
        if (entrance == no_index) {
            return false;
        }
        const Footing& gate = summary.gates[entrance].footing;
        const Stride stride =
            entrance == goal_.best->gate
                ? goal_.best->stride
                : stride_within_chunk(terrain_.mesh, goal.footing, gate, cost_.work);
        scratch_.hops.push_back({gate, goal.footing, stride});
        return stride.is_possible();
    }

    /// The gate that the last hop leads to, or `no_index` if that is not in this chunk or is
    /// covered.
    [[nodiscard]] uint32_t entrance_to(uint32_t chunk) const {
        const Gate& by = *scratch_.hops.back().exit;
        return by.beyond == chunk ? terrain_.summaries[chunk]->arrival_from(by) : no_index;
    }

    [[nodiscard]] bool is_as_cheap_as(float hoped_units) const {
        float cost = scratch_.hops[0].stride.cost * (start_.dearness - 1);
        for (const Hop& hop : scratch_.hops) {
            const bool takes_link = hop.exit != nullptr && hop.exit->is_link();
            cost += hop.stride.cost +
                    (takes_link ? terrain_.fixtures->links[hop.exit->link.link()].cost : 0);
        }
        return cost * GateIndex::units_per_cost <= hoped_units * most_mended_share;
    }

    /// Goes through the gate that the last hop came to, and back if `slot` is on this side of it.
    bool pass_to(uint32_t slot) {
        const uint32_t twin = index_.slots[left_by_].twin;
        const auto may_pass = [&] {
            return may_leave_by(*scratch_.hops.back().exit, *terrain_.fixtures, traveller_, cost_);
        };
        return twin != no_index && may_pass() &&
               (slot == twin || (cross(twin, twin) && may_pass()));
    }

    bool cross(uint32_t from, uint32_t to) {
        const uint32_t chunk = chunk_of(from);
        const bool has_changed = !is_as_indexed(chunk);
        if (has_changed || terrain_.is_crowded(chunk)) {
            // Were this chunk to change back, the route would too.
            cost_.searched.include(terrain_.mesh.grid.bounds(chunk).centre());
            if (terrain_.summaries[chunk] == nullptr || terrain_.is_crowded(chunk)) {
                return false;
            }
            is_mended_ = true;
        }
        const ChunkSummary& summary = *terrain_.summaries[chunk];
        const uint32_t entrance = is_mended_ ? entrance_to(chunk) : gate_number_of(from);
        if (entrance == no_index) {
            return false;
        }
        const uint32_t exit = has_changed ? gate_for(to, summary, entrance) : gate_number_of(to);
        if (exit == no_index || !summary.stride(entrance, exit).is_possible()) {
            return false;
        }
        const Gate& gate = summary.gates[exit];
        Hop& hop = scratch_.hops.emplace_back();
        hop.from = summary.gates[entrance].footing;
        hop.to = gate.footing;
        hop.stride = summary.stride(entrance, exit);
        hop.exit = &gate;
        hop.entrance = entrance;
        cost_.searched.include(gate.footing.position.at);
        left_by_ = to;
        return true;
    }

    const Terrain& terrain_;
    const GateIndex& index_;
    uint32_t first_chunk_;
    Traveller traveller_;
    SearchCost& cost_;
    LookupScratch& scratch_;
    RouteEnd& start_;
    RouteEnd& goal_;
    uint32_t hub_count_ = 0;
    bool is_mended_ = false;      // A chunk on the way has changed since it was indexed.
    uint32_t left_by_ = no_index; // The slot at which the last hop ends.
};

} // namespace

std::span<const Hop> look_up_gates(const Terrain& terrain, const Anchor& from, const Anchor& to,
                                   Traveller traveller, SearchCost& cost) {
    const uint32_t zone = from.footing.position.zone;
    const GateIndex* index = terrain.indexes[zone].get();
    if (index == nullptr || to.footing.position.zone != zone || from.chunk == to.chunk) {
        return {};
    }
    return GateLookup(terrain, *index, zone, traveller, cost).run(from, to);
}

} // namespace thorp
