// Sets that are kept as lists in order, so that every machine visits their members alike.
#pragma once

#include "base/memory.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

namespace thorp {

/// Sorts, and leaves one of each value.
template <class Value> void sort_and_thin(Vector<Value>& values) {
    if (values.size() < 2) {
        return;
    }
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

/// Likewise, for rows of a table that has `row_count`. A long list is sorted by its digits, which
/// takes no guesses of the processor.
inline void sort_and_thin_rows(Vector<uint32_t>& rows, uint32_t row_count,
                               Vector<uint32_t>& scratch) {
    constexpr size_t fewest_sorted_by_digits = 48;
    constexpr uint32_t digit_bits = 8;
    constexpr uint32_t digit_mask = (1U << digit_bits) - 1;
    if (rows.size() < fewest_sorted_by_digits) {
        sort_and_thin(rows);
        return;
    }
    scratch.resize(rows.size());
    for (uint32_t shift = 0; uint64_t{row_count} >> shift != 0; shift += digit_bits) {
        std::array<uint32_t, digit_mask + 1> next{};
        for (const uint32_t row : rows) {
            ++next[row >> shift & digit_mask];
        }
        uint32_t first = 0;
        for (uint32_t& count : next) {
            first += std::exchange(count, first);
        }
        for (const uint32_t row : rows) {
            scratch[next[row >> shift & digit_mask]++] = row;
        }
        rows.swap(scratch);
    }
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
}

/// Does nothing if it is there already.
template <class Value> void insert_sorted(Vector<Value>& values, Value value) {
    if (const auto place = std::lower_bound(values.begin(), values.end(), value);
        place == values.end() || *place != value) {
        values.insert(place, value);
    }
}

/// The rows of a table that are free. The lowest is taken first, so which one a newcomer gets
/// follows from the state, and not from the order in which they were freed.
class FreeRows {
public:
    [[nodiscard]] bool empty() const { return heap_.empty(); }
    [[nodiscard]] size_t size() const { return heap_.size(); }
    void clear() { heap_.clear(); }

    void add(uint32_t row) {
        heap_.push_back(row);
        std::push_heap(heap_.begin(), heap_.end(), std::greater());
    }

    [[nodiscard]] uint32_t take_lowest() {
        std::pop_heap(heap_.begin(), heap_.end(), std::greater());
        const uint32_t row = heap_.back();
        heap_.pop_back();
        return row;
    }

private:
    Vector<uint32_t> heap_;
};

} // namespace thorp
