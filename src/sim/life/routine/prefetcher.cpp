#include "sim/life/routine/prefetcher.hpp"

namespace thorp {
namespace {

/// From the start of one part of a record to the end of a later one.
template <class First, class Last> void prefetch_parts(const First& first, const Last& last) {
    const auto address_of = [](const void* part) { return reinterpret_cast<uintptr_t>(part); };
    prefetch_bytes(&first, address_of(&last) + sizeof last - address_of(&first));
}

} // namespace

void Prefetcher::record(uint32_t slot) const {
    prefetch_parts(people_[slot], people_[slot].character.practice_hours);
}

void Prefetcher::place(uint32_t place) const {
    if (place != no_index) {
        prefetch_bytes(&places_[place], cache_line_bytes);
    }
}

void Prefetcher::surroundings(uint32_t slot) const {
    const Person& person = people_[slot];
    person.timeline.prefetch_end();
    place(person.place);
    if (person.doing == Doing::travelling) {
        groups_.prefetch_at(person.place);
        people_.whereabouts().prefetch_for(slot);
        people_.prefetch_sighting(person.character.companion);
        people_.prefetch_sighting(person.character.best_friend);
    }
    place(person.home);
    if (person.membership.group != no_index) {
        prefetch_whole(groups_[person.membership.group]);
    }
}

void Prefetcher::signs_on_arrival(const Person& person) const {
    if (person.doing == Doing::travelling) {
        prefetch(groups_.at_place(person.place).data());
    }
}

void Prefetcher::circles_on_arrival(const Person& person) const {
    if (person.doing == Doing::travelling) {
        circles_at(person.place);
    }
}

void Prefetcher::circles_at(uint32_t place) const {
    for (const GroupSign sign : groups_.at_place(place)) {
        if (sign.free_places() > 0) {
            prefetch(&groups_[sign.row]);
        }
    }
}

void Prefetcher::options(uint32_t slot) const {
    const Person& person = people_[slot];
    prefetch(people_.appeals_of(slot));
    prefetch(person.workplace != no_index ? &places_.position_of(person.workplace) : nullptr);
    place(person.home);
    people_.prefetch_sighting(person.tag);
    people_.prefetch_sighting(person.character.companion);
    people_.prefetch_sighting(person.character.worst_rival);
    const uint32_t neighbourhood = places_.neighbourhood_of(person.position);
    prefetch_bytes(places_.nearest().metres_to_offers(neighbourhood),
                   content_.rules.lanes.width * sizeof(float));
    prefetch_bytes(&places_.nearest_offering(neighbourhood, 0),
                   content_.rules.activities.size() * sizeof(Places::Nearest));
}

void Prefetcher::company_of(const Person& person) const {
    if (person.membership.group != no_index) {
        prefetch(groups_.at_place(person.present_at).data());
        for (const uint32_t member : groups_[person.membership.group].members) {
            prefetch_parts(people_[member], people_[member].activity);
        }
    }
}

void Prefetcher::headings(uint32_t slot) const {
    prefetch_whole(people_[slot].character);
    people_.tables().feelings.prefetch_heading(slot);
    people_.tables().knowledge.prefetch_heading(slot);
    people_.tables().memories.prefetch_heading(slot);
}

void Prefetcher::lists(uint32_t slot) const {
    people_.tables().feelings.prefetch_items(slot);
    people_.tables().knowledge.prefetch_items(slot);
    people_.tables().memories.prefetch_items(slot);
    if (const uint32_t home = people_[slot].home; home != no_index) {
        prefetch_parts(places_[home], places_[home].fabric);
    }
}

void Prefetcher::acquaintances(uint32_t slot) const {
    for (const Feeling& feeling : people_.feelings(slot)) {
        people_.prefetch_sighting(feeling.about);
    }
}

std::span<const uint32_t> Prefetcher::circle_of(uint32_t slot) const {
    const uint32_t group = slot != no_index ? people_[slot].membership.group : no_index;
    return group != no_index ? groups_[group].members.items() : std::span<const uint32_t>();
}

void Prefetcher::talkers(uint32_t slot) const {
    for (const uint32_t member : circle_of(slot)) {
        const Person& person = people_[member];
        prefetch_parts(person, person.leanings);
        prefetch_parts(person.character, person.character.faction);
        people_.tables().feelings.prefetch_heading(member);
        people_.tables().knowledge.prefetch_heading(member);
    }
}

void Prefetcher::what_talkers_know(uint32_t slot) const {
    for (const uint32_t member : circle_of(slot)) {
        if (people_[slot].present_at != people_[slot].home) {
            people_.tables().feelings.prefetch_items(member);
        }
        people_.tables().knowledge.prefetch_items(member);
    }
}

} // namespace thorp
