#include "sim/nav/mesh.hpp"

#include <array>
#include <bit>

namespace thorp {
namespace {

/// Routes run exactly through corners and along walls, so a walk may graze a wall by this much.
constexpr float graze_m = 0.003F;
/// A guard against going round in circles among slivers; far more than any real walk crosses.
constexpr uint32_t max_trace_steps = 1U << 16U;
constexpr int max_slides = 3;

/// The side by which a ray leaves a polygon. Where it grazes both, a portal wins over a wall,
/// unless the ray has left it behind: one that runs along a wall also grazes portals in line with
/// it.
const Side* exit_side(std::span<const Side> sides, Vec2 from, Vec2 direction, float travelled_m) {
    const Side* exit = nullptr;
    float best = -far_away;
    for (const Side& side : sides) {
        if (dot(direction, side.outwards) <= 0) {
            continue;
        }
        const float within =
            std::min(cross(side.start - from, direction), cross(direction, side.end - from));
        const bool is_open = side.neighbour && within >= -graze_m &&
                             std::max(dot(side.start - from, direction),
                                      dot(side.end - from, direction)) >= travelled_m - graze_m;
        const float score = is_open ? within + 2 * chunk_size_m : within;
        if (score > best) {
            best = score;
            exit = &side;
        }
    }
    return exit;
}

} // namespace

Vec2 Mesh::nearest_in(PolygonRef ref, Vec2 at) const {
    if (depth_in(ref, at) >= 0) {
        return at;
    }
    Vec2 nearest;
    float least = far_away;
    for (const Side& side : sides(ref)) {
        const Vec2 point = nearest_on_segment(side.start, side.end, at);
        if (length_squared(point - at) < least) {
            least = length_squared(point - at);
            nearest = point;
        }
    }
    return nearest;
}

std::optional<Footing> Mesh::locate(const Position& position, float reach_m) const {
    // Nearly every position is on the floor already, and a short reach is much quicker.
    const std::optional<Footing> underfoot = nearest_within(position, std::min(reach_m, weld_m));
    const bool is_level =
        underfoot && std::abs(underfoot->position.z - position.z) <= step_height_m;
    if (is_level || reach_m <= weld_m) {
        return underfoot;
    }
    const std::optional<Footing> covered =
        uncut != nullptr ? uncut->locate(position, weld_m) : std::nullopt;
    const std::optional<Footing> beside =
        covered ? nearest_within(position, reach_m, covered->polygon) : std::nullopt;
    return beside ? beside : nearest_within(position, reach_m);
}

std::optional<Footing> Mesh::nearest_within(const Position& position, float reach_m,
                                            PolygonRef uncut_start) const {
    std::optional<Footing> nearest;
    float least = far_away;
    Box box = Box::around(position.at, reach_m);
    grid.for_chunks_in(position.zone, Box(box), [&](uint32_t chunk) {
        const uint32_t count = chunks[chunk] != nullptr ? count_of(chunks[chunk]->polygons) : 0;
        for (uint32_t index = 0; index < count && least > 0; ++index) {
            if (!chunks[chunk]->polygons[index].bounds.overlaps(box)) {
                continue;
            }
            const PolygonRef ref = PolygonRef::make(chunk, index);
            const Footing found = footing(ref, nearest_in(ref, position.at));
            const float across = length_squared(found.position.at - position.at);
            const float apart = across + square(found.position.z - position.z);
            if (across <= square(reach_m) && apart < least &&
                (!uncut_start ||
                 uncut->trace(uncut_start, position.at, found.position.at).wall == nullptr)) {
                least = apart;
                nearest = found;
                box = Box::around(position.at, std::min(reach_m, std::sqrt(apart)));
            }
        }
    });
    return nearest;
}

Trace Mesh::trace(PolygonRef start, Vec2 from, Vec2 to) const {
    const float total = distance(from, to);
    const Vec2 direction = direction_of(to - from);
    const Box near_end = Box::around(to, weld_m);
    Trace result{to, start};
    float travelled = 0;
    // A ray along a side or through a corner can go round in a ring. This is Brent's way to tell.
    std::pair<PolygonRef, float> seen{start, -1};
    while (true) {
        const bool inside =
            polygon(result.polygon).bounds.overlaps(near_end) && depth_in(result.polygon, to) >= 0;
        const Side* exit =
            inside ? nullptr : exit_side(sides(result.polygon), from, direction, travelled);
        float until = total;
        if (exit != nullptr) {
            // Rounding can put the crossing far off a side that the ray runs along.
            const auto [first, last] =
                std::minmax({dot(exit->start - from, direction), dot(exit->end - from, direction)});
            const float crossing = -exit->distance_outside(from) / dot(direction, exit->outwards);
            until = std::clamp(std::clamp(crossing, first, last), travelled, total);
        }
        result.cost += (until - travelled) * polygon(result.polygon).cost;
        travelled = until;
        if (exit == nullptr || travelled >= total) {
            return result;
        }
        const std::pair here{result.polygon, travelled};
        if (!exit->neighbour || here == seen || ++result.steps == max_trace_steps) {
            if (depth_in(result.polygon, to) < -graze_m) {
                result.reached = from + direction * travelled;
                result.wall = exit;
            }
            return result;
        }
        seen = std::has_single_bit(result.steps) ? here : seen;
        result.polygon = exit->neighbour;
    }
}

Trace Mesh::slide(PolygonRef start, Vec2 from, Vec2 to) const {
    Trace result = trace(start, from, to);
    const Side* first_wall = result.wall;
    for (int slides = 1; slides < max_slides && result.wall != nullptr; ++slides) {
        const Vec2 outwards = result.wall->outwards;
        to = to - outwards * dot(to - result.reached, outwards);
        result = trace(result.polygon, result.reached, to);
    }
    result.reached = nearest_in(result.polygon, result.reached);
    result.wall = first_wall;
    return result;
}

void Mesh::for_walls_near(PolygonRef start, Vec2 at, float reach_m,
                          FunctionRef<void(const Side&)> visit) const {
    constexpr size_t max_polygons = 12;
    std::array<PolygonRef, max_polygons> found{start};
    size_t count = 1;
    for (size_t next = 0; next < count; ++next) {
        for (const Side& side : sides(found[next])) {
            const float outside = side.distance_outside(at);
            if (outside < -reach_m || outside > weld_m ||
                length_squared(nearest_on_segment(side.start, side.end, at) - at) >
                    square(reach_m)) {
                continue;
            }
            if (!side.neighbour) {
                visit(side);
            } else if (count < max_polygons &&
                       std::find(found.begin(), found.end(), side.neighbour) == found.end()) {
                found[count++] = side.neighbour;
            }
        }
    }
}

} // namespace thorp
