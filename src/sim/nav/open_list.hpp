#pragma once

#include "base/memory.hpp"

#include <algorithm>
#include <bit>
#include <functional>

namespace thorp {

/// The frontier of a best-first search. Equal estimates leave in the order of their nodes, so the
/// standard library's choice of heap cannot show.
class OpenList {
public:
    struct Entry {
        float estimate;
        uint32_t node;
    };

    void clear() { heap_.clear(); }
    [[nodiscard]] bool empty() const { return heap_.empty(); }

    /// `estimate` must not be negative; then its bits sort as it does.
    void push(float estimate, uint32_t node) {
        heap_.push_back(uint64_t{std::bit_cast<uint32_t>(estimate)} << 32U | node);
        std::push_heap(heap_.begin(), heap_.end(), std::greater());
    }

    Entry pop() {
        std::pop_heap(heap_.begin(), heap_.end(), std::greater());
        const uint64_t top = heap_.back();
        heap_.pop_back();
        return {std::bit_cast<float>(static_cast<uint32_t>(top >> 32U)),
                static_cast<uint32_t>(top)};
    }

private:
    Vector<uint64_t> heap_;
};

} // namespace thorp
