#pragma once

#include "base/small_list.hpp"
#include "base/sorted.hpp"

namespace thorp {

using Housemates = SmallList<uint32_t, 16>;

/// Lists of rows, such as who lives at each place. A row is in one list at most, and the lists are
/// linked through the rows. It is a cache.
class RowLists {
public:
    void add(uint32_t row, uint32_t list) {
        firsts_.resize(std::max<size_t>(firsts_.size(), list + 1), no_index);
        links_.resize(std::max<size_t>(links_.size(), row + 1));
        const uint32_t next = std::exchange(firsts_[list], row);
        links_[row] = {no_index, next};
        if (next != no_index) {
            links_[next].previous = row;
        }
    }

    /// They must have been added.
    void remove(uint32_t row, uint32_t list) {
        const auto [previous, next] = links_[row];
        (previous != no_index ? links_[previous].next : firsts_[list]) = next;
        if (next != no_index) {
            links_[next].previous = previous;
        }
    }

    /// In no fixed order. `list` may be `no_index`.
    template <class Visit> void for_each(uint32_t list, const Visit& visit) const {
        for (uint32_t row = list < firsts_.size() ? firsts_[list] : no_index; row != no_index;
             row = links_[row].next) {
            visit(row);
        }
    }

    /// In order of row, so that a load changes no answer.
    [[nodiscard]] Housemates of(uint32_t list) const {
        Housemates rows;
        for_each(list, [&](uint32_t row) { rows.push_back(row); });
        std::sort(rows.begin(), rows.end());
        return rows;
    }

    /// Likewise, but nobody if a household is too large for all to know each other, as a barracks
    /// is.
    [[nodiscard]] Housemates close_household(uint32_t list) const {
        constexpr uint32_t largest = 16;
        uint32_t count = 0;
        for (uint32_t row = list < firsts_.size() ? firsts_[list] : no_index;
             row != no_index && count <= largest; row = links_[row].next) {
            ++count;
        }
        return count <= largest ? of(list) : Housemates();
    }

private:
    struct Link {
        uint32_t previous = no_index;
        uint32_t next = no_index;
    };

    Vector<uint32_t> firsts_; // By list.
    Vector<Link> links_;      // By row.
};

} // namespace thorp
