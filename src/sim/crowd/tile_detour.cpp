#include "sim/crowd/tile_detour.hpp"

#include "base/thread_local.hpp"
#include "sim/nav/clearance.hpp"
#include "sim/nav/open_list.hpp"

namespace thorp {
namespace {

constexpr int32_t sight_width = 2 * tile_sight + 1;
/// With the end held, a cell nearer to it is worth walking so many.
constexpr float worth_of_nearness = 6;
/// Turns count for less than on a route, or nobody would step aside.
constexpr float turn_share = 0.2F;
/// It settles on which side to pass, so that two who meet agree.
constexpr float cost_of_left_turn = 0.01F;

const ThreadLocal<OpenList> detour_frontier;

class Detour {
public:
    Detour(const TileScene& scene, uint32_t body, const WayAhead& way)
        : scene_(scene), body_(body), way_(way), zone_(scene.bodies.zone[body]),
          own_(scene.cell_of(body)),
          clearance_(scene.mesh, scene.bodies.clearance_now(scene.mesh, body)),
          frontier_(*detour_frontier), last_stood_on_(last_cell_stood_on(scene, body, way)),
          is_end_held_(way.has_end &&
                       scene.claims.holder_of(way.cells.back().cell, body) != no_index) {}

    uint32_t first_step() {
        const Bodies& bodies = scene_.bodies;
        const bool may_stay = scene_.claims.holder_of(own_, body_) > body_;
        float least = is_end_held_ && may_stay ? cells_left_from(own_) : far_away;
        uint32_t best = no_index;
        frontier_.clear();
        reach(own_, {0, bodies.polygon[body_], no_index,
                     scene_.tiling.step_towards(bodies.facing[body_])});
        while (!frontier_.empty()) {
            const auto [cost, index] = frontier_.pop();
            const Point cell = own_ + Point{static_cast<int32_t>(index) % sight_width - tile_sight,
                                            static_cast<int32_t>(index) / sight_width - tile_sight};
            if (cost >= least) {
                break;
            }
            if (cost > reached_[index].cost) {
                continue;
            }
            if (const float whole = cost + cells_left_from(cell); cell != own_ && whole < least) {
                least = whole;
                best = reached_[index].first_step;
            }
            step_on_from(cell, Reached(reached_[index]));
        }
        return best;
    }

private:
    struct Reached {
        float cost = far_away;
        PolygonRef polygon;
        uint32_t first_step = no_index;
        uint32_t last_step = 0;
    };

    [[nodiscard]] static uint32_t index_of(Point offset) {
        return static_cast<uint32_t>((offset.y + tile_sight) * sight_width + offset.x + tile_sight);
    }

    /// `far_away` for a cell that is no use.
    [[nodiscard]] float cells_left_from(Point cell) const {
        const WayCell& last = way_.cells.back();
        if (is_end_held_) {
            return worth_of_nearness * length(Tiling::as_vector(last.cell - cell));
        }
        const auto* found = std::find_if(way_.cells.begin(), way_.cells.end(),
                                         [&](const WayCell& ahead) { return ahead.cell == cell; });
        // Up to whoever is in the way is no nearer to getting past them.
        const auto is_held = [&](const WayCell& ahead) {
            return scene_.claims.holder_of(ahead.cell, body_) != no_index;
        };
        const bool is_past = found != way_.cells.end() &&
                             found - way_.cells.begin() > last_stood_on_ &&
                             (found + 1 == way_.cells.end() || !is_held(found[1]));
        return is_past ? last.cells_on - found->cells_on : far_away;
    }

    void reach(Point cell, const Reached& how) {
        reached_[index_of(cell - own_)] = how;
        frontier_.push(how.cost, index_of(cell - own_));
    }

    void step_on_from(Point cell, const Reached& here) {
        const Tiling& tiling = scene_.tiling;
        const Footing from = scene_.mesh.footing(here.polygon, tiling.middle_of(zone_, cell));
        for (uint32_t step = 0; step < Tiling::steps.size(); step += tiling.stride()) {
            const Point next = cell + Tiling::steps[step];
            const float cost =
                here.cost + tiling.length_of(Tiling::steps[step]) +
                turn_share * Tiling::cost_of_turn(here.last_step, step) +
                (cell == own_ && cross(Tiling::steps[here.last_step], Tiling::steps[step]) > 0
                     ? cost_of_left_turn
                     : 0);
            if (std::max(std::abs(next.x - own_.x), std::abs(next.y - own_.y)) > tile_sight ||
                cost >= reached_[index_of(next - own_)].cost ||
                blocker_of_step(scene_, body_, cell, step) != no_index) {
                continue;
            }
            if (const std::optional<Trace> way =
                    clearance_.walk(from, tiling.middle_of(zone_, next))) {
                reach(next, {cost, way->polygon, cell == own_ ? step : here.first_step, step});
            }
        }
    }

    const TileScene& scene_;
    uint32_t body_;
    const WayAhead& way_;
    uint32_t zone_;
    Point own_;
    Clearance clearance_;
    OpenList& frontier_;
    ptrdiff_t last_stood_on_;
    bool is_end_held_;
    std::array<Reached, size_t{sight_width} * sight_width> reached_{};
};

} // namespace

uint32_t blocker_of_step(const TileScene& scene, uint32_t body, Point cell, uint32_t step) {
    if (scene.bodies.avoids[body] == 0) {
        return no_index;
    }
    const Point way = Tiling::steps[step];
    const uint32_t holder = scene.claims.holder_of(cell + way, body);
    const bool may_be_between_two =
        holder == no_index && way.x != 0 && way.y != 0 &&
        scene.claims.holder_of(cell + Point{way.x, 0}, body) != no_index;
    return may_be_between_two ? scene.claims.holder_of(cell + Point{0, way.y}, body) : holder;
}

ptrdiff_t last_cell_stood_on(const TileScene& scene, uint32_t body, const WayAhead& way) {
    for (ptrdiff_t index = std::ssize(way.cells) - 2; index > 0 && scene.bodies.avoids[body] != 0;
         --index) {
        const uint32_t holder =
            scene.claims.holder_of(way.cells[static_cast<size_t>(index)].cell, body);
        if (holder != no_index && scene.bodies.stands(holder)) {
            return index;
        }
    }
    return -1;
}

WayAhead way_ahead_of(const TileScene& scene, uint32_t body) {
    const Walk& walk = scene.bodies.walk[body];
    const Tiling& tiling = scene.tiling;
    const uint32_t zone = scene.bodies.zone[body];
    WayAhead way;
    if (walk.path == nullptr) {
        way.cells.push_back({tiling.cell_at(zone, walk.aim)});
        way.has_end = true;
        return way;
    }
    const Vector<Waypoint>& points = walk.path->points;
    float cells_on = 0;
    for (uint32_t next = walk.next; next < points.size() && points[next].leg == Leg::tiles;
         ++next) {
        const Point end = tiling.cell_at(zone, points[next].position.at);
        const Point step = Tiling::steps[tiling.step_towards(points[next].position.at -
                                                             points[next - 1].position.at)];
        const auto steps_from = [&](Point cell) {
            return static_cast<int32_t>(dot(end - cell, step) / dot(step, step));
        };
        const int32_t whole = steps_from(tiling.cell_at(zone, points[next - 1].position.at));
        for (int32_t left = next == walk.next
                                ? std::max(0, std::min(whole, steps_from(scene.cell_of(body))))
                                : whole - 1;
             left >= 0; --left) {
            if (way.cells.size() > tile_sight) {
                return way;
            }
            cells_on += way.cells.empty() ? 0 : tiling.length_of(step);
            way.cells.push_back({end - Point{step.x * left, step.y * left}, next, cells_on});
        }
        way.has_end = next + 1 == points.size();
    }
    return way;
}

uint32_t first_step_of_detour(const TileScene& scene, uint32_t body, const WayAhead& way) {
    return Detour(scene, body, way).first_step();
}

} // namespace thorp
