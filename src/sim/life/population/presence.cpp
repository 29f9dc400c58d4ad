#include "sim/life/population/presence.hpp"

namespace thorp {
namespace {

float metres_apart(const Position& one, const Position& other) {
    return one.zone == other.zone ? distance(one.at, other.at) + std::abs(one.z - other.z)
                                  : far_away;
}

} // namespace

Presence::Presence(const Content& content, const Places& places, const Things& things,
                   const People& people, const Positions& positions, const Population& population)
    : content_(content), places_(places), things_(things), people_(people), positions_(positions),
      population_(population) {
    for (uint32_t place = 0; place < content.places.size(); ++place) {
        if (content.places[place].kind == no_index) {
            kindless_.push_back(place);
        }
    }
}

void Presence::list_at(uint32_t place, Vector<uint32_t>& slots) const {
    const auto add = [&](uint32_t slot) {
        if (people_[slot].present_at == place && people_[slot].place == place) {
            slots.push_back(slot);
        }
    };
    people_.visitors().for_each(place, add);
    population_.residents().for_each(place, add);
}

void Presence::list_standing_near(const Position& middle, float radius_m, bool with_places,
                                  Vector<uint32_t>& slots) const {
    for (const uint32_t slot :
         people_.whereabouts().find(middle.zone, Box::around(middle.at, radius_m + chunk_size_m),
                                    Whereabouts::Trips::left_out)) {
        const Person& person = people_[slot];
        const bool is_listed = person.present_at != no_index && person.present_at == person.place;
        if (person.alive && person.is_at_rest() && (with_places || !is_listed) &&
            !positions_.is_indoors(person) &&
            metres_apart(positions_.position_of(slot), middle) <= radius_m) {
            slots.push_back(slot);
        }
    }
}

void Presence::list_round(uint32_t slot, Vector<uint32_t>& slots) const {
    slots.clear();
    const Person& person = people_[slot];
    if (const uint32_t place = person.present_at; place == no_index) {
        list_standing_near(positions_.position_of(slot), tuning_.near_m, true, slots);
    } else {
        list_at(place, slots);
        // Players, and written people with spots of their own, stand there without having come to
        // it.
        if (!places_[place].indoors && (people_.is_anyone_embodied() || !content_.cast.empty())) {
            list_standing_near(places_[place].position, places_[place].radius_m + tuning_.reach_m,
                               false, slots);
        }
    }
    sort_and_thin(slots);
    std::erase(slots, slot);
}

bool Presence::is_at(uint32_t slot, uint32_t place) const {
    const Place& it = places_[place];
    return people_[slot].present_at == place ||
           (!it.is_removed && metres_apart(positions_.position_of(slot), it.position) <=
                                  (it.indoors ? 0 : it.radius_m) + tuning_.reach_m);
}

uint32_t Presence::place_of(uint32_t slot) const {
    if (people_[slot].present_at != no_index) {
        return people_[slot].present_at;
    }
    const Position here = positions_.position_of(slot);
    std::pair nearest{far_away, no_index};
    const auto consider = [&](uint32_t place) {
        if (place != no_index && is_at(slot, place)) {
            nearest = std::min(nearest, {metres_apart(here, places_[place].position), place});
        }
    };
    std::ranges::for_each(kindless_, consider);
    for (uint32_t kind = 0; kind < content_.rules.place_kinds.size(); ++kind) {
        std::ranges::for_each(places_.nearest_of_kind(places_.neighbourhood_of(here), kind),
                              consider);
    }
    places_.for_buildings_near(here, tuning_.reach_m, consider);
    return nearest.second;
}

uint32_t Presence::place_near(const Position& position, float metres) const {
    std::pair nearest{metres, no_index};
    const auto consider = [&](uint32_t place) {
        if (place != no_index && !places_[place].is_removed) {
            nearest = std::min(
                nearest,
                {metres_apart(position, places_[place].position) - places_[place].radius_m, place});
        }
    };
    std::ranges::for_each(kindless_, consider);
    for (uint32_t kind = 0; kind < content_.rules.place_kinds.size(); ++kind) {
        std::ranges::for_each(places_.nearest_of_kind(places_.neighbourhood_of(position), kind),
                              consider);
    }
    return nearest.second;
}

float Presence::metres_between(uint32_t first, uint32_t second) const {
    return metres_apart(positions_.position_of(first), positions_.position_of(second));
}

bool Presence::are_together(uint32_t first, uint32_t second, float metres) const {
    const Person& one = people_[first];
    const Person& other = people_[second];
    if (one.present_at != no_index && one.present_at == other.present_at) {
        return true;
    }
    return metres_between(first, second) <= metres &&
           (positions_.is_indoors(one) || positions_.is_indoors(other) ||
            things_.can_see(positions_.position_of(first), positions_.position_of(second)));
}

} // namespace thorp
