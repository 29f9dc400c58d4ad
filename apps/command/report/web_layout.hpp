// Whom the web of friends shows, and where. Each household is a disc with its members inside, and
// friendships between households draw the discs together. Nothing is left to chance, so one census
// always gives one picture.
#pragma once

#include "common/census.hpp"
#include "common/town_map.hpp"

namespace app {

/// Lengths are in the distance between two neighbours in a household.
struct WebLayout {
    struct Disc {
        std::vector<uint32_t> members;
        bool is_household = false; ///< Otherwise it is someone without a home.
        Spot middle{};

        [[nodiscard]] double radius() const;
        [[nodiscard]] Spot spot_of_member(size_t index) const;
    };

    std::vector<Disc> discs; ///< None overlaps another.
    Extent extent;
};

/// Past `most_people`, it shows the households that are fewest friendships away from one, in the
/// largest part of the town that friendships connect. If that part runs out, the next largest
/// follows. The cost beyond choosing them depends only on `most_people`.
[[nodiscard]] WebLayout lay_out_web(const Census& census, size_t most_people);

} // namespace app
