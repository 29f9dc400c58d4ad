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

bool has_outline(const LifeParts& life, uint32_t place) {
    return place < life.content.places.size() && !life.content.places[place].building.empty();
}

/// Asks of each person in turn what they notice of one incident.
class Canvass {
public:
    Canvass(const LifeParts& life, const Incident& incident, bool is_over)
        : life_(life), incident_(incident), rule_(life.content.rules.incident_kinds[incident.kind]),
          is_over_(is_over), now_(life.clock.life_now()) {}

    [[nodiscard]] float range_m() const {
        return is_over_ ? rule_.sight_m
                        : std::max({rule_.sight_m, rule_.loudest_m(), rule_.wakes_m});
    }

    [[nodiscard]] std::optional<Witness> ask(uint32_t slot) const {
        const Person& person = life_.people[slot];
        if (!person.alive || person.tag == incident_.culprit.tag ||
            find_known(person, incident_.id) != nullptr) {
            return std::nullopt;
        }
        const bool feels = !is_over_ && person.tag == incident_.victim.tag && rule_.is_felt == true;
        const float senses =
            feels ? keenest_senses : std::min(keenest_senses, life_.leaning(slot, Leaning::senses));
        const Position rough = life_.journeys.rough_position_of(slot, now_);
        if (rough.zone != incident_.position.zone ||
            distance(rough.at, incident_.position.at) > range_m() * senses + slack_for(person)) {
            return std::nullopt;
        }
        const Position position = life_.position_of(slot);
        const float metres = is_inside_with_it(person, position)
                                 ? 0
                                 : distance(position.at, incident_.position.at) +
                                       std::abs(position.z - incident_.position.z);
        if (senses == 0 || metres > range_m() * senses) {
            return std::nullopt;
        }
        return feels ? as_victim(slot, position) : as_bystander(slot, position, metres / senses);
    }

private:
    /// A rough position may be a chunk out, and a building's door further from where it happened.
    [[nodiscard]] float slack_for(const Person& person) const {
        return person.present_at != no_index && person.present_at == incident_.place ? far_away
                                                                                     : chunk_size_m;
    }

    [[nodiscard]] bool is_inside_with_it(const Person& person, const Position& position) const {
        return incident_.place != no_index &&
               (person.is_avatar ? building_at(life_, position, no_index) : person.present_at) ==
                   incident_.place;
    }

    /// Whether no wall or shut door lies between. A building without an outline reaches as far
    /// round its door as its radius.
    [[nodiscard]] bool is_open_to(const Person& person, const Position& position) const {
        if (incident_.place != no_index) {
            return is_inside_with_it(person, position);
        }
        if (life_.journeys.is_indoors(person) && (has_outline(life_, person.present_at) ||
                                                  distance(position.at, incident_.position.at) >
                                                      life_.places[person.present_at].radius_m)) {
            return false;
        }
        return life_.things.can_see(position, incident_.position);
    }

    /// Whether `at` is outside their blind cone. Those who have no spot of their own, such as a
    /// tavern's guests, have the chance of someone who faces any way.
    [[nodiscard]] bool faces(uint32_t slot, const Position& position, Vec2 at) const {
        const MannersTuning& manners = life_.content.rules.tuning.manners;
        const Vec2 offset = at - position.at;
        const float blind = radians_per_degree * (length(offset) <= manners.social_circle_m
                                                      ? manners.blind_near_degrees
                                                      : manners.blind_far_degrees);
        const std::optional<Vec2> gaze = life_.journeys.gaze_of(slot);
        if (!gaze) {
            const uint64_t luck =
                hash_combine(life_.people[slot].luck, static_cast<uint64_t>(incident_.id));
            return Random(luck, Purpose::witness, static_cast<uint64_t>(now_)).share() *
                       full_turn >=
                   blind;
        }
        return length(offset) <= life_.content.rules.tuning.walking.radius_m ||
               dot(direction_of(offset), *gaze) >= direction_at(pi - blind / 2).x;
    }

    /// They wake, and turn to see who it was, unless they are struck down before they can.
    [[nodiscard]] Witness as_victim(uint32_t slot, const Position& position) const {
        const Person& person = life_.people[slot];
        if (!person.is_down) {
            return {slot, Source::saw, rule_.recognition_m > 0, true};
        }
        const uint32_t culprit = life_.people.find(incident_.culprit.tag);
        const Vec2 from =
            culprit != no_index ? life_.position_of(culprit).at : incident_.position.at;
        const bool saw = now_ - person.duties->fell_at <= same_blow && faces(slot, position, from);
        return {slot, saw ? Source::saw : Source::found, saw && rule_.recognition_m > 0};
    }

    /// `metres` is as far as it would be for someone of usual senses.
    [[nodiscard]] std::optional<Witness> as_bystander(uint32_t slot, const Position& position,
                                                      float metres) const {
        const Person& person = life_.people[slot];
        const bool is_asleep = !is_awake(life_, person);
        if (person.is_down || (is_asleep && (is_over_ || metres >= rule_.wakes_m))) {
            return std::nullopt;
        }
        const bool is_open = is_open_to(person, position);
        const float audible_m =
            is_open ? std::max(rule_.loudest_m(), rule_.wakes_m) : rule_.through_walls_m;
        const bool hears = !is_over_ && metres < audible_m;
        if (is_open && metres < rule_.sight_m &&
            (hears || (!is_asleep && faces(slot, position, incident_.position.at)))) {
            return Witness{slot, is_over_ ? Source::found : Source::saw,
                           !is_over_ && metres < rule_.recognition_m, hears};
        }
        return hears ? std::optional(Witness{slot, Source::heard, false, true}) : std::nullopt;
    }

    const LifeParts& life_;
    const Incident& incident_;
    const IncidentRule& rule_;
    bool is_over_;
    Time now_;
};

} // namespace

bool is_awake(const LifeParts& life, const Person& person) {
    return person.alive && !person.is_down &&
           (person.began_at == never || person.activity == no_index ||
            !life.content.rules.activities[person.activity].is_asleep);
}

uint32_t building_at(const LifeParts& life, const Position& position, uint32_t victim) {
    const uint32_t victims_place = victim != no_index ? life.people[victim].present_at : no_index;
    const bool victim_is_outside =
        victim != no_index && !life.people[victim].is_avatar &&
        !life.journeys.is_indoors(life.people[victim]) &&
        life.ground.terrain().rough_distance(life.position_of(victim), position) <= thing_reach_m;
    std::pair nearest{far_away, no_index};
    life.places.for_buildings_near(position, largest_building_m, [&](uint32_t row) {
        const Place& place = life.places[row];
        const float metres = distance(place.position.at, position.at);
        const float doorway_m =
            row == victims_place ? std::max(in_doorway_m, place.radius_m) : in_doorway_m;
        if (std::abs(place.position.z - position.z) > wall_height_m) {
            return;
        }
        if (has_outline(life, row) &&
            encloses(life.content.places[row].building, to_point(position.at))) {
            nearest = std::min(nearest, {0, row});
        } else if (metres <= doorway_m && !victim_is_outside) {
            nearest = std::min(nearest, {metres, row});
        }
    });
    return nearest.second;
}

Vector<Witness> find_witnesses(const LifeParts& life, const Incident& incident, bool is_over) {
    const Canvass canvass(life, incident, is_over);
    // Bodies stray from the routes that they are indexed by, and a rough position may be a chunk
    // out.
    Box reach =
        Box::around(incident.position.at, canvass.range_m() * keenest_senses + 2 * chunk_size_m);
    if (incident.place != no_index) {
        reach.include(life.places[incident.place].position.at);
    }
    Vector<Witness> witnesses;
    for (const uint32_t slot : life.people.whereabouts().find(incident.position.zone, reach)) {
        if (const std::optional<Witness> witness = canvass.ask(slot)) {
            witnesses.push_back(*witness);
        }
    }
    return witnesses;
}

} // namespace thorp
