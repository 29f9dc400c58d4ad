#include "sim/life/travel/spots.hpp"

#include "sim/things/pitches.hpp"

namespace thorp {

Position Spots::spot_at(const Person& person, uint32_t place) const {
    const Place& there = places_[place];
    return there.indoors ? there.position
                         : find_spot_in(ground_.mesh(), there, spots_taken(place, person),
                                        {person.journey.spot_seed, Purpose::spot});
}

Vector<Vec2> Spots::spots_taken(uint32_t place, const Person& person) const {
    const Position& middle = places_[place].position;
    const float radius_m = places_[place].radius_m;
    Vector<Vec2> spots;
    for (const uint32_t slot : people_.whereabouts().find(
             middle.zone, Box::around(middle.at, radius_m), Whereabouts::Trips::left_out)) {
        const Person& other = people_[slot];
        const bool is_with_them =
            &other == &person || (other.membership.group != no_index &&
                                  other.membership.group == person.membership.group);
        const bool walks = other.doing == Doing::travelling;
        if (other.place == place && !is_with_them &&
            (walks ? other.journey.exact : other.has_spot)) {
            const Vec2 spot =
                walks ? other.journey.path->points.back().position.at : other.position.at;
            if (distance(spot, middle.at) < radius_m) {
                spots.push_back(spot);
            }
        }
    }
    return spots;
}

} // namespace thorp
