#include "sim/nav/chunk_marks.hpp"

#include "base/sorted.hpp"

namespace thorp {

void ChunkMarks::mark_only(const ChunkGrid& grid, std::span<const Box> boxes) {
    Vector<uint32_t> chunks;
    for (const Box& box : boxes) {
        grid.for_chunks_in(0, box, [&](uint32_t chunk) { chunks.push_back(chunk); });
    }
    Vector<uint32_t> scratch;
    sort_and_thin_rows(chunks, grid.chunk_count_of(0), scratch);
    if (chunks == marked_) {
        return;
    }
    marked_ = std::move(chunks);
    sums_.clear();
    if (marked_.empty()) {
        return;
    }
    const Point size = grid.cell_of(grid.chunk_count_of(0) - 1) + Point{2, 2};
    width_ = size.x;
    sums_.resize(index_of(0, size.y));
    for (const uint32_t chunk : marked_) {
        const Point cell = grid.cell_of(chunk);
        sums_[index_of(cell.x + 1, cell.y + 1)] = 1;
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
