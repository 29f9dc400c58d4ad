#include "sim/nav/gate_search.hpp"

#include "base/prefetch.hpp"
#include "base/thread_local.hpp"
#include "sim/nav/costs_to_goal.hpp"
#include "sim/nav/open_list.hpp"

namespace thorp {
namespace {

/// With more doors than this into the goal's zone, steering by them costs more than it saves.
constexpr size_t max_doors_steered_by = 8;
/// A search that is steered by a table counts the way left as this much longer. It then
/// looks at far less where many ways are nearly alike.
constexpr float guided_haste = 1.05F;
/// Likewise with an index. Ways come out 0.5% longer than with 1.05, on average.
constexpr float indexed_haste = 1.2F;
/// In the frontier, this marks the walk from the start to a gate, which is measured only if it
/// comes up.
constexpr uint32_t approach_bit = 1U << 31U;

/// Having just left a chunk by one of its gates.
struct Visit {
    float cost = far_away;
    float cost_left = -1; ///< An estimate, once one is needed.
    uint32_t parent = no_index;
    uint32_t entrance = no_index; ///< The gate by which the parent led into the chunk.
    uint32_t chunk = 0;
    uint32_t exit = 0;
    bool closed = false;
};

/// A chunk that the search has come into.
struct Stay {
    uint32_t chunk = 0;
    uint32_t first_visit = 0;
    CostsToGoal::Square square;
};

struct Scratch {
    Vector<uint32_t> stay_in; // By chunk; `no_index` unless this search has come into it.
    Vector<Stay> stays;
    Vector<Visit> visits;
    OpenList frontier;
    Vector<Stride> from_start;
    Vector<Hop> hops;
};

const ThreadLocal<Scratch> gate_scratch;

class GateSearch {
public:
    GateSearch(const Terrain& terrain, const Anchor& from, const Anchor& to, Traveller traveller,
               float cost_per_metre, SearchCost& cost, const DistanceTable* guide)
        : terrain_(terrain), fixtures_(*terrain.fixtures), from_(from), to_(to),
          traveller_(traveller), cost_per_metre_(cost_per_metre), cost_(cost),
          scratch_(*gate_scratch), guide_(guide), goal_mark_(waymark_in(to.chunk, to.region)) {
        for (const Stay& stay : scratch_.stays) {
            scratch_.stay_in[stay.chunk] = no_index;
        }
        scratch_.stays.clear();
        scratch_.visits.clear();
        scratch_.stay_in.resize(std::max(scratch_.stay_in.size(), terrain.summaries.size()),
                                no_index);
        scratch_.frontier.clear();
        scratch_.hops.clear();
        if (const GateIndex* index = terrain.indexes[to.footing.position.zone].get();
            index != nullptr && from.footing.position.zone == to.footing.position.zone) {
            hopes_.emplace(terrain, *index, to);
        }
    }

    std::span<const Hop> run() {
        if (from_.chunk == to_.chunk) {
            last_stride_ = stride_between(from_, to_.footing, to_.region);
            best_cost_ = last_stride_.cost;
        }
        guess_approaches();
        while (!scratch_.frontier.empty()) {
            const OpenList::Entry entry = scratch_.frontier.pop();
            if (entry.estimate >= best_cost_) {
                break;
            }
            (entry.node & approach_bit) != 0 ? approach(entry.node - approach_bit)
                                             : expand(entry.node);
        }
        if (last_stride_.is_possible()) {
            retrace();
        }
        return scratch_.hops;
    }

private:
    /// A way as far as the near side of a gate.
    struct Step {
        float cost = 0;
        float least_left = 0;
        uint32_t parent = no_index;
        uint32_t entrance = no_index;
    };

    [[nodiscard]] const ChunkSummary& summary(uint32_t chunk) const {
        return *terrain_.summaries[chunk];
    }

    [[nodiscard]] Stride stride_between(const Anchor& anchor, const Footing& other,
                                        uint32_t region) const {
        if (anchor.region != region) {
            return {};
        }
        if (anchor.footing.polygon) {
            return stride_within_chunk(terrain_.mesh, anchor.footing, other, cost_.work);
        }
        const float metres = distance(anchor.footing.position.at, other.position.at);
        return {metres, metres};
    }

    [[nodiscard]] Waymark waymark_in(uint32_t chunk, uint32_t region) const {
        return guide_ != nullptr && guide_->has_measured(chunk, summary(chunk).digest)
                   ? guide_->waymark_of(chunk, region)
                   : Waymark{};
    }

    [[nodiscard]] float estimate_from(const Position& position) const {
        const Position& goal = to_.footing.position;
        if (position.zone == goal.zone) {
            return distance(position.at, goal.at) * cost_per_metre_;
        }
        float least = far_away;
        if (const Vector<LinkEnd>& doors = fixtures_.doors_into[goal.zone];
            doors.size() <= max_doors_steered_by) {
            for (const LinkEnd inside : doors) {
                if (const Position& outside = fixtures_.position_of(inside.other());
                    outside.zone == position.zone) {
                    least =
                        std::min(least, distance(position.at, outside.at) +
                                            distance(fixtures_.position_of(inside).at, goal.at));
                }
            }
        }
        return least < far_away ? least * fixtures_.least_cost : 0;
    }

    /// `at_least` is what the way so far implies, for a gate that is newer than the index.
    [[nodiscard]] float cost_left_beyond(const Stay& stay, uint32_t exit, float at_least) const {
        const Gate& gate = summary(stay.chunk).gates[exit];
        if (const float hope = hopes_ ? hopes_->beyond(stay.square, exit, gate) : far_away;
            hope < far_away) {
            return hope * indexed_haste;
        }
        const float straight = estimate_from(
            gate.is_link() ? fixtures_.position_of(gate.link.other()) : gate.footing.position);
        if (hopes_) {
            return std::max(straight, at_least);
        }
        if (!goal_mark_.is_known() || gate.is_link()) {
            return straight;
        }
        const float excess_m = guide_->excess_m(waymark_in(stay.chunk, gate.region), goal_mark_);
        return straight * guided_haste + std::max(excess_m, 0.0F) * cost_per_metre_;
    }

    /// Valid until the next.
    const Stay& come_into(uint32_t chunk) {
        uint32_t& row = scratch_.stay_in[chunk];
        if (row == no_index) {
            const uint32_t first_visit = count_of(scratch_.visits);
            scratch_.visits.resize(first_visit + summary(chunk).gates.size());
            scratch_.stays.push_back(
                {chunk, first_visit, hopes_ ? hopes_->square_of(chunk) : CostsToGoal::Square{}});
            row = count_of(scratch_.stays) - 1;
        }
        return scratch_.stays[row];
    }

    void guess_approaches() {
        start_ = come_into(from_.chunk);
        const Vector<Gate>& gates = summary(from_.chunk).gates;
        scratch_.from_start.assign(gates.size(), {});
        for (uint32_t exit = 0; exit < gates.size(); ++exit) {
            if (gates[exit].region == from_.region) {
                const float metres =
                    distance(from_.footing.position.at, gates[exit].footing.position.at);
                const float left = scratch_.visits[start_.first_visit + exit].cost_left =
                    cost_left_beyond(start_, exit, 0);
                scratch_.frontier.push(metres * fixtures_.least_cost + left, exit + approach_bit);
            }
        }
    }

    void approach(uint32_t exit) {
        const Gate& gate = summary(from_.chunk).gates[exit];
        const Stride stride = scratch_.from_start[exit] =
            stride_between(from_, gate.footing, gate.region);
        leave(start_, exit, {stride.cost * terrain_.dearness_of(from_.chunk), 0});
    }

    void expand(uint32_t index) {
        const Visit visit = scratch_.visits[index];
        const Gate& by = summary(visit.chunk).gates[visit.exit];
        const ChunkSummary* beyond = terrain_.summaries[by.beyond].get();
        if (std::exchange(scratch_.visits[index].closed, true) || beyond == nullptr) {
            return;
        }
        ++cost_.work;
        cost_.searched.include(by.is_link() ? fixtures_.position_of(by.link.other()).at
                                            : by.footing.position.at);
        const uint32_t entrance = beyond->arrival_from(by);
        if (entrance == no_index) {
            return;
        }
        const Stride* strides = &beyond->stride(entrance, 0);
        prefetch_bytes(strides, beyond->gates.size() * sizeof(Stride));
        prefetch_bytes(beyond->gates.data(), beyond->gates.size() * sizeof(Gate));
        const Stay& stay = come_into(by.beyond);
        if (by.beyond == to_.chunk) {
            try_finish(index, entrance);
        }
        const float dearness = terrain_.dearness_of(by.beyond);
        for (uint32_t exit = 0; exit < beyond->gates.size(); ++exit) {
            if (exit != entrance && strides[exit].is_possible()) {
                const float step = strides[exit].cost * dearness;
                leave(stay, exit, {visit.cost + step, visit.cost_left - step, index, entrance});
            }
        }
    }

    void try_finish(uint32_t index, uint32_t entrance) {
        const Gate& gate = summary(to_.chunk).gates[entrance];
        const float cost = scratch_.visits[index].cost;
        const float straight_m = distance(gate.footing.position.at, to_.footing.position.at);
        if (cost + straight_m * fixtures_.least_cost >= best_cost_) {
            return;
        }
        if (const Stride stride = stride_between(to_, gate.footing, gate.region);
            cost + stride.cost < best_cost_) {
            best_cost_ = cost + stride.cost;
            last_stride_ = stride;
            last_visit_ = index;
            last_entrance_ = entrance;
        }
    }

    void leave(const Stay& stay, uint32_t exit, Step step) {
        Visit& known = scratch_.visits[stay.first_visit + exit];
        if (step.cost >= known.cost || known.closed) {
            return;
        }
        const Gate& gate = summary(stay.chunk).gates[exit];
        const float toll = gate.is_link() ? fixtures_.links[gate.link.link()].cost : 0;
        if (!may_leave_by(gate, fixtures_, traveller_, cost_) || step.cost + toll >= known.cost) {
            return;
        }
        if (known.cost_left < 0) {
            known.cost_left = cost_left_beyond(stay, exit, step.least_left - toll);
        }
        known.cost = step.cost + toll;
        known.parent = step.parent;
        known.entrance = step.entrance;
        known.chunk = stay.chunk;
        known.exit = exit;
        prefetch(terrain_.summaries[gate.beyond].get());
        scratch_.frontier.push(known.cost + known.cost_left, stay.first_visit + exit);
    }

    void retrace() {
        const auto footing_of = [&](uint32_t chunk, uint32_t entrance) {
            return entrance != no_index ? summary(chunk).gates[entrance].footing : from_.footing;
        };
        scratch_.hops.push_back({footing_of(to_.chunk, last_entrance_), to_.footing, last_stride_});
        for (uint32_t index = last_visit_; index != no_index;
             index = scratch_.visits[index].parent) {
            const Visit& visit = scratch_.visits[index];
            const ChunkSummary& here = summary(visit.chunk);
            const uint32_t exit = visit.exit;
            scratch_.hops.push_back({footing_of(visit.chunk, visit.entrance),
                                     here.gates[exit].footing,
                                     visit.entrance != no_index ? here.stride(visit.entrance, exit)
                                                                : scratch_.from_start[exit],
                                     &here.gates[exit], visit.entrance});
        }
        std::reverse(scratch_.hops.begin(), scratch_.hops.end());
    }

    const Terrain& terrain_;
    const Fixtures& fixtures_;
    const Anchor& from_;
    const Anchor& to_;
    Traveller traveller_;
    float cost_per_metre_;
    SearchCost& cost_;
    Scratch& scratch_;
    const DistanceTable* guide_;
    Waymark goal_mark_;
    std::optional<CostsToGoal> hopes_;
    Stay start_;
    // The best way so far, and how it ends.
    float best_cost_ = far_away;
    uint32_t last_visit_ = no_index;
    uint32_t last_entrance_ = no_index;
    Stride last_stride_;
};

} // namespace

std::span<const Hop> search_gates(const Terrain& terrain, const Anchor& from, const Anchor& to,
                                  Traveller traveller, float cost_per_metre, SearchCost& cost,
                                  const DistanceTable* guide) {
    return GateSearch(terrain, from, to, traveller, cost_per_metre, cost, guide).run();
}

} // namespace thorp
