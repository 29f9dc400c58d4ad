#pragma once

#include "sim/life/store/people.hpp"
#include "sim/nav/ground.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// Where in a place people stand. Nobody has a spot until a body needs it.
class Spots {
public:
    Spots(const Ground& ground, const Places& places, const People& people)
        : ground_(ground), places_(places), people_(people) {}

    [[nodiscard]] Position spot_at(const Person& person, uint32_t place) const;
    /// Where those at a place stand or are about to, apart from `person` and their group.
    [[nodiscard]] Vector<Vec2> spots_taken(uint32_t place, const Person& person) const;

private:
    const Ground& ground_;
    const Places& places_;
    const People& people_;
};

} // namespace thorp
