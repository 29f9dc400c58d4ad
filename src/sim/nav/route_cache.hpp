#pragma once

#include "base/hash_index.hpp"
#include "sim/nav/route.hpp"

namespace thorp {

/// Remembers routes together with the work that they took, so a hit is charged what a miss costs
/// and no result can tell the two apart. When it is full, the older half is forgotten.
class RouteCache {
public:
    /// Null on a miss. Valid until the next change.
    [[nodiscard]] const Route* find(const RouteRequest& request) const;
    void add(const RouteRequest& request, const Route& route);
    void clear();
    /// Forgets those that a change inside the box could alter.
    void forget_near(const Box& changed);

private:
    struct Generation {
        Vector<std::pair<RouteRequest, Route>> entries;
        HashIndex index;
        size_t bytes = 0;
    };

    std::array<Generation, 2> generations_; // The newer first.
};

} // namespace thorp
