#include "sim/life/foresight.hpp"

namespace thorp {

void Foresight::place(uint32_t place) const {
    if (place != no_index) {
        prefetch_bytes(&life_.places[place], cache_line_bytes);
        life_.groups.expect_at(place);
    }
}

void Foresight::group(uint32_t group) const {
    if (group != no_index) {
        prefetch_whole(life_.groups[group]);
    }
}

void Foresight::groups_at(uint32_t place) const {
    for (const uint32_t row : life_.groups.at_place(place)) {
        prefetch(&life_.groups[row].members);
    }
}

void Foresight::members_at(uint32_t place) const {
    for (const uint32_t row : life_.groups.at_place(place)) {
        const Group& group = life_.groups[row];
        if (group.kind == RoleKind::queue) {
            prefetch(&life_.people[group.members.back()].membership.until);
        } else if (group.size() < group.wanted_size) {
            for (const uint32_t member : group.members) {
                prefetch(&life_.people[member].character.worst_rival);
            }
        }
    }
}

void Foresight::whole_members(uint32_t group) const {
    if (group != no_index) {
        for (const uint32_t member : life_.groups[group].members) {
            life_.people.expect(member);
            prefetch_whole(life_.people[member].character);
        }
    }
}

void Foresight::acquaintances(const Person& person) const {
    for (const Feeling& feeling : person.character.feelings) {
        life_.people.expect(feeling.about);
    }
}

void Foresight::surroundings(const Person& person) const {
    place(person.home);
    place(person.place);
    group(person.membership.group);
    if (person.journey.path != nullptr) {
        prefetch(person.journey.path.get());
    }
}

void Foresight::path_and_groups(const Person& person) const {
    if (person.journey.path != nullptr) {
        prefetch(person.journey.path->points.data());
        prefetch(&person.journey.path->points.back());
        groups_at(person.place);
    }
    if (person.membership.group != no_index) {
        for (const uint32_t member : life_.groups[person.membership.group].members) {
            prefetch_bytes(&life_.people[member], 2 * cache_line_bytes);
        }
    }
}

void Foresight::those_met(const Person& person) const {
    if (person.journey.path != nullptr && person.activity != no_index &&
        life_.content.rules.activities[person.activity].talk_chance > 0) {
        members_at(person.place);
    }
}

void Foresight::options(const Person& person) const {
    for (const uint32_t own : {person.home, person.workplace}) {
        prefetch(own != no_index ? &life_.places.position_of(own) : nullptr);
    }
    place(person.home);
    life_.people.expect(person.character.companion);
    life_.people.expect(person.character.worst_rival);
    prefetch_bytes(
        &life_.places.nearest_offering(life_.places.neighbourhood_of(person.position), 0),
        life_.content.rules.activities.size() * sizeof(Places::Nearest));
}

} // namespace thorp
