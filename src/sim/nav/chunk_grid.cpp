#include "sim/nav/chunk_grid.hpp"

#include "base/error.hpp"

#include <array>

namespace thorp {

void ChunkGrid::add_zone(const Box& bounds) {
    const Point low = cell_at(bounds.low);
    const Point size = cell_at(bounds.high) - low + Point{1, 1};
    const size_t total =
        zone_of_chunk_.size() + static_cast<size_t>(size.x) * static_cast<size_t>(size.y);
    require(total <= max_chunks, "the level is too large: its zones' extents cover ", total,
            " squares of ", chunk_size_m, " m, but the limit is ", max_chunks);
    zones_.push_back({low, size.x, size.y, chunk_count()});
    zone_of_chunk_.resize(total, static_cast<uint16_t>(zones_.size() - 1));
}

Point ChunkGrid::low_corner(uint32_t chunk) const {
    const Zone& zone = zones_[zone_of(chunk)];
    const Point cell = zone.first_cell + zone.cell_of(chunk);
    return {cell.x * chunk_size_units, cell.y * chunk_size_units};
}

Box ChunkGrid::bounds(uint32_t chunk) const {
    const Vec2 low = to_metres(low_corner(chunk));
    return {low, low + Vec2{chunk_size_m, chunk_size_m}};
}

uint32_t ChunkGrid::neighbour(uint32_t chunk, Border border) const {
    constexpr std::array<Point, border_count> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    const Zone& zone = zones_[zone_of(chunk)];
    const Point cell = zone.cell_of(chunk) + steps[static_cast<size_t>(border)];
    const bool inside = cell.x >= 0 && cell.x < zone.columns && cell.y >= 0 && cell.y < zone.rows;
    return inside ? zone.chunk(cell.x, cell.y) : no_index;
}

} // namespace thorp
