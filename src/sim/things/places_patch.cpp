#include "sim/nav/route.hpp"
#include "sim/things/places.hpp"

namespace thorp {

namespace {

void translate_place(Place& place, const Translation& translation) {
    place.position = translation(place.position);
    place.offers = translation.activities.of_set(place.offers);
    translation.place_kinds.apply(place.kind);
    place.larder = place.larder.translated(translation.goods);
    place.fabric.since_day = translation.day(place.fabric.since_day);
}

/// `before` and `after` are the place as each version would have made it.
void merge_place(Place& place, const Place& before, const Place& after) {
    // Origins may have shifted, which rounds.
    if (before.position.zone != after.position.zone ||
        distance(before.position.at, after.position.at) > weld_m ||
        std::abs(before.position.z - after.position.z) > weld_m) {
        place.position = after.position;
    }
    place.offers = merged(place.offers, before.offers, after.offers);
    place.kind = merged(place.kind, before.kind, after.kind);
    place.capacity = merged(place.capacity, before.capacity, after.capacity);
    place.radius_m = merged(place.radius_m, before.radius_m, after.radius_m);
    place.indoors = merged(place.indoors, before.indoors, after.indoors);
    place.labels = merged(place.labels, before.labels, after.labels);
    place.is_private = merged(place.is_private, before.is_private, after.is_private);
}

/// For a place that the files still have. `fresh` is as they would begin it.
void merge_fabric(Place& place, const Place& fresh, bool was_plot) {
    const bool is_plot = fresh.fabric.state != Fabric::State::fixed;
    if (was_plot && !is_plot && place.fabric.state != Fabric::State::fixed) {
        place.is_removed = false;
        place.fabric = {};
    } else if (is_plot && !was_plot && !place.is_removed) {
        place.fabric.state = Fabric::State::standing;
    }
    place.fabric.state = place.kind != no_index ? place.fabric.state : Fabric::State::fixed;
}

/// A name that the files have changed wins over the game's, as other fields do. A place that they
/// no longer have (`after` is null) keeps its name, for those who remember it.
void merge_name(Place& place, const PlaceSource& before, const PlaceSource* after) {
    if (after == nullptr && place.own_name->empty()) {
        place.own_name.edit() = shortened(before.name, max_key_bytes);
    } else if (after != nullptr && after->name != before.name) {
        place.own_name = {};
    }
}

/// For a place that no file has. False if there is no floor near it.
bool keep_on_floor(Place& place, const Ground& ground) {
    const std::optional<Position> floor = ground.floor_near(place.position, rescue_reach_m);
    if (floor && distance(floor->at, place.position.at) > weld_m) {
        place.position = *floor;
    }
    return floor.has_value();
}

/// Reports it too.
Places::Upset upset_between(const Place& played, const Place& place, PatchReport& report) {
    const bool has_moved = place.position != played.position;
    if (!has_moved && place.kind == played.kind && place.indoors == played.indoors) {
        return Places::Upset::none;
    }
    report.note(has_moved ? "moved" : "changed", "place", place.key);
    return Places::Upset::changed;
}

} // namespace

/// Every old row gets a new one, since timelines and incidents point at them.
void Places::match_rows(const Places& old, Translation& translation) {
    RowMap& map = translation.places;
    const KeyIndex written(keys_of(content_.places), "place");
    map.rows.resize(old.count(), no_index);
    for (uint32_t row = 0; row < old.count(); ++row) {
        if (const uint32_t same = written.find(old[row].key);
            map.rows[row] == no_index && same != no_index && map.earlier[same] == no_index &&
            (!old[row].is_removed || old.find(old[row].key) == no_index)) {
            map.match(row, same);
        }
        if (map.rows[row] == no_index) {
            require(count() < max_places, "too many places: the limit is ", max_places);
            map.earlier.push_back(no_index);
            map.match(row, count());
            places_.emplace_back();
        }
    }
}

Vector<Places::Upset> Places::take_over(const Places& old, const Ground& old_ground, Ground& ground,
                                        Translation& translation) {
    match_rows(old, translation);
    Vector<Upset> upsets(count());
    for (uint32_t old_row = 0; old_row < old.count(); ++old_row) {
        const uint32_t row = translation.places(old_row);
        const bool was_written = old_row < translation.before.places.size();
        const bool is_written = row < content_.places.size();
        if (is_written && !was_written && old[old_row].is_removed) {
            continue; // It has been brought back, and begins afresh.
        }
        Place place = old[old_row];
        Place before = was_written ? place_from(translation.before.places[old_row],
                                                old.baked_.fixtures->landmarks[old_row])
                                   : place_from(place_of_kind(translation.before.rules, place.kind),
                                                place.position);
        translate_place(place, translation);
        translate_place(before, translation);
        const Place played = place;
        if (was_written) {
            merge_name(place, translation.before.places[old_row],
                       is_written ? &content_.places[row] : nullptr);
        }
        if (is_written) {
            merge_place(place, before, places_[row]);
            merge_fabric(place, places_[row],
                         was_written && translation.before.places[old_row].is_plot);
            place.key = places_[row].key;
            if (content_.places[row].is_plot) {
                ground.set_building(row, !was_written || old_ground.stands(old_row));
            }
        } else {
            merge_place(place, before,
                        place_from(place_of_kind(content_.rules, place.kind), before.position));
            place.fabric = {};
            const bool is_gone = !keep_on_floor(place, ground) || was_written ||
                                 translation.zones.drops(old[old_row].position.zone) ||
                                 translation.place_kinds.drops(old[old_row].kind);

            upsets[row] = is_gone && !place.is_removed ? Upset::gone : Upset::none;
        }
        if (upsets[row] == Upset::gone && !was_written) {
            translation.report.note("dropped", "place", place.key);
        } else if (upsets[row] == Upset::none && !place.is_removed) {
            upsets[row] = upset_between(played, place, translation.report);
        }
        place.is_removed = place.is_removed || upsets[row] == Upset::gone;
        places_[row] = std::move(place);
    }
    reset_caches();
    return upsets;
}

} // namespace thorp
