#pragma once

#include "base/small_list.hpp"
#include "base/sorted.hpp"

namespace thorp {

using Housemates = SmallList<uint32_t, 8>;

/// Who lives at each place. It is a cache: a list for each home, linked through people's slots.
class Residents {
public:
    void add(uint32_t slot, uint32_t home) {
        firsts_.resize(std::max<size_t>(firsts_.size(), home + 1), no_index);
        links_.resize(std::max<size_t>(links_.size(), slot + 1));
        const uint32_t next = std::exchange(firsts_[home], slot);
        links_[slot] = {no_index, next};
        if (next != no_index) {
            links_[next].previous = slot;
        }
    }

    /// They must have been added.
    void remove(uint32_t slot, uint32_t home) {
        const auto [previous, next] = links_[slot];
        (previous != no_index ? links_[previous].next : firsts_[home]) = next;
        if (next != no_index) {
            links_[next].previous = previous;
        }
    }

    /// In no fixed order. `home` may be `no_index`.
    template <class Visit> void for_each(uint32_t home, const Visit& visit) const {
        for (uint32_t slot = home < firsts_.size() ? firsts_[home] : no_index; slot != no_index;
             slot = links_[slot].next) {
            visit(slot);
        }
    }

    /// In order of slot, so that a load changes no answer.
    [[nodiscard]] Housemates of(uint32_t home) const {
        Housemates slots;
        for_each(home, [&](uint32_t slot) { slots.push_back(slot); });
        std::sort(slots.begin(), slots.end());
        return slots;
    }

    /// Likewise, but nobody if it is too large for all to know each other, as a barracks is.
    [[nodiscard]] Housemates close_household(uint32_t home) const {
        constexpr uint32_t largest = 16;
        uint32_t count = 0;
        for (uint32_t slot = home < firsts_.size() ? firsts_[home] : no_index;
             slot != no_index && count <= largest; slot = links_[slot].next) {
            ++count;
        }
        return count <= largest ? of(home) : Housemates();
    }

private:
    struct Link {
        uint32_t previous = no_index;
        uint32_t next = no_index;
    };

    Vector<uint32_t> firsts_; // By place.
    Vector<Link> links_;      // By slot.
};

} // namespace thorp
