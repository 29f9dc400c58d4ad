#include "sim/nav/chunk_marks.hpp"

namespace thorp {

void ChunkMarks::mark_only(const ChunkGrid& grid, std::span<const Box> boxes) {
    sums_.clear();
    if (boxes.empty()) {
        return;
    }
    const Point size = grid.cell_of(grid.chunk_count_of(0) - 1) + Point{2, 2};
    width_ = size.x;
    sums_.resize(index_of(0, size.y));
    for (const Box& box : boxes) {
        grid.for_chunks_in(0, box, [&](uint32_t chunk) {
            const Point cell = grid.cell_of(chunk);
            sums_[index_of(cell.x + 1, cell.y + 1)] = 1;
        });
    }
    for (int32_t row = 1; row < size.y; ++row) {
        uint32_t in_row = 0;
        for (int32_t column = 1; column < size.x; ++column) {
            in_row += sums_[index_of(column, row)];
            sums_[index_of(column, row)] = in_row + sums_[index_of(column, row - 1)];
        }
    }
}

} // namespace thorp
