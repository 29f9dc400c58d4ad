#include "sim/nav/corridor.hpp"

#include "base/prefetch.hpp"
#include "base/thread_local.hpp"
#include "sim/nav/open_list.hpp"

namespace thorp {
namespace {

const ThreadLocal<OpenList> polygon_frontier;
const ThreadLocal<Corridor> chunk_corridor;

/// A point to walk from or to, and the cost of each metre on its side of a portal.
struct Weighted {
    Vec2 at;
    float cost = 1;
};

/// The point of a portal by which the walk between two points is cheapest.
Vec2 best_crossing(Vec2 start, Vec2 end, Weighted from, Weighted to) {
    const Vec2 along = end - start;
    if (from.cost == to.cost) {
        return straightest_crossing(start, end, from.at, to.at);
    }
    // The walk refracts. Its cost is convex along the portal, so bisect on the slope.
    constexpr int halvings = 7;
    float low = nearest_share(start, end, from.at);
    float high = nearest_share(start, end, to.at);
    if (low == high) {
        return mix(start, end, low);
    }
    if (low > high) {
        std::swap(low, high);
        std::swap(from, to);
    }
    // The slope is each side's cost times the sine of its angle. Their squares are compared,
    // multiplied out, which needs no root.
    const float size = length_squared(along);
    const float from_foot = dot(from.at - start, along) / size;
    const float to_foot = dot(to.at - start, along) / size;
    const float from_off = square(cross(along, from.at - start) / size);
    const float to_off = square(cross(along, to.at - start) / size);
    float step = (high - low) / 2;
    float middle = low + step;
    for (int halving = 0; halving < halvings; ++halving) {
        const float behind = square(middle - from_foot);
        const float ahead = square(to_foot - middle);
        step /= 2;
        middle += std::copysign(step, square(to.cost) * ahead * (behind + from_off) -
                                          square(from.cost) * behind * (ahead + to_off));
    }
    return mix(start, end, middle);
}

} // namespace

/// A* over the sides of one chunk. Each is crossed where that best serves the goal.
class Corridor::Search {
public:
    Search(const Mesh& mesh, PolygonRef goal_polygon, Vec2 goal, Vector<Node>& nodes)
        : chunk_(*mesh.chunks[goal_polygon.chunk()]), goal_polygon_(goal_polygon), goal_(goal),
          least_cost_(chunk_.least_cost), nodes_(nodes), frontier_(*polygon_frontier) {
        nodes_.assign(chunk_.sides.size(), {});
        frontier_.clear();
    }

    /// The side by which the goal's polygon is entered, or `no_index`.
    uint32_t run(PolygonRef start_polygon, Vec2 start, uint32_t& work) {
        expand(start_polygon, {start, 0}, no_index);
        while (!frontier_.empty()) {
            const uint32_t side = frontier_.pop().node;
            if (std::exchange(nodes_[side].closed, true)) {
                continue;
            }
            ++work;
            if (chunk_.sides[side].neighbour == goal_polygon_) {
                return side;
            }
            expand(chunk_.sides[side].neighbour, nodes_[side], side);
        }
        return no_index;
    }

private:
    void expand(PolygonRef ref, Node from, uint32_t parent) {
        const Polygon& polygon = chunk_.polygons[ref.index()];
        for (uint32_t index = polygon.first_side; index < polygon.first_side + polygon.side_count;
             ++index) {
            const Side& side = chunk_.sides[index];
            if (!side.neighbour || side.neighbour.chunk() != ref.chunk() || nodes_[index].closed ||
                (parent != no_index && owns(side.neighbour, parent))) {
                continue;
            }
            const float beyond = chunk_.polygons[side.neighbour.index()].cost;
            const Vec2 at =
                best_crossing(side.start, side.end, {from.at, polygon.cost}, {goal_, beyond});
            const float cost = from.cost + distance(from.at, at) * polygon.cost;
            const float rate = side.neighbour == goal_polygon_ ? beyond : least_cost_;
            const float estimate = cost + distance(at, goal_) * rate;
            Node& node = nodes_[index];
            if (estimate < node.cost + distance(node.at, goal_) * rate) {
                node = {at, cost, parent, false};
                frontier_.push(estimate, index);
            }
        }
    }

    [[nodiscard]] bool owns(PolygonRef ref, uint32_t side) const {
        const Polygon& polygon = chunk_.polygons[ref.index()];
        return side - polygon.first_side < polygon.side_count;
    }

    const ChunkMesh& chunk_;
    PolygonRef goal_polygon_;
    Vec2 goal_;
    float least_cost_;
    Vector<Node>& nodes_;
    OpenList& frontier_;
};

inline Corridor::Portal& Corridor::add_portal(const ChunkMesh& chunk, uint32_t side,
                                              PolygonRef into, bool backwards) {
    const Side& found = chunk.sides[side];
    Portal& portal = portals_.emplace_back();
    portal.left = backwards ? found.start : found.end;
    portal.right = backwards ? found.end : found.start;
    portal.into = into;
    portal.cost = chunk.least_cost;
    portal.side = side;
    portal.left_is_wall = backwards ? found.starts_at_wall : found.ends_at_wall;
    portal.right_is_wall = backwards ? found.ends_at_wall : found.starts_at_wall;
    return portal;
}

void Corridor::begin(const Mesh& mesh, PolygonRef polygon, Vec2 at) {
    portals_.assign(1, {at, at, at, polygon, mesh.polygon(polygon).cost});
    end_ = at;
}

bool Corridor::extend_within_chunk(const Mesh& mesh, PolygonRef polygon, Vec2 at, uint32_t& work) {
    const PolygonRef start = portals_.back().into;
    if (start != polygon) {
        const uint32_t last = Search(mesh, polygon, at, nodes_).run(start, end_, work);
        if (last == no_index) {
            return false;
        }
        const auto first_new = static_cast<ptrdiff_t>(portals_.size());
        const ChunkMesh& chunk = *mesh.chunks[polygon.chunk()];
        for (uint32_t index = last; index != no_index; index = nodes_[index].parent) {
            Portal& portal = add_portal(chunk, index, chunk.sides[index].neighbour);
            portal.crossing = nodes_[index].at;
            portal.cost = chunk.polygons[portal.into.index()].cost;
        }
        std::reverse(portals_.begin() + first_new, portals_.end());
    }
    end_ = at;
    return true;
}

void Corridor::follow(const Mesh& mesh, std::span<const uint32_t> sides, bool backwards,
                      const Footing& to) {
    const ChunkMesh& chunk = *mesh.chunks[to.polygon.chunk()];
    const size_t first_new = portals_.size();
    for (size_t index = 0; !backwards && index < sides.size(); ++index) {
        add_portal(chunk, sides[index], chunk.sides[sides[index]].neighbour);
    }
    for (size_t index = sides.size(); backwards && index-- > 0;) {
        add_portal(chunk, sides[index],
                   index > 0 ? chunk.sides[sides[index - 1]].neighbour : to.polygon, true);
    }
    // Crossings matter only where the cost changes. They are chosen as a search would.
    for (size_t index = first_new; !chunk.has_one_cost && index < portals_.size(); ++index) {
        Portal& portal = portals_[index];
        portal.cost = chunk.polygons[portal.into.index()].cost;
        end_ = portal.crossing =
            best_crossing(portal.right, portal.left, {end_, portals_[index - 1].cost},
                          {to.position.at, portal.cost});
    }
    end_ = to.position.at;
}

void Corridor::cross_into(const Mesh& mesh, uint32_t side, PolygonRef polygon) {
    const ChunkMesh& before = *mesh.chunks[portals_.back().into.chunk()];
    const ChunkMesh& beyond = *mesh.chunks[polygon.chunk()];
    Portal& portal = side != no_index ? add_portal(before, side, polygon)
                                      : portals_.emplace_back(Portal{end_, end_, end_, polygon});
    portal.crossing = end_;
    portal.cost = beyond.has_one_cost ? beyond.least_cost : beyond.polygons[polygon.index()].cost;
}

void Corridor::list_sides(Vector<uint32_t>& sides) const {
    for (const Portal& portal : std::span(portals_).subspan(1)) {
        sides.push_back(portal.side);
    }
}

std::span<const Corner> Corridor::pull() {
    portals_.push_back({end_, end_, end_, portals_.back().into});
    pull_between_changes_of_cost();
    // The search chose each crossing by the goal. Now the corners on either side are known.
    if (!refractions_.empty()) {
        for (const auto& [index, corner] : refractions_) {
            Portal& portal = portals_[index];
            portal.crossing = best_crossing(portal.right, portal.left,
                                            {corners_[corner - 1].at, portals_[index - 1].cost},
                                            {corners_[corner + 1].at, portal.cost});
            corners_[corner].at = portal.crossing;
        }
        pull_between_changes_of_cost();
    }
    portals_.pop_back();
    return corners_;
}

void Corridor::prefetch_open_corners(const Mesh& mesh) const {
    const auto for_polygons = [&](const auto& visit) {
        for (size_t index = 1; index + 1 < corners_.size(); ++index) {
            const size_t end = std::min<size_t>(corners_[index + 1].portal + 1, portals_.size());
            for (size_t portal = corners_[index - 1].portal;
                 corners_[index].wall == 0 && portal < end; ++portal) {
                visit(portals_[portal].into);
            }
        }
    };
    for_polygons([&](PolygonRef ref) { prefetch_whole(mesh.polygon(ref)); });
    for (const Corner& corner : corners_) {
        prefetch(&mesh.polygon(corner.polygon).plane);
    }
    for_polygons([&](PolygonRef ref) {
        const std::span<const Side> sides = mesh.sides(ref);
        prefetch_bytes(sides.data(), sides.size_bytes());
    });
}

void Corridor::pull_between_changes_of_cost() {
    corners_.assign(1, {portals_[0].crossing, portals_[0].into});
    refractions_.clear();
    size_t first = 0;
    for (size_t index = 1; index + 1 < portals_.size(); ++index) {
        if (portals_[index].cost != portals_[first].cost) {
            pull_between(std::exchange(first, index), index);
            refractions_.emplace_back(index, corners_.size() - 1);
        }
    }
    pull_between(first, portals_.size() - 1);
}

/// The funnel algorithm, from one portal's crossing to another's.
void Corridor::pull_between(size_t first, size_t last) {
    struct Rim {
        Vec2 at;
        size_t portal;
    };
    Rim apex{portals_[first].crossing, first};
    Rim left = apex;
    Rim right = apex;
    for (size_t index = first + 1; index <= last; ++index) {
        const Portal& portal = portals_[index];
        const Vec2 new_left = index == last ? portal.crossing : portal.left;
        const Vec2 new_right = index == last ? portal.crossing : portal.right;
        if (index != last && left.at == apex.at && right.at == apex.at &&
            length_squared(nearest_on_segment(new_left, new_right, apex.at) - apex.at) <
                square(weld_m / 4)) {
            apex.portal = index; // Standing in the portal, so that it confines nothing.
            left = right = apex;
            continue;
        }
        const bool right_narrows = cross(right.at - apex.at, new_right - apex.at) >= 0;
        const bool left_narrows = cross(left.at - apex.at, new_left - apex.at) <= 0;
        const Rim* bend = nullptr;
        if (right_narrows && cross(left.at - apex.at, new_right - apex.at) > 0) {
            bend = &left;
        } else if (left_narrows && cross(right.at - apex.at, new_left - apex.at) < 0) {
            bend = &right;
        }
        if (bend != nullptr) {
            apex = *bend;
            const Portal& rounded = portals_[apex.portal];
            const bool is_left = bend == &left;
            const bool is_wall = is_left ? rounded.left_is_wall : rounded.right_is_wall;
            const int8_t side = is_left ? 1 : -1;
            add_corner(apex.at, apex.portal, is_wall ? side : int8_t{0});
            left = right = apex;
            index = apex.portal;
            continue;
        }
        right = right_narrows ? Rim{new_right, index} : right;
        left = left_narrows ? Rim{new_left, index} : left;
    }
    add_corner(portals_[last].crossing, last, 0);
}

void Corridor::add_corner(Vec2 at, size_t portal, int8_t wall) {
    const float metres = distance(corners_.back().at, at);
    corners_.push_back({at,
                        portals_[portal].into,
                        {metres, metres * portals_[portal - 1].cost},
                        wall,
                        static_cast<uint32_t>(portal)});
}

Stride stride_within_chunk(const Mesh& mesh, const Footing& from, const Footing& to, uint32_t& work,
                           Vector<uint32_t>* sides) {
    if (from.polygon == to.polygon) {
        const float metres = distance(from.position.at, to.position.at);
        return {metres, metres * mesh.polygon(from.polygon).cost};
    }
    Corridor& corridor = *chunk_corridor;
    corridor.begin(mesh, from.polygon, from.position.at);
    if (mesh.polygon(from.polygon).region != mesh.polygon(to.polygon).region ||
        !corridor.extend_within_chunk(mesh, to.polygon, to.position.at, work)) {
        return {};
    }
    if (sides != nullptr) {
        corridor.list_sides(*sides);
    }
    Stride total{0, 0};
    for (const Corner& corner : corridor.pull()) {
        total.metres += corner.from_previous.metres;
        total.cost += corner.from_previous.cost;
    }
    return total;
}

} // namespace thorp
