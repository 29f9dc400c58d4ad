#pragma once

#include "base/memory.hpp"

#include <algorithm>
#include <numeric>

namespace thorp {

/// Union-find. A set is named by its smallest member, whatever the order of joining.
class DisjointSets {
public:
    explicit DisjointSets(uint32_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0U);
    }

    uint32_t find(uint32_t member) {
        while (parents_[member] != member) {
            parents_[member] = parents_[parents_[member]];
            member = parents_[member];
        }
        return member;
    }

    void join(uint32_t a, uint32_t b) {
        a = find(a);
        b = find(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    Vector<uint32_t> parents_;
};

} // namespace thorp
