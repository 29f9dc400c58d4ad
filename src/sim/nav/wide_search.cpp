#include "sim/nav/wide_search.hpp"

#include "base/hash.hpp"
#include "base/hash_index.hpp"
#include "sim/nav/clearance.hpp"
#include "sim/nav/open_list.hpp"

namespace thorp {
namespace {

/// A goal that cannot be reached usually lies in a room or a yard. A search from there finds that
/// out in so many steps, where one from the start would cover the whole town.
constexpr uint32_t most_steps_from_goal = 512;
/// The straight line counts as this much longer, which spares most of the search in the open.
constexpr float wide_haste = 1.1F;

class WideSearch {
public:
    enum class Result : uint8_t { found, no_way, gave_up };

    WideSearch(const Terrain& terrain, const Anchor& from, const Anchor& to, Traveller traveller)
        : terrain_(terrain), mesh_(terrain.mesh), to_(to), traveller_(traveller),
          clearance_(terrain.mesh, traveller.clearance_m) {
        offer({.key = start_key, .leaves = from.footing.position, .enters = from});
    }

    Result run(uint32_t most_steps) {
        for (uint32_t steps = 0; !frontier_.empty(); ++steps) {
            if (steps == most_steps) {
                return Result::gave_up;
            }
            last_ = frontier_.pop().node;
            if (is_taken(steps_[last_].key) || !has_room(steps_[last_])) {
                continue;
            }
            if (steps_[last_].key == goal_key) {
                return Result::found;
            }
            taken_.insert(scramble(steps_[last_].key), last_);
            go_on_from(Anchor(steps_[last_].enters));
        }
        return Result::no_way;
    }

    [[nodiscard]] uint32_t work() const { return clearance_.work() + count_of(steps_); }

    /// Once one is found. Its lengths are right only where it is coarse.
    [[nodiscard]] Path way() const {
        Vector<const Step*> taken;
        for (uint32_t step = last_; step != 0; step = steps_[step].parent) {
            taken.push_back(&steps_[step]);
        }
        Path path{{{steps_[0].leaves}}};
        for (size_t index = taken.size(); index-- > 0;) {
            const Step& step = *taken[index];
            const float metres = distance(path.points.back().position.at, step.leaves.at);
            path.add(step.leaves,
                     is_awake(steps_[step.parent].enters) ? Leg::straight : Leg::coarse, metres,
                     metres);
            if (step.link != nullptr) {
                path.add(step.enters.footing.position, Leg::link, 0, step.link->cost,
                         step.link->seconds);
            }
        }
        return path;
    }

private:
    static constexpr uint64_t start_key = UINT64_MAX;
    static constexpr uint64_t goal_key = UINT64_MAX - 1;

    /// A walk across a polygon, or a chunk that sleeps, and through an opening out of it.
    struct Step {
        uint64_t key = 0; ///< Of the opening.
        Position leaves{};
        Anchor enters{};
        const Link* link = nullptr;
        uint32_t parent = no_index;
        float cost = 0;
    };

    [[nodiscard]] static uint64_t key_of(uint32_t chunk, size_t side_or_gate, size_t opening) {
        return uint64_t{chunk} << 40U | side_or_gate << 16U | opening;
    }
    [[nodiscard]] bool is_awake(const Anchor& anchor) const {
        return mesh_.has(anchor.footing.polygon);
    }
    [[nodiscard]] bool is_taken(uint64_t key) const {
        return taken_.find(scramble(key), [&](uint32_t step) { return steps_[step].key == key; }) !=
               no_index;
    }

    /// This is the dear part, so it waits until the step looks the best.
    [[nodiscard]] bool has_room(const Step& step) {
        if (step.parent == no_index) {
            return true;
        }
        const Anchor& from = steps_[step.parent].enters;
        spots_.clear();
        return (!is_awake(from) || clearance_.widen(from.footing, step.leaves.at, spots_)) &&
               (step.link == nullptr ||
                !is_too_narrow(terrain_, step.leaves, step.enters.footing.position,
                               traveller_.clearance_m));
    }

    void offer(Step step) {
        if (is_taken(step.key)) {
            return;
        }
        if (!steps_.empty()) {
            const Step& parent = steps_[last_];
            const Footing& from = parent.enters.footing;
            step.parent = last_;
            step.cost = parent.cost + (step.link != nullptr ? step.link->cost : 0) +
                        distance(from.position.at, step.leaves.at) *
                            (is_awake(parent.enters) ? mesh_.polygon(from.polygon).cost : 1);
        }
        const float left_m =
            terrain_.rough_distance(step.enters.footing.position, to_.footing.position);
        frontier_.push(step.cost + left_m * terrain_.fixtures->likely_cost * wide_haste,
                       count_of(steps_));
        steps_.push_back(step);
    }

    void go_on_from(const Anchor& here) {
        const auto is_here = [&](const Footing& footing, uint32_t region) {
            return is_awake(here) ? footing.polygon == here.footing.polygon : region == here.region;
        };
        if (to_.chunk == here.chunk && is_here(to_.footing, to_.region)) {
            offer({.key = goal_key, .leaves = to_.footing.position, .enters = to_});
        }
        const Vector<Gate>& gates = terrain_.summaries[here.chunk]->gates;
        for (size_t index = 0; index < gates.size(); ++index) {
            if (const Gate& gate = gates[index];
                (gate.is_link() || !is_awake(here)) && is_here(gate.footing, gate.region)) {
                offer_gate(gate, key_of(here.chunk, index, UINT16_MAX));
            }
        }
        if (is_awake(here)) {
            offer_sides(here.footing);
        }
    }

    void offer_gate(const Gate& gate, uint64_t key) {
        const ChunkSummary* beyond = terrain_.summaries[gate.beyond].get();
        const uint32_t arrival = beyond != nullptr ? beyond->arrival_from(gate) : no_index;
        if (SearchCost unused;
            arrival != no_index && may_leave_by(gate, *terrain_.fixtures, traveller_, unused)) {
            offer({.key = key,
                   .leaves = gate.footing.position,
                   .enters = {beyond->gates[arrival].footing, gate.beyond,
                              beyond->gates[arrival].region},
                   .link = gate.is_link() ? &terrain_.fixtures->links[gate.link.link()] : nullptr});
        }
    }

    void offer_sides(const Footing& here) {
        const Polygon& polygon = mesh_.polygon(here.polygon);
        const std::span<const Side> sides = mesh_.sides(here.polygon);
        const PolygonRef behind =
            last_ != 0 ? steps_[steps_[last_].parent].enters.footing.polygon : PolygonRef{};
        for (size_t index = 0; index < sides.size(); ++index) {
            const Side& side = sides[index];
            openings_.clear();
            if (side.neighbour) {
                clearance_.list_openings(here.polygon, side, openings_);
            }
            // They may come back by another opening, where walls part the polygon behind.
            for (size_t rank = 0;
                 rank < openings_.size() && (side.neighbour != behind || openings_.size() > 1);
                 ++rank) {
                const Vec2 along = left_of(side.outwards);
                const Footing beyond =
                    mesh_.footing(side.neighbour,
                                  straightest_crossing(side.start + along * openings_[rank].from_m,
                                                       side.start + along * openings_[rank].to_m,
                                                       here.position.at, to_.footing.position.at));
                offer({.key = key_of(here.polygon.chunk(), polygon.first_side + index, rank),
                       .leaves = beyond.position,
                       .enters = {beyond, side.neighbour.chunk(),
                                  mesh_.polygon(side.neighbour).region}});
            }
        }
    }

    const Terrain& terrain_;
    const Mesh& mesh_;
    const Anchor& to_;
    Traveller traveller_;
    Clearance clearance_;
    Vector<Step> steps_;
    uint32_t last_ = 0;
    OpenList frontier_;
    HashIndex taken_;
    Vector<Clearance::Stretch> openings_;
    Vector<Footing> spots_;
};

} // namespace

bool is_too_narrow(const Terrain& terrain, const Position& from, const Position& to,
                   float clearance_m) {
    const Mesh* uncut = terrain.mesh.uncut;
    const std::optional<Footing> start =
        uncut != nullptr && from.zone == to.zone ? uncut->locate(from, weld_m) : std::nullopt;
    const bool is_doorway = start && distance(from.at, to.at) < 2 * thing_reach_m &&
                            std::abs(from.z - to.z) <= step_height_m &&
                            uncut->trace(start->polygon, from.at, to.at).wall == nullptr;
    Vector<Footing> spots;
    return is_doorway && !Clearance(*uncut, clearance_m).widen(*start, to.at, spots);
}

std::optional<Path> search_widely(const Terrain& terrain, const Anchor& from, const Anchor& to,
                                  Traveller traveller, uint32_t& work) {
    using enum WideSearch::Result;
    if (!terrain.fixtures->has_one_way_links) {
        WideSearch back(terrain, to, from, traveller);
        const bool is_shut_in = back.run(most_steps_from_goal) == no_way;
        work += back.work();
        if (is_shut_in) {
            return std::nullopt;
        }
    }
    WideSearch search(terrain, from, to, traveller);
    const bool is_found = search.run(UINT32_MAX) == found;
    work += search.work();
    return is_found ? std::optional(search.way()) : std::nullopt;
}

} // namespace thorp
