#include "sim/manners/tile_circle.hpp"

namespace thorp {
namespace {

constexpr int32_t most_rings = 3;

/// Round a cell, by their distance from it.
constexpr auto cells_round = [] {
    constexpr size_t width = 2 * most_rings + 1;
    std::array<Point, width * width - 1> cells{};
    size_t count = 0;
    for (int64_t squared = 1; count < cells.size(); ++squared) {
        for (int32_t y = -most_rings; y <= most_rings; ++y) {
            for (int32_t x = -most_rings; x <= most_rings; ++x) {
                if (dot(Point{x, y}, Point{x, y}) == squared) {
                    cells[count++] = {x, y};
                }
            }
        }
    }
    return cells;
}();

/// The middles of the nearest rings that together have room for so many.
SmallList<Vec2, 8> list_free_cells(const MannersMoment& moment, std::span<const uint32_t> members,
                                   const Footing& centre, size_t wanted) {
    const Tiling& tiling = moment.crowd.tiling();
    const uint32_t zone = centre.position.zone;
    const Point own = tiling.cell_at(zone, centre.position.at);
    SmallList<Vec2, 8> free;
    int64_t ring = 0;
    for (const Point offset : cells_round) {
        if (std::exchange(ring, dot(offset, offset)) != dot(offset, offset) &&
            free.size() >= wanted) {
            break;
        }
        const Vec2 middle = tiling.middle_of(zone, own + offset);
        bool is_free =
            moment.mesh.trace(centre.polygon, centre.position.at, middle).wall == nullptr;
        moment.crowd.grid().for_bodies_near(
            members[0], middle, std::min(1.0F, tiling.cell_m(zone) / 2),
            [&](uint32_t other, float /*metres_left*/) {
                is_free = is_free &&
                          (!moment.bodies.stands(other) || moment.are_together(members[0], other));
            });
        if (is_free) {
            free.push_back(middle);
        }
    }
    return free;
}

} // namespace

TileSeats seat_on_tiles(const MannersMoment& moment, std::span<const uint32_t> members,
                        const Footing& middle) {
    const Bodies& bodies = moment.bodies;
    // Of a pair, one stays put: a player, or else always the same one.
    const uint32_t host =
        members.size() > 2 ? no_index : std::ranges::min(members, {}, [&](uint32_t body) {
            return std::pair(!moment.is_player(body), moment.person(body));
        });
    const Footing near = host != no_index ? bodies.footing(host) : middle;
    const Footing centre = moment.crowd.tiling().nearest_middle(moment.mesh, near).value_or(near);
    SmallList<uint32_t, 8> unseated;
    for (const uint32_t body : members) {
        if (body != host) {
            unseated.push_back(body);
        }
    }
    SmallList<Vec2, 8> free = list_free_cells(moment, members, centre, unseated.size());
    TileSeats seats;
    while (!unseated.empty()) {
        std::tuple nearest{far_away, unseated[0], bodies.at[unseated[0]]};
        for (const uint32_t body : unseated) {
            for (const Vec2 cell : free) {
                const float apart = length_squared(cell - bodies.at[body]);
                nearest = apart < std::get<0>(nearest) ? std::tuple(apart, body, cell) : nearest;
            }
        }
        const TileSeat& seat =
            seats.push_back({std::get<1>(nearest), std::get<2>(nearest),
                             direction_of(centre.position.at - std::get<2>(nearest), {1, 0})});
        unseated.erase_if([&](uint32_t body) { return body == seat.body; });
        free.erase_if([&](Vec2 cell) { return cell == seat.at; });
    }
    if (host != no_index) {
        seats.push_back({host, centre.position.at, -seats[0].facing});
    }
    return seats;
}

} // namespace thorp
