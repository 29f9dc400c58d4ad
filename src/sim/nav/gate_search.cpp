#include "sim/nav/gate_search.hpp"

#include "base/hash.hpp"
#include "base/thread_local.hpp"
#include "sim/nav/open_list.hpp"

namespace thorp {
namespace {

/// With more doors than this into the goal's zone, steering by them costs more than it saves.
constexpr size_t max_doors_steered_by = 8;
/// A guided search counts the straight line as this much longer. It then looks at half as much on
/// open ground, where many ways are nearly alike.
constexpr float guided_haste = 1.05F;

/// Having just entered a chunk by one of its gates.
struct Visit {
    float cost = far_away;
    uint32_t parent = no_index;
    uint32_t left_by = 0; ///< The gate of the parent's chunk.
    uint32_t chunk = 0;
    bool closed = false;
};

/// The strides from a spot to the gates of its chunk. Most journeys begin and end at a few spots.
struct Measure {
    Shared<ChunkSummary> summary;   ///< Held, so that no other can come to lie at its address.
    std::array<uint32_t, 5> spot{}; ///< The bits of the position, and its polygon.
    uint32_t work = 0;
    Vector<Stride> strides;
};

constexpr size_t measures_kept = 2048;

struct Scratch {
    Vector<Measure> measures;     // By a hash of the spot.
    Vector<uint32_t> first_visit; // By chunk; `no_index` unless this search has touched it.
    Vector<Visit> visits;
    OpenList frontier;
    Vector<Stride> from_start;
    Vector<Stride> to_goal;
    Vector<Hop> hops;
};

const ThreadLocal<Scratch> gate_scratch;

class GateSearch {
public:
    GateSearch(const Terrain& terrain, const Anchor& from, const Anchor& to, Traveller traveller,
               float cost_per_metre, SearchCost& cost, const DistanceTable* guide)
        : terrain_(terrain), fixtures_(*terrain.fixtures), from_(from), to_(to),
          traveller_(traveller), cost_per_metre_(cost_per_metre), work_(cost.work), cost_(cost),
          scratch_(*gate_scratch), guide_(guide), goal_mark_(waymark_in(to.chunk, to.region)) {
        for (const Visit& visit : scratch_.visits) {
            scratch_.first_visit[visit.chunk] = no_index;
        }
        scratch_.visits.clear();
        scratch_.first_visit.resize(std::max(scratch_.first_visit.size(), terrain.summaries.size()),
                                    no_index);
        scratch_.frontier.clear();
        scratch_.hops.clear();
    }

    std::span<const Hop> run() {

        measure_to_gates(from_, scratch_.from_start);
        measure_to_gates(to_, scratch_.to_goal);
        const Stride direct =
            from_.chunk == to_.chunk ? stride_between(from_, to_.footing, to_.region) : Stride{};
        best_cost_ = direct.cost;
        leave(from_.chunk, scratch_.from_start.data(), no_index, 0);
        while (!scratch_.frontier.empty()) {
            const OpenList::Entry entry = scratch_.frontier.pop();
            if (entry.estimate >= best_cost_) {
                break;
            }
            expand(entry.node);
        }
        if (last_visit_ != no_index) {
            retrace();
        } else if (direct.is_possible()) {
            scratch_.hops.push_back({from_.footing, to_.footing, direct});
        }
        return scratch_.hops;
    }

private:
    [[nodiscard]] const ChunkSummary& summary(uint32_t chunk) const {
        return *terrain_.summaries[chunk];
    }

    [[nodiscard]] uint32_t gate_of(uint32_t visit) const {
        return visit - scratch_.first_visit[scratch_.visits[visit].chunk];
    }

    [[nodiscard]] Stride stride_between(const Anchor& anchor, const Footing& other,
                                        uint32_t region) const {
        if (anchor.region != region) {
            return {};
        }
        if (anchor.footing.polygon) {
            return stride_within_chunk(terrain_.mesh, anchor.footing, other, work_);
        }
        const float metres = distance(anchor.footing.position.at, other.position.at);
        return {metres, metres};
    }

    void measure_to_gates(const Anchor& anchor, Vector<Stride>& strides) const {
        const Footing& footing = anchor.footing;
        const auto spot = std::bit_cast<std::array<uint32_t, 5>>(footing);
        scratch_.measures.resize(measures_kept);
        Measure& kept =
            scratch_
                .measures[scramble(std::bit_cast<uint64_t>(footing.position.at)) % measures_kept];
        if (kept.summary == terrain_.summaries[anchor.chunk] && kept.spot == spot) {
            work_ += kept.work;
            strides = kept.strides;
            return;
        }
        const uint32_t work_before = work_;
        strides.clear();
        for (const Gate& gate : summary(anchor.chunk).gates) {
            strides.push_back(stride_between(anchor, gate.footing, gate.region));
        }
        kept.strides = strides;
        kept.summary = terrain_.summaries[anchor.chunk];
        kept.spot = spot;
        kept.work = work_ - work_before;
    }

    [[nodiscard]] Waymark waymark_in(uint32_t chunk, uint32_t region) const {
        return guide_ != nullptr && guide_->has_measured(chunk, summary(chunk).digest)
                   ? guide_->waymark_of(chunk, region)
                   : Waymark{};
    }

    [[nodiscard]] float estimate_at(uint32_t chunk, const Gate& gate) const {
        const float straight = estimate_from(gate.footing.position);
        if (!goal_mark_.is_known()) {
            return straight;
        }
        const float excess_m = guide_->excess_m(waymark_in(chunk, gate.region), goal_mark_);
        return straight * guided_haste + std::max(excess_m, 0.0F) * cost_per_metre_;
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

    void expand(uint32_t index) {
        const Visit visit = scratch_.visits[index];
        if (std::exchange(scratch_.visits[index].closed, true)) {
            return;
        }
        ++work_;
        const uint32_t gate = gate_of(index);
        if (visit.chunk == to_.chunk && visit.cost + scratch_.to_goal[gate].cost < best_cost_) {
            best_cost_ = visit.cost + scratch_.to_goal[gate].cost;
            last_visit_ = index;
        }
        leave(visit.chunk, &summary(visit.chunk).stride(gate, 0), index, visit.cost);
    }

    /// Tries every way out of a chunk, given the strides to its gates.
    void leave(uint32_t chunk, const Stride* strides, uint32_t parent, float cost_so_far) {
        const Vector<Gate>& gates = summary(chunk).gates;
        const float dearness = terrain_.dearness_of(chunk);
        for (uint32_t exit = 0; exit < gates.size(); ++exit) {
            const Gate& gate = gates[exit];
            if (!strides[exit].is_possible() || terrain_.summaries[gate.beyond] == nullptr) {
                continue;
            }
            float cost = cost_so_far + strides[exit].cost * dearness;
            if (gate.is_link()) {
                cost += may_leave_by(gate, fixtures_, traveller_, cost_)
                            ? fixtures_.links[gate.link.link()].cost
                            : far_away;
            }
            enter(gate, {cost, parent, exit, gate.beyond});
        }
    }

    void enter(const Gate& by, const Visit& visit) {
        const ChunkSummary& beyond = summary(visit.chunk);
        const uint32_t gate = beyond.arrival_from(by);
        if (gate == no_index) {
            return;
        }
        uint32_t& first = scratch_.first_visit[visit.chunk];
        if (first == no_index) {
            const uint32_t count = count_of(scratch_.visits);
            scratch_.visits.resize(count + beyond.gates.size(),
                                   {far_away, no_index, 0, visit.chunk});
            first = count;
            cost_.searched.include(beyond.gates[gate].footing.position.at);
        }
        if (Visit& known = scratch_.visits[first + gate];
            visit.cost < known.cost && !known.closed) {
            known = visit;
            scratch_.frontier.push(visit.cost + estimate_at(visit.chunk, beyond.gates[gate]),
                                   first + gate);
        }
    }

    void retrace() {
        Hop hop{{}, to_.footing, scratch_.to_goal[gate_of(last_visit_)]};
        for (uint32_t index = last_visit_; index != no_index;
             index = scratch_.visits[index].parent) {
            const Visit& visit = scratch_.visits[index];
            hop.from = summary(visit.chunk).gates[gate_of(index)].footing;
            scratch_.hops.push_back(hop);
            const bool first = visit.parent == no_index;
            const ChunkSummary& before =
                summary(first ? from_.chunk : scratch_.visits[visit.parent].chunk);
            const Gate& exit = before.gates[visit.left_by];
            hop = {from_.footing, exit.footing,
                   first ? scratch_.from_start[visit.left_by]
                         : before.stride(gate_of(visit.parent), visit.left_by),
                   &exit, first ? no_index : gate_of(visit.parent)};
        }
        scratch_.hops.push_back(hop);
        std::reverse(scratch_.hops.begin(), scratch_.hops.end());
    }

    const Terrain& terrain_;
    const Fixtures& fixtures_;
    const Anchor& from_;
    const Anchor& to_;
    Traveller traveller_;
    float cost_per_metre_;
    uint32_t& work_;
    SearchCost& cost_;
    Scratch& scratch_;
    const DistanceTable* guide_;
    Waymark goal_mark_;
    float best_cost_ = far_away;
    uint32_t last_visit_ = no_index;
};

} // namespace

std::span<const Hop> search_gates(const Terrain& terrain, const Anchor& from, const Anchor& to,
                                  Traveller traveller, float cost_per_metre, SearchCost& cost,
                                  const DistanceTable* guide) {
    return GateSearch(terrain, from, to, traveller, cost_per_metre, cost, guide).run();
}

} // namespace thorp
