#include "sim/nav/tile_route.hpp"

#include "base/thread_local.hpp"
#include "sim/nav/clearance.hpp"
#include "sim/nav/open_list.hpp"

namespace thorp {
namespace {

/// A path is laid so many cells at a time, within so many more of the box round those.
constexpr float cells_per_stage = 64;
constexpr int32_t spare_cells = 6;
/// Of the many ways that are equally good, this makes the search follow one to its end.
constexpr float tile_haste = 1.02F;
constexpr uint32_t step_count = Tiling::steps.size();

struct TileScratch {
    struct Cell {
        PolygonRef polygon;
        std::array<float, step_count> step_costs{}; ///< 0 until tried, and `far_away` if not open.
    };
    /// Having come into a cell by one of the steps.
    struct Arrival {
        float cost = far_away;
        uint32_t parent = no_index;
        bool is_closed = false;
    };

    Vector<Cell> cells;
    Vector<Arrival> arrivals;
    OpenList frontier;
};

const ThreadLocal<TileScratch> tile_scratch;

/// A* from one middle to another, within a box of cells.
class TileSearch {
public:
    TileSearch(const Mesh& mesh, const Tiling& tiling, const Clearance& clearance, const Box& box,
               const Footing& goal)
        : mesh_(mesh), tiling_(tiling), clearance_(clearance), goal_(goal),
          zone_(goal.position.zone),
          low_(tiling.cell_at(zone_, box.low) - Point{spare_cells, spare_cells}),
          size_(tiling.cell_at(zone_, box.high) + Point{spare_cells + 1, spare_cells + 1} - low_),
          goal_cell_(tiling.cell_at(zone_, goal.position.at)), scratch_(*tile_scratch) {
        scratch_.cells.assign(static_cast<size_t>(size_.x) * static_cast<size_t>(size_.y), {});
        scratch_.arrivals.assign(scratch_.cells.size() * step_count, {});
        scratch_.frontier.clear();
    }

    /// Adds the way to `path`, whose last point is `start`. `rate` is what a metre is likely to
    /// cost.
    bool run(const Footing& start, float rate, Path& path) {
        rate_ = rate;
        const Point first = tiling_.cell_at(zone_, start.position.at);
        const Waypoint& last = path.points.back();
        scratch_.cells[index_of(first)].polygon = start.polygon;
        for (uint32_t step = 0; step < step_count; step += tiling_.stride()) {
            const float turn =
                last.leg == Leg::tiles ? Tiling::cost_of_turn(last_step_of(path), step) : 0;
            arrive(first, step, {turn * tiling_.cell_m(zone_), no_index});
        }
        while (!scratch_.frontier.empty()) {
            const uint32_t arrival = scratch_.frontier.pop().node;
            if (cell_of(arrival) == goal_cell_) {
                const bool is_its_storey =
                    std::abs(footing_of(arrival).position.z - goal_.position.z) <= step_height_m;
                if (is_its_storey) {
                    retrace(arrival, path);
                }
                return is_its_storey;
            }
            if (!std::exchange(scratch_.arrivals[arrival].is_closed, true)) {
                step_on_from(arrival);
            }
        }
        return false;
    }

private:
    [[nodiscard]] uint32_t index_of(Point cell) const {
        return static_cast<uint32_t>((cell.y - low_.y) * size_.x + cell.x - low_.x);
    }
    [[nodiscard]] Point cell_of(uint32_t arrival) const {
        const auto index = static_cast<int32_t>(arrival / step_count);
        return low_ + Point{index % size_.x, index / size_.x};
    }
    [[nodiscard]] Footing footing_of(uint32_t arrival) const {
        return mesh_.footing(scratch_.cells[arrival / step_count].polygon,
                             tiling_.middle_of(zone_, cell_of(arrival)));
    }
    [[nodiscard]] uint32_t last_step_of(const Path& path) const {
        return tiling_.step_towards(path.points.back().position.at -
                                    (path.points.end() - 2)->position.at);
    }

    void arrive(Point cell, uint32_t step, const TileScratch::Arrival& arrival) {
        const uint32_t index = index_of(cell) * step_count + step;
        if (TileScratch::Arrival& known = scratch_.arrivals[index];
            arrival.cost < known.cost && !known.is_closed) {
            known = arrival;
            const Point left = goal_cell_ - cell;
            const bool is_dead_ahead =
                cross(Tiling::steps[step], left) == 0 && dot(Tiling::steps[step], left) >= 0;
            const float cells = tiling_.length_of(left) * rate_ +
                                (is_dead_ahead ? 0 : Tiling::cost_of_turn(0, tiling_.stride()));
            scratch_.frontier.push(arrival.cost + cells * tiling_.cell_m(zone_) * tile_haste,
                                   index);
        }
    }

    float cost_of_step(uint32_t arrival, uint32_t step) {
        float& cost = scratch_.cells[arrival / step_count].step_costs[step];
        if (cost == 0) {
            const Point next = cell_of(arrival) + Tiling::steps[step];
            const Point within = next - low_;
            const bool is_inside =
                std::min(within.x, within.y) >= 0 && within.x < size_.x && within.y < size_.y;
            const std::optional<Trace> way =
                is_inside ? clearance_.walk(footing_of(arrival), tiling_.middle_of(zone_, next))
                          : std::nullopt;
            cost = way ? way->cost : far_away;
            if (way && !scratch_.cells[index_of(next)].polygon) {
                scratch_.cells[index_of(next)].polygon = way->polygon;
            }
        }
        return cost;
    }

    void step_on_from(uint32_t arrival) {
        for (uint32_t step = 0; step < step_count; step += tiling_.stride()) {
            if (const float cost = cost_of_step(arrival, step); cost < far_away) {
                const float turn =
                    Tiling::cost_of_turn(arrival % step_count, step) * tiling_.cell_m(zone_);
                arrive(cell_of(arrival) + Tiling::steps[step], step,
                       {scratch_.arrivals[arrival].cost + cost + turn, arrival});
            }
        }
    }

    void retrace(uint32_t last, Path& path) const {
        Vector<uint32_t> taken;
        for (uint32_t arrival = last; scratch_.arrivals[arrival].parent != no_index;
             arrival = scratch_.arrivals[arrival].parent) {
            taken.push_back(arrival);
        }
        for (size_t index = taken.size(); index-- > 0;) {
            const uint32_t arrival = taken[index];
            const uint32_t step = arrival % step_count;
            const Position position = footing_of(arrival).position;
            const bool goes_straight_on =
                path.points.back().leg == Leg::tiles && last_step_of(path) == step;
            path.add(
                position, Leg::tiles, distance(path.points.back().position.at, position.at),
                scratch_.cells[scratch_.arrivals[arrival].parent / step_count].step_costs[step]);
            if (goes_straight_on) {
                path.points.erase(path.points.end() - 2);
            }
        }
    }

    const Mesh& mesh_;
    const Tiling& tiling_;
    const Clearance& clearance_;
    const Footing& goal_;
    uint32_t zone_;
    Point low_;
    Point size_;
    Point goal_cell_;
    TileScratch& scratch_;
    float rate_ = 1;
};

class TileLayer {
public:
    TileLayer(const Mesh& mesh, const Tiling& tiling, float clearance_m)
        : mesh_(mesh), tiling_(tiling), clearance_(mesh, clearance_m) {}

    [[nodiscard]] uint32_t work() const { return clearance_.work(); }

    Path lay(const Path& straight) {
        const Vector<Waypoint>& points = straight.points;
        for (size_t next = 1; next < points.size(); ++next) {
            const Waypoint& from = points[next - 1];
            if (points[next].leg == Leg::straight) {
                add_to_stage(from, points[next]);
            } else {
                lay_stage();
                go_to(from.position);
                path_.add_leg(from, points[next]);
            }
        }
        lay_stage();
        if (path_.points.size() == 1) {
            path_.add(Position(path_.points[0].position), Leg::tiles, 0, 0);
        }
        return std::move(path_);
    }

private:
    void go_to(const Position& position) {
        if (path_.points.empty()) {
            path_.points.push_back({position});
        } else if (const float metres = distance(path_.points.back().position.at, position.at);
                   metres > weld_m) {
            path_.add(position, Leg::straight, metres, metres);
        }
    }

    void add_to_stage(Waypoint from, const Waypoint& to) {
        const float stage_m = cells_per_stage * tiling_.cell_m(to.position.zone);
        if (stage_.empty()) {
            stage_.push_back(from);
        }
        // The last stage may be half as long again, so that none is short.
        while (to.metres - stage_[0].metres > 1.5F * stage_m) {
            const float share =
                saturate((stage_[0].metres + stage_m - from.metres) / (to.metres - from.metres));
            from = {{mix(from.position.at, to.position.at, share),
                     mix(from.position.z, to.position.z, share), to.position.zone},
                    mix(from.metres, to.metres, share),
                    mix(from.cost, to.cost, share)};
            stage_.push_back(from);
            lay_stage();
            stage_.push_back(from);
        }
        stage_.push_back(to);
    }

    [[nodiscard]] std::optional<Footing> middle_near(const Position& position) const {
        const std::optional<Footing> footing = mesh_.locate(position, weld_m);
        return footing ? tiling_.nearest_middle(mesh_, *footing) : std::nullopt;
    }

    void lay_stage() {
        if (stage_.empty()) {
            return;
        }
        const std::optional<Footing> start = middle_near(stage_.front().position);
        const std::optional<Footing> goal = middle_near(stage_.back().position);
        Box box;
        for (const Waypoint& point : stage_) {
            box.include(point.position.at);
        }
        const float metres = stage_.back().metres - stage_.front().metres;
        const float rate = metres > 0 ? (stage_.back().cost - stage_.front().cost) / metres : 1;
        if (start) {
            go_to(start->position);
        }
        if (!start || !goal ||
            !TileSearch(mesh_, tiling_, clearance_, box, *goal).run(*start, rate, path_)) {
            for (const Waypoint& point : stage_) {
                go_to(point.position);
            }
        }
        stage_.clear();
    }

    const Mesh& mesh_;
    const Tiling& tiling_;
    Clearance clearance_;
    Path path_;
    Vector<Waypoint> stage_; // Straight legs that are yet to be laid.
};

} // namespace

Path lay_on_tiles(const Mesh& mesh, const Tiling& tiling, const Path& path, float clearance_m,
                  uint32_t& work) {
    TileLayer layer(mesh, tiling, clearance_m);
    Path laid = layer.lay(path);
    work += layer.work();
    return laid;
}

} // namespace thorp
