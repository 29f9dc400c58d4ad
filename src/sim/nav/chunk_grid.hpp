#pragma once

#include "base/ids.hpp"
#include "base/outline.hpp"

namespace thorp {

constexpr float chunk_size_m = 16;
constexpr int32_t chunk_size_units = 16 * units_per_metre;
constexpr uint32_t max_chunks = 1U << 18U;

/// In this order, a border's opposite is two further on.
enum class Border : uint8_t { east, north, west, south };
constexpr uint32_t border_count = 4;
constexpr Border opposite(Border border) {
    return static_cast<Border>((static_cast<uint32_t>(border) + 2) % border_count);
}

/// Numbers the square chunks of all zones in one series.
class ChunkGrid {
public:
    /// Refuses to go past `max_chunks`.
    void add_zone(const Box& bounds);

    [[nodiscard]] uint32_t zone_count() const { return count_of(zones_); }
    [[nodiscard]] uint32_t chunk_count() const { return count_of(zone_of_chunk_); }
    [[nodiscard]] uint32_t zone_of(uint32_t chunk) const { return zone_of_chunk_[chunk]; }
    /// A zone's chunks are numbered in a row.
    [[nodiscard]] uint32_t first_chunk_of(uint32_t zone) const { return zones_[zone].first_chunk; }
    [[nodiscard]] uint32_t chunk_count_of(uint32_t zone) const {
        return static_cast<uint32_t>(zones_[zone].columns * zones_[zone].rows);
    }
    /// Its column and row in its zone.
    [[nodiscard]] Point cell_of(uint32_t chunk) const {
        return zones_[zone_of(chunk)].cell_of(chunk);
    }
    /// That of `chunk_at`.
    [[nodiscard]] Point cell_near(const Position& position) const {
        return zones_[position.zone].nearest_cell(position.at);
    }
    [[nodiscard]] uint32_t chunk_of(uint32_t zone, Point cell) const {
        return zones_[zone].chunk(cell.x, cell.y);
    }
    [[nodiscard]] Point low_corner(uint32_t chunk) const;
    [[nodiscard]] Box bounds(uint32_t chunk) const;
    /// `no_index` at the zone's edge.
    [[nodiscard]] uint32_t neighbour(uint32_t chunk, Border border) const;

    /// The chunk that holds a position, or else the nearest of its zone.
    [[nodiscard]] uint32_t chunk_at(const Position& position) const {
        const Zone& zone = zones_[position.zone];
        const Point cell = zone.nearest_cell(position.at);
        return zone.chunk(cell.x, cell.y);
    }

    /// Visits `chunk_at` of every position in the box, in rising order.
    template <class Visit>
    void for_chunks_in(uint32_t zone_index, const Box& box, const Visit& visit) const {
        const Zone& zone = zones_[zone_index];
        const Point low = zone.nearest_cell(box.low);
        const Point high = zone.nearest_cell(box.high);
        for (int32_t row = low.y; row <= high.y; ++row) {
            for (int32_t column = low.x; column <= high.x; ++column) {
                visit(zone.chunk(column, row));
            }
        }
    }

private:
    struct Zone {
        Point first_cell; // Counted from the zone's origin.
        int32_t columns = 0;
        int32_t rows = 0;
        uint32_t first_chunk = 0;

        [[nodiscard]] Point nearest_cell(Vec2 at) const {
            const Point cell = cell_at(at) - first_cell;
            return {std::clamp(cell.x, 0, columns - 1), std::clamp(cell.y, 0, rows - 1)};
        }
        [[nodiscard]] uint32_t chunk(int32_t column, int32_t row) const {
            return first_chunk + static_cast<uint32_t>(row * columns + column);
        }
        [[nodiscard]] Point cell_of(uint32_t chunk) const {
            const auto index = static_cast<int32_t>(chunk - first_chunk);
            return {index % columns, index / columns};
        }
    };

    static Point cell_at(Vec2 at) {
        // Not every processor has an instruction for std::floor.
        const auto floor_of = [](float value) {
            const auto whole = static_cast<int32_t>(value);
            return whole - (value < static_cast<float>(whole) ? 1 : 0);
        };
        return {floor_of(at.x / chunk_size_m), floor_of(at.y / chunk_size_m)};
    }

    Vector<Zone> zones_;
    Vector<uint16_t> zone_of_chunk_;
};

} // namespace thorp
