#pragma once

#include "base/assert.hpp"
#include "base/memory.hpp"

#include <algorithm>

namespace thorp {

/// A table whose rows never move. It grows by blocks of pages, so adding a row never copies the
/// rest.
template <class Item> class PagedTable {
public:
    /// Each row is `width` items.
    explicit PagedTable(uint32_t width = 1) : width_(width) {}
    ~PagedTable() = default;
    PagedTable(const PagedTable&) = delete;
    PagedTable& operator=(const PagedTable&) = delete;
    PagedTable(PagedTable&&) noexcept = default;
    PagedTable& operator=(PagedTable&&) noexcept = default;

    [[nodiscard]] uint32_t size() const { return size_; }

    /// For a table of width 1.
    [[nodiscard]] Item& operator[](uint32_t row) {
        THORP_ASSERT(row < size_ && width_ == 1);
        return pages_[row / page_rows][row % page_rows];
    }
    [[nodiscard]] const Item& operator[](uint32_t row) const {
        THORP_ASSERT(row < size_ && width_ == 1);
        return pages_[row / page_rows][row % page_rows];
    }
    /// The first item of a row.
    [[nodiscard]] Item* row_at(uint32_t row) const {
        THORP_ASSERT(row < size_);
        return pages_[row / page_rows] + size_t{row % page_rows} * width_;
    }

    /// Adds rows of default items, if it has fewer. What it adds at once lies together.
    void grow_to(uint32_t rows) {
        reserve(rows);
        while (size_ < rows) {
            Vector<Item>& block = blocks_[filling_];
            const size_t added =
                std::min<size_t>(rows - size_, (block.capacity() - block.size()) / width_);
            block.resize(block.size() + added * width_);
            size_ += static_cast<uint32_t>(added);
            filling_ += block.size() == block.capacity() ? 1 : 0;
        }
    }

    void reserve(uint32_t rows) {
        const uint32_t room = count_of(pages_) * page_rows;
        if (rows <= room) {
            return;
        }
        const uint32_t added =
            std::max(rows - room, std::min(room / rows_per_added_row, most_rows_added));
        const uint32_t pages = (added + page_rows - 1) / page_rows;
        Vector<Item> block;
        block.reserve(size_t{pages} * page_rows * width_);
        pages_.reserve(pages_.size() + pages);
        Item* first = blocks_.emplace_back(std::move(block)).data();
        for (size_t page = 0; page < pages; ++page) {
            pages_.push_back(first + page * page_rows * width_);
        }
    }

private:
    static constexpr uint32_t page_rows = 256;
    static constexpr uint32_t rows_per_added_row = 8;
    static constexpr uint32_t most_rows_added = 16384;

    Vector<Item*> pages_;
    uint32_t size_ = 0;
    uint32_t width_;
    Vector<Vector<Item>> blocks_;
    uint32_t filling_ = 0; // The first block that has room.
};

} // namespace thorp
