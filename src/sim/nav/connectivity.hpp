#pragma once

#include "sim/nav/summary.hpp"

namespace thorp {

/// Which island each region of each chunk lies on. Two regions on different islands have no way
/// between them. The islands' numbers depend on the order of past changes, so only compare them.
class Connectivity {
public:
    using Summaries = std::span<const Shared<ChunkSummary>>;

    /// Visits every chunk.
    void find(Summaries summaries);
    /// Follows a change to some chunks, whose summaries were `before`. It visits those alone,
    /// unless a way through them has opened or closed. Then it goes on as far as the nearest way
    /// round, or over whatever has been cut off.
    void update(Summaries summaries, std::span<const uint32_t> sorted_chunks, Summaries before);

    [[nodiscard]] uint32_t island_of(uint32_t chunk, uint32_t region) const {
        return current_name_of(islands_[first_regions_[chunk] + region]);
    }

private:
    class Flood;

    [[nodiscard]] uint32_t current_name_of(uint32_t island) const {
        while (merged_into_[island] != island) {
            island = merged_into_[island];
        }
        return island;
    }
    [[nodiscard]] uint32_t new_island();

    Vector<uint32_t> first_regions_; // By chunk.
    Vector<uint32_t> islands_;       // By region. A chunk that gains regions moves to the end.
    Vector<uint32_t> merged_into_;   // By island.
    size_t most_entries_ = 0;        // Past this, the last two are mostly leftovers.
};

} // namespace thorp
