#pragma once

#include "sim/nav/chunk_grid.hpp"

namespace thorp {

/// Some chunks of the first zone. It tells in constant time whether a box touches any of them.
class ChunkMarks {
public:
    /// Marks the chunks under these boxes, and no others.
    void mark_only(const ChunkGrid& grid, std::span<const Box> boxes);

    [[nodiscard]] bool is_empty() const { return sums_.empty(); }

    /// It must not be empty.
    [[nodiscard]] bool touches(const ChunkGrid& grid, const Box& box) const {
        const Point low = grid.cell_near({box.low});
        const Point end = grid.cell_near({box.high}) + Point{1, 1};
        return sums_[index_of(end.x, end.y)] + sums_[index_of(low.x, low.y)] !=
               sums_[index_of(low.x, end.y)] + sums_[index_of(end.x, low.y)];
    }

private:
    [[nodiscard]] uint32_t index_of(int32_t column, int32_t row) const {
        return static_cast<uint32_t>(row * width_ + column);
    }

    Vector<uint32_t> marked_; // Sorted.
    int32_t width_ = 0;
    Vector<uint32_t> sums_; // For each corner of a chunk, the marks to its south-west.
};

} // namespace thorp
