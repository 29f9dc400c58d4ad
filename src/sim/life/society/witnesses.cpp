#include "sim/life/society/witnesses.hpp"

#include "sim/nav/sight.hpp"

namespace thorp {
namespace {

/// Nobody's senses reach further than this many times an incident's ranges.
constexpr float keenest_senses = 2;
/// No building reaches further from its door.
constexpr float largest_building_m = 128;
constexpr float in_doorway_m = 0.5F;
/// A blow and the knock-out that it causes may be told to thorp this far apart.
constexpr Time same_blow = 1000;

} // namespace

bool Witnesses::has_outline(uint32_t place) const {
    return place < content_.places.size() && !content_.places[place].building.empty();
}

/// Buildings have lamps, and so do the zones that lie beyond the first.
bool Witnesses::is_dark_at(const Incident& incident) const {
    constexpr float twilight_hours = 1;
    const Calendar& calendar = content_.calendar;
    const float daylight_hours =
        hours_per_day * calendar.seasons[calendar.date_of(clock_.today()).season].daylight;
    return incident.place == no_index && incident.position.zone == 0 &&
           (std::abs(clock_.hour() - hours_per_day / 2) > daylight_hours / 2 + twilight_hours ||
            content_.beliefs.night.left_at(clock_.hour()) > 0);
}

std::optional<Witness> Witnesses::ask(const Canvass& canvass, uint32_t slot) const {
    const Incident& incident = canvass.incident;
    const Person& person = people_[slot];
    const bool feels =
        !canvass.is_over && person.tag == incident.victim.tag && canvass.rule.is_felt == true;
    const float senses =
        feels ? keenest_senses : std::min(keenest_senses, person.leanings[Leaning::senses]);
    const float range_m = canvass.range_m() * senses;
    if (!person.alive || person.tag == incident.culprit.tag ||
        !positions_.may_be_near(slot, incident.position, range_m, clock_.life_now()) ||
        people_.find_belief(slot, incident.id) != nullptr) {
        return std::nullopt;
    }
    // A rough position may be a chunk out, and a building's door further from where it happened.
    const float slack_m = person.present_at != no_index && person.present_at == incident.place
                              ? far_away
                              : chunk_size_m;
    const Position rough = positions_.rough_position_of(slot);
    if (rough.zone != incident.position.zone ||
        distance(rough.at, incident.position.at) > range_m + slack_m) {
        return std::nullopt;
    }
    const Position position = positions_.position_of(slot);
    const float metres = is_inside_with(incident, person, position)
                             ? 0
                             : distance(position.at, incident.position.at) +
                                   std::abs(position.z - incident.position.z);
    if (senses == 0 || metres > range_m) {
        return std::nullopt;
    }
    return feels ? as_victim(canvass, slot, position)
                 : as_bystander(canvass, slot, position, metres / senses);
}

bool Witnesses::is_inside_with(const Incident& incident, const Person& person,
                               const Position& position) const {
    return incident.place != no_index && (person.is_avatar ? building_at(position, no_index)
                                                           : person.present_at) == incident.place;
}

/// Whether no wall or shut door lies between. A building without an outline reaches as far round
/// its door as its radius.
bool Witnesses::is_open_to(const Incident& incident, const Person& person,
                           const Position& position) const {
    if (incident.place != no_index) {
        return is_inside_with(incident, person, position);
    }
    if (positions_.is_indoors(person) &&
        (has_outline(person.present_at) ||
         distance(position.at, incident.position.at) > places_[person.present_at].radius_m)) {
        return false;
    }
    return things_.can_see(position, incident.position);
}

/// Whether `at` is outside their blind cone. Those who have no spot of their own, such as a
/// tavern's guests, have the chance of someone who faces any way.
bool Witnesses::faces(const Incident& incident, uint32_t slot, const Position& position,
                      Vec2 at) const {
    const MannersTuning& manners = content_.rules.tuning.manners;
    const Vec2 offset = at - position.at;
    const float blind = radians_per_degree * (length(offset) <= manners.social_circle_m
                                                  ? manners.blind_near_degrees
                                                  : manners.blind_far_degrees);
    const std::optional<Vec2> gaze = positions_.gaze_of(slot);
    if (!gaze) {
        const uint64_t seed =
            hash_combine(people_[slot].random_seed, static_cast<uint64_t>(incident.id));
        return Random(seed, Purpose::witness, static_cast<uint64_t>(clock_.life_now())).share() *
                   full_turn >=
               blind;
    }
    return length(offset) <= content_.rules.tuning.walking.radius_m ||
           dot(direction_of(offset), *gaze) >= direction_at(pi - blind / 2).x;
}

/// They wake, and turn to see who it was, unless they are struck down before they can.
Witness Witnesses::as_victim(const Canvass& canvass, uint32_t slot,
                             const Position& position) const {
    const Person& person = people_[slot];
    if (!person.is_down()) {
        return {slot, Source::saw, canvass.rule.recognition_m > 0, true};
    }
    const uint32_t culprit = people_.find(canvass.incident.culprit.tag);
    const Vec2 from =
        culprit != no_index ? positions_.position_of(culprit).at : canvass.incident.position.at;
    const bool saw = clock_.life_now() - person.duties->fell_at <= same_blow &&
                     faces(canvass.incident, slot, position, from);
    return {slot, saw ? Source::saw : Source::found, saw && canvass.rule.recognition_m > 0};
}

/// `metres` is as far as it would be for someone of usual senses.
std::optional<Witness> Witnesses::as_bystander(const Canvass& canvass, uint32_t slot,
                                               const Position& position, float metres) const {
    const auto& [incident, rule, is_over] = canvass;
    const Person& person = people_[slot];
    const bool is_asleep = !people_.is_awake(slot);
    if (person.is_down() || (is_asleep && (is_over || metres >= rule.wakes_m))) {
        return std::nullopt;
    }
    const bool is_open = is_open_to(incident, person, position);
    const float audible_m =
        is_open ? std::max(rule.loudest_m(), rule.wakes_m) : rule.through_walls_m;
    const bool hears = !is_over && metres < audible_m;
    if (is_open && metres < rule.sight_m &&
        (hears || (!is_asleep && faces(incident, slot, position, incident.position.at)))) {
        const BeliefRules& beliefs = content_.beliefs;
        const bool is_dark = is_dark_at(incident);
        const float recognition_m =
            std::min(rule.recognition_m, rule.sight_m) * (is_dark ? beliefs.dark_recognition : 1);
        const bool recognises = !is_over && metres < recognition_m;
        const float by_distance =
            recognises ? mix(1.0F, beliefs.far_sureness, saturate(2 * metres / recognition_m - 1))
                       : 1;
        return Witness{slot, is_over ? Source::found : Source::saw, recognises, hears,
                       by_distance * (is_dark && recognises ? beliefs.dark_sureness : 1)};
    }
    return hears ? std::optional(Witness{slot, Source::heard, false, true}) : std::nullopt;
}

uint32_t Witnesses::building_at(const Position& position, uint32_t victim) const {
    const uint32_t victims_place = victim != no_index ? people_[victim].present_at : no_index;
    const bool victim_is_outside =
        victim != no_index && !people_[victim].is_avatar &&
        !positions_.is_indoors(people_[victim]) &&
        ground_.terrain().rough_distance(positions_.position_of(victim), position) <= thing_reach_m;
    std::pair nearest{far_away, no_index};
    places_.for_buildings_near(position, largest_building_m, [&](uint32_t row) {
        const Place& place = places_[row];
        const float metres = distance(place.position.at, position.at);
        const float doorway_m =
            row == victims_place ? std::max(in_doorway_m, place.radius_m) : in_doorway_m;
        if (std::abs(place.position.z - position.z) > wall_height_m) {
            return;
        }
        if (has_outline(row) && encloses(content_.places[row].building, to_point(position.at))) {
            nearest = std::min(nearest, {0, row});
        } else if (metres <= doorway_m && !victim_is_outside) {
            nearest = std::min(nearest, {metres, row});
        }
    });
    return nearest.second;
}

Vector<Witness> Witnesses::find_among(const Incident& incident,
                                      std::span<const uint32_t> slots) const {
    const Canvass canvass{incident, content_.rules.incident_kinds[incident.kind], false};
    Vector<Witness> witnesses;
    for (const uint32_t slot : slots) {
        // A zone that sleeps has no walls to see by.
        if (!ground_.is_awake(incident.position.zone) && people_.is_awake(slot)) {
            witnesses.push_back({slot, Source::saw, canvass.rule.recognition_m > 0});
        } else if (const std::optional<Witness> witness = ground_.is_awake(incident.position.zone)
                                                              ? ask(canvass, slot)
                                                              : std::nullopt) {
            witnesses.push_back(*witness);
        }
    }
    return witnesses;
}

Vector<Witness> Witnesses::find(const Incident& incident, bool is_over) const {
    const Canvass canvass{incident, content_.rules.incident_kinds[incident.kind], is_over};
    // Bodies stray from the routes that they are indexed by, and a coarse leg may be a chunk out.
    const float slack_m = people_.is_anyone_embodied() ? 2 * chunk_size_m : chunk_size_m / 2;
    Box reach = Box::around(incident.position.at, canvass.range_m() * keenest_senses + slack_m);
    if (incident.place != no_index) {
        reach.include(places_[incident.place].position.at);
    }
    Vector<Witness> witnesses;
    const std::span<const uint32_t> slots =
        people_.whereabouts().find(incident.position.zone, reach);
    visit_with_hints(
        slots.size(),
        [&](size_t index) {
            if (const std::optional<Witness> witness = ask(canvass, slots[index])) {
                witnesses.push_back(*witness);
            }
        },
        [&](size_t index) {
            const Person& person = people_[slots[index]];
            prefetch(&person);
            prefetch(&person.leanings);
            prefetch(&person.position);
            prefetch_whole(person.journey);
        });
    return witnesses;
}

} // namespace thorp
