#include "sim/nav/wide_route.hpp"

#include "sim/nav/clearance.hpp"
#include "sim/nav/wide_search.hpp"

namespace thorp {
namespace {

/// A straight line is taken in place of a bent one that is cheaper by up to this factor.
constexpr float straightness_worth = 1.01F;

class Widener {
public:
    Widener(const Terrain& terrain, float clearance_m)
        : terrain_(terrain), clearance_m_(clearance_m), clearance_(terrain.mesh, clearance_m) {}

    [[nodiscard]] uint32_t work() const { return clearance_.work(); }

    /// Empty if the way has no room somewhere.
    std::optional<Path> widen(const Path& narrow) {
        const Vector<Waypoint>& points = narrow.points;
        path_ = {};
        spots_.clear();
        for (size_t next = 1; next < points.size(); ++next) {
            const Waypoint& from = points[next - 1];
            const Waypoint& to = points[next];
            if (to.leg == Leg::straight) {
                const std::optional<Footing> start = terrain_.mesh.locate(from.position, weld_m);
                if (!start || !clearance_.widen(*start, to.position.at, spots_)) {
                    return std::nullopt;
                }
            } else if (to.leg == Leg::link &&
                       is_too_narrow(terrain_, from.position, to.position, clearance_m_)) {
                return std::nullopt;
            } else {
                add_spots();
                go_to(from.position);
                path_.add_leg(from, to);
            }
        }
        add_spots();
        return std::move(path_);
    }

    /// Whoever has been put where there is no room may squeeze out to the nearest spot that has.
    [[nodiscard]] Anchor way_out_from(const Anchor& start) const {
        constexpr int directions = 16;
        constexpr int rings = 8;
        const Mesh& mesh = terrain_.mesh;
        const Footing& footing = start.footing;
        if (!mesh.has(footing.polygon)) {
            return start;
        }
        std::optional<Footing> spot = clearance_.fit(footing);
        for (int index = directions; !spot && index < rings * directions; ++index) {
            const int ring = index / directions;
            const Vec2 way =
                direction_at(full_turn * static_cast<float>(index % directions) / directions);
            const Trace out =
                mesh.trace(footing.polygon, footing.position.at,
                           footing.position.at + way * (clearance_m_ * static_cast<float>(ring)));
            spot = clearance_.fit(mesh.footing(out.polygon, out.reached));
        }
        return spot ? terrain_.anchor_at(*spot) : start;
    }

    /// Empty if they fit nowhere near it.
    [[nodiscard]] std::optional<Anchor> way_in_to(const Anchor& goal) const {
        if (!terrain_.mesh.has(goal.footing.polygon)) {
            return goal;
        }
        const std::optional<Footing> spot = clearance_.fit(goal.footing);
        return spot ? std::optional(terrain_.anchor_at(*spot)) : std::nullopt;
    }

private:
    void go_to(const Position& position) {
        if (path_.points.empty()) {
            path_.points.push_back({position});
        } else if (const float metres = distance(path_.points.back().position.at, position.at);
                   metres > 0) {
            path_.add(position, Leg::straight, metres, metres);
        }
    }

    /// The cost of going straight from one spot to a later one, if that is as good as by those
    /// between.
    [[nodiscard]] std::optional<float> short_cut(size_t from, size_t to) const {
        const Position& end = spots_[to].position;
        const std::optional<Trace> way = clearance_.walk(spots_[from], end.at);
        const bool holds = way && way->cost <= (costs_[to] - costs_[from]) * straightness_worth &&
                           std::abs(terrain_.mesh.polygon(way->polygon).plane.z_at(end.at) -
                                    end.z) <= step_height_m;
        return holds ? std::optional(way->cost) : std::nullopt;
    }

    /// Adds as few of the spots as will do. It tries ever longer leaps, and then ever shorter ones.
    void add_spots() {
        costs_.assign(1, 0);
        for (size_t next = 1; next < spots_.size(); ++next) {
            const Footing& from = spots_[next - 1];
            costs_.push_back(
                costs_.back() +
                terrain_.mesh.trace(from.polygon, from.position.at, spots_[next].position.at).cost);
        }
        if (!spots_.empty()) {
            go_to(spots_[0].position);
        }
        for (size_t from = 0; from + 1 < spots_.size();) {
            size_t to = from + 1;
            float cost = costs_[to] - costs_[from];
            bool has_failed = false;
            for (size_t leap = 1; leap > 0; leap = has_failed ? leap / 2 : 2 * leap) {
                const std::optional<float> cut =
                    to + leap < spots_.size() ? short_cut(from, to + leap) : std::nullopt;
                has_failed = has_failed || !cut;
                to += cut ? leap : 0;
                cost = cut.value_or(cost);
            }
            path_.add(spots_[to].position, Leg::straight,
                      distance(spots_[from].position.at, spots_[to].position.at), cost);
            from = to;
        }
        spots_.clear();
    }

    const Terrain& terrain_;
    float clearance_m_;
    Clearance clearance_;
    Path path_;
    Vector<Footing> spots_; // Of the straight legs since the last of another kind.
    Vector<float> costs_;   // From the first of them.
};

} // namespace

std::optional<Path> find_wide_way(const Terrain& terrain, const Path& usual, const Anchor& from,
                                  const Anchor& to, Traveller traveller, uint32_t& work) {
    Widener widener(terrain, traveller.clearance_m);
    const std::optional<Anchor> goal = widener.way_in_to(to);
    std::optional<Path> path = goal ? widener.widen(usual) : std::nullopt;
    if (goal && !path) {
        const std::optional<Path> other =
            search_widely(terrain, widener.way_out_from(from), *goal, traveller, work);
        path = other ? widener.widen(*other) : std::nullopt;
    }
    work += widener.work();
    return path;
}

} // namespace thorp
