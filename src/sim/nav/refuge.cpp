#include "sim/nav/refuge.hpp"

#include "base/hash_index.hpp"
#include "base/random.hpp"
#include "sim/nav/open_list.hpp"

namespace thorp {
namespace {

constexpr float beyond_safety_m = 1.5F;
/// To each side of straight away.
constexpr int ways_to_dash = 3;
constexpr float between_dashes_radians = full_turn / 16;
/// A way that brushes the threat counts as this much longer. Further off it counts less.
constexpr float past_threat_m = 60;
constexpr float threat_reach_m = 6;
/// Nobody who is cornered runs for less than this.
constexpr float worth_running_m = 1;
/// Of the way from a polygon's corner to its middle, so that a refuge is not on a wall.
constexpr float off_corner_m = 0.2F;

/// In the open everyone runs their own way, straight from the threat or as near to that as they
/// can.
std::optional<Position> find_dash(const Terrain& terrain, const Flight& flight,
                                  const Footing& start, uint32_t& work) {
    const Vec2 away = direction_of(flight.from.at - flight.threat, {1, 0});
    for (int way = 0; start.polygon && way <= 2 * ways_to_dash; ++way) {
        const int turns = way % 2 == 0 ? way / 2 : -(way + 1) / 2;
        const Vec2 spot =
            flight.threat +
            rotated(away, direction_at(between_dashes_radians * static_cast<float>(turns))) *
                (flight.safe_m + beyond_safety_m);
        const Trace run = terrain.mesh.trace(start.polygon, start.position.at, spot);
        work += run.work();
        if (run.wall == nullptr) {
            return terrain.mesh.footing(run.polygon, run.reached).position;
        }
    }
    return std::nullopt;
}

/// Dijkstra's search over gates, outwards until no nearer refuge can be found.
class RefugeSearch {
public:
    RefugeSearch(const Terrain& terrain, const Flight& flight, uint32_t& work)
        : terrain_(terrain), flight_(flight), work_(work) {}

    std::optional<Position> run(const Anchor& start) {
        furthest_m_ = distance(flight_.from.at, flight_.threat) + worth_running_m;
        enter({start.chunk, start.region, start.footing.position, no_index}, 0);
        while (!open_.empty() && work_ < most_refuge_work) {
            const OpenList::Entry next = open_.pop();
            if (next.estimate >= least_) {
                break;
            }
            const Arrival arrival = arrivals_[next.node];
            const uint64_t key = scramble(uint64_t{arrival.chunk} << 32U | arrival.gate);
            const auto is_same = [&](uint32_t row) {
                return arrivals_[row].chunk == arrival.chunk && arrivals_[row].gate == arrival.gate;
            };
            if (entered_.find(key, is_same) == no_index) {
                entered_.insert(key, next.node);
                enter(arrival, next.estimate);
            }
        }
        return refuge_ ? refuge_ : furthest_;
    }

private:
    struct Arrival {
        uint32_t chunk = 0;
        uint32_t region = 0;
        Position position;
        uint32_t gate = no_index; ///< None for the start.
    };

    [[nodiscard]] float danger_between(Vec2 from, Vec2 to) const {
        const float nearest_m =
            distance(nearest_on_segment(from, to, flight_.threat), flight_.threat);
        const float reach_m = std::min(threat_reach_m, distance(from, flight_.threat));
        return nearest_m < reach_m ? past_threat_m * (1 - nearest_m / reach_m) : 0;
    }

    void consider(const Position& spot, float cost) {
        const float metres =
            spot.zone == flight_.from.zone ? distance(spot.at, flight_.threat) : far_away;
        if (metres >= flight_.safe_m + beyond_safety_m && cost < least_) {
            least_ = cost;
            refuge_ = spot;
        } else if (metres > furthest_m_) {
            furthest_m_ = metres;
            furthest_ = spot;
        }
    }

    void consider_from(const Arrival& arrival, float cost, const Position& spot) {
        consider(spot, cost + distance(arrival.position.at, spot.at) +
                           danger_between(arrival.position.at, spot.at));
    }

    /// A zone that sleeps has no mesh, and there only its landmarks are sure to be on the floor.
    void look_round(const Arrival& arrival, float cost) {
        for (const Landmark& landmark : terrain_.summaries[arrival.chunk]->landmarks) {
            if (landmark.region == arrival.region) {
                consider_from(arrival, cost, landmark.position);
            }
        }
        const Mesh& mesh = terrain_.mesh;
        for (uint32_t index = 0; mesh.has(PolygonRef::make(arrival.chunk, index)); ++index) {
            const PolygonRef ref = PolygonRef::make(arrival.chunk, index);
            if (mesh.polygon(ref).region != arrival.region) {
                continue;
            }
            work_ += mesh.polygon(ref).side_count / 2;
            for (const Side& side : mesh.sides(ref)) {
                const Vec2 inwards =
                    limit_length(mesh.polygon(ref).bounds.centre() - side.start, off_corner_m);
                consider_from(
                    arrival, cost,
                    mesh.footing(ref, mesh.nearest_in(ref, side.start + inwards)).position);
            }
        }
    }

    [[nodiscard]] bool may_take(const Gate& gate) {
        SearchCost ignored;
        if (!may_leave_by(gate, *terrain_.fixtures, flight_.traveller, ignored)) {
            return false;
        }
        if (!gate.is_link() || !terrain_.fixtures->links[gate.link.link()].one_way) {
            return true;
        }
        if (work_ >= most_refuge_work) {
            return false;
        }
        const Route back = find_route(terrain_, {terrain_.fixtures->position_of(gate.link.other()),
                                                 flight_.from, false, flight_.traveller});
        work_ += back.cost.work;
        return back.path != nullptr;
    }

    void enter(const Arrival& arrival, float cost) {
        ++work_;
        consider(arrival.position, cost);
        if (arrival.position.zone != flight_.from.zone) {
            return;
        }
        look_round(arrival, cost);
        const ChunkSummary& summary = *terrain_.summaries[arrival.chunk];
        for (uint32_t index = 0; index < summary.gates.size(); ++index) {
            const Gate& gate = summary.gates[index];
            const ChunkSummary* beyond = terrain_.summaries[gate.beyond].get();
            const uint32_t entrance =
                gate.region == arrival.region && beyond != nullptr && may_take(gate)
                    ? beyond->arrival_from(gate)
                    : no_index;
            if (entrance == no_index) {
                continue;
            }
            const Vec2 at = gate.footing.position.at;
            const float metres = arrival.gate != no_index
                                     ? summary.stride(arrival.gate, index).metres
                                     : distance(arrival.position.at, at);
            const float crossing =
                gate.is_link() ? terrain_.fixtures->links[gate.link.link()].cost : 0;
            open_.push(cost + metres + crossing + danger_between(arrival.position.at, at),
                       count_of(arrivals_));
            arrivals_.push_back({gate.beyond, beyond->gates[entrance].region,
                                 beyond->gates[entrance].footing.position, entrance});
        }
    }

    const Terrain& terrain_;
    const Flight& flight_;
    uint32_t& work_;
    Vector<Arrival> arrivals_;
    HashIndex entered_;
    OpenList open_;
    std::optional<Position> refuge_;
    float least_ = far_away; // The refuge's cost.
    std::optional<Position> furthest_;
    float furthest_m_ = 0;
};

} // namespace

std::optional<Position> find_refuge(const Terrain& terrain, const Flight& flight, uint32_t* work) {
    uint32_t steps = 1;
    std::optional<Position> refuge;
    if (const std::optional<Anchor> start = terrain.anchor(flight.from, rescue_reach_m)) {
        refuge = find_dash(terrain, flight, start->footing, steps);
        refuge = refuge ? refuge : RefugeSearch(terrain, flight, steps).run(*start);
    }
    if (work != nullptr) {
        *work += steps;
    }
    return refuge;
}

} // namespace thorp
