#include "sim/life/society/witnesses.hpp"

namespace thorp {

namespace {

/// Nobody's senses reach further than this many times an incident's ranges.
constexpr float keenest_senses = 2;

bool is_behind_shut_door(const LifeParts& life, const Position& from, const Position& to) {
    Box box;
    box.include(from.at);
    box.include(to.at);
    bool is_shut = false;
    life.ground.mesh().grid.for_chunks_in(from.zone, box, [&](uint32_t chunk) {
        for (const uint32_t thing : life.things.near_chunk(chunk)) {
            is_shut =
                is_shut || (life.things.blocks(thing) && life.things.crossing(thing, from, to.at));
        }
    });
    return is_shut;
}

/// Where there are no walls to ask, a place stands for a room.
bool is_in_the_open(const LifeParts& life, const Incident& incident, const Person& person,
                    const Position& position) {
    const bool is_inside = incident.place != no_index && life.places[incident.place].indoors;
    if (is_inside || life.journeys.is_indoors(person) || !life.ground.is_awake(position.zone)) {
        return person.present_at == incident.place;
    }
    return life.ground.mesh().can_see(position, incident.position) &&
           !is_behind_shut_door(life, position, incident.position);
}

} // namespace

bool is_awake(const LifeParts& life, const Person& person) {
    return person.alive && !person.is_down &&
           (person.began_at == never || person.activity == no_index ||
            !life.content.rules.activities[person.activity].is_asleep);
}

Vector<Witness> find_witnesses(const LifeParts& life, const Incident& incident, bool is_over) {
    const IncidentRule& rule = life.content.rules.incident_kinds[incident.kind];
    const float range_m =
        is_over ? rule.sight_m : std::max({rule.sight_m, rule.hearing_m, rule.through_walls_m});
    // Bodies stray from the routes that they are indexed by, and a rough position may be a chunk
    // out.
    const float reach_m = range_m * keenest_senses + 2 * chunk_size_m;

    Vector<Witness> witnesses;
    for (const uint32_t slot : life.people.whereabouts().find(
             incident.position.zone, Box::around(incident.position.at, reach_m))) {
        const Person& person = life.people[slot];
        if (!is_awake(life, person) || life.people.tag_of(slot) == incident.culprit.tag ||
            find_known(person, incident.id) != nullptr) {
            continue;
        }
        const float senses = std::min(keenest_senses, life.leaning(slot, Leaning::senses));
        const Position rough = life.journeys.rough_position_of(slot, life.clock.life_now());
        if (rough.zone != incident.position.zone ||
            distance(rough.at, incident.position.at) > range_m * senses + chunk_size_m) {
            continue;
        }

        const Position position = life.position_of(slot);
        const float metres = distance(position.at, incident.position.at) +
                             std::abs(position.z - incident.position.z);
        const auto is_within = [&](float usual_m) { return metres < usual_m * senses; };
        const bool is_open = is_within(range_m) && is_in_the_open(life, incident, person, position);
        if (is_open && is_within(rule.sight_m)) {
            witnesses.push_back({slot, is_over ? Source::found : Source::saw,
                                 !is_over && is_within(rule.recognition_m)});
        } else if (!is_over &&
                   is_within(std::max(is_open ? rule.hearing_m : 0, rule.through_walls_m))) {
            witnesses.push_back({slot, Source::heard});
        }
    }
    return witnesses;
}

} // namespace thorp
