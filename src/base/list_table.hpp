#pragma once

#include "base/archive.hpp"
#include "base/paged_table.hpp"
#include "base/prefetch.hpp"

#include <array>
#include <span>

namespace thorp {

/// A short list of plain items for each of very many rows, for about six bytes a row. The lists of
/// a few rows in a run share one block, so adding to a list outdates pointers into the others.
/// Erasing outdates none, and may be done to different rows side by side.
///
/// `Count` must hold sixteen times the length of the longest list.
template <class Item, uint32_t Step, class Count = uint16_t> class ListTable {
    static constexpr uint32_t page_rows = 16;

    struct Page {
        std::array<Count, page_rows + 1> first{};
        std::array<Count, page_rows> counts{};
        Vector<Item> items;
    };

public:
    /// One row's list. Like a span, it is passed by value.
    class List {
    public:
        List(Page& page, uint32_t row) : page_(&page), row_(row) {}

        [[nodiscard]] Item* begin() const { return page_->items.data() + page_->first[row_]; }
        [[nodiscard]] Item* end() const { return begin() + size(); }
        [[nodiscard]] uint32_t size() const { return page_->counts[row_]; }
        [[nodiscard]] bool empty() const { return size() == 0; }
        [[nodiscard]] Item& operator[](size_t index) const { return begin()[index]; }

        // NOLINTNEXTLINE(modernize-use-nodiscard): few callers want the item again.
        Item& push_back(Item item) const {
            if (page_->first[row_] + size() == page_->first[row_ + 1]) {
                widen();
            }
            return begin()[page_->counts[row_]++] = item;
        }
        template <class Predicate> void erase_if(const Predicate& is_unwanted) const {
            page_->counts[row_] =
                static_cast<Count>(std::remove_if(begin(), end(), is_unwanted) - begin());
        }
        void clear() const { page_->counts[row_] = 0; }

    private:
        void widen() const {
            constexpr size_t items_per_added_item = 8;
            Vector<Item>& items = page_->items;
            if (items.size() + Step > items.capacity()) {
                items.reserve(items.size() + items.size() / items_per_added_item + 4 * Step);
            }
            items.insert(items.begin() + page_->first[row_ + 1], Step, Item{});
            for (uint32_t later = row_ + 1; later <= page_rows; ++later) {
                page_->first[later] = static_cast<Count>(page_->first[later] + Step);
            }
        }

        Page* page_;
        uint32_t row_;
    };

    /// The number of rows that it has, which may be more than were asked for.
    [[nodiscard]] uint32_t size() const { return pages_.size() * page_rows; }
    void grow_to(uint32_t rows) { pages_.grow_to((rows + page_rows - 1) / page_rows); }

    [[nodiscard]] List operator[](uint32_t row) {
        return {pages_[row / page_rows], row % page_rows};
    }
    [[nodiscard]] std::span<const Item> operator[](uint32_t row) const {
        const Page& page = pages_[row / page_rows];
        return {page.items.data() + page.first[row % page_rows], page.counts[row % page_rows]};
    }

    /// Fetches what it takes to find a list, and then the list.
    void prefetch_heading(uint32_t row) const { prefetch_whole(pages_[row / page_rows]); }
    void prefetch_items(uint32_t row) const {
        if (const std::span<const Item> items = (*this)[row]; !items.empty()) {
            prefetch_bytes(items.data(), items.size_bytes());
        }
    }

    /// Copies the run of rows that begins at `first`, which is a multiple of sixteen like `count`.
    void copy_rows(const ListTable& from, uint32_t first, uint32_t count) {
        for (uint32_t page = first / page_rows;
             page < std::min(from.pages_.size(), (first + count) / page_rows); ++page) {
            pages_[page] = from.pages_[page];
        }
    }

    template <class... Context>
    void describe_row(Archive& archive, std::string_view name, uint32_t row, uint32_t most,
                      const Context&... context) {
        const List list = (*this)[row];
        size_t count = list.size();
        archive.begin_list(name, count, most);
        if (archive.is_reading()) {
            list.clear();
        }
        for (size_t index = 0; index < count; ++index) {
            archive.record({}, archive.is_reading() ? list.push_back({}) : list[index], context...);
        }
        archive.end_list();
    }

private:
    PagedTable<Page> pages_;
};

} // namespace thorp
