#include "sim/things/places.hpp"

#include "base/hash.hpp"
#include "base/sorted.hpp"
#include "sim/content/names.hpp"
#include "sim/things/sites.hpp"

namespace thorp {
namespace {

NearestPlaces::Uses uses_of(const Place& place) {
    return place.is_removed ? NearestPlaces::Uses{} : NearestPlaces::Uses{place.offers, place.kind};
}

bool has_door(const Place& place) { return place.indoors && !place.is_removed; }

} // namespace

Places::Places(const Content& content, const Terrain& baked)
    : content_(content), baked_(baked), nearest_(baked, content.rules) {
    for (size_t index = 0; index < content.places.size(); ++index) {
        add(content.places[index], baked.fixtures->landmarks[index]);
    }
    index_keys();
}

Place place_from(const PlaceSource& source, const Position& position) {
    return {.position = position,
            .offers = source.offers,
            .kind = source.kind,
            .capacity = source.capacity,
            .radius_m = source.radius_m,
            .indoors = source.indoors,
            .is_private = source.is_private,
            .key = source.key,
            .labels = source.labels};
}

void Places::add(const PlaceSource& source, const Position& position) {
    require(places_.size() < max_places, "too many places: the limit is ", max_places);
    places_.push_back(place_from(source, position));
    if (source.is_plot) {
        places_.back().is_removed = source.begins_empty;
        places_.back().fabric.state =
            source.begins_empty ? Fabric::State::empty : Fabric::State::standing;
    }
}

uint32_t Places::put(const PlaceSource& source, const Position& position) {
    uint32_t row = row_of(source.key, true);
    if (row == no_index) {
        row = count();
        add(source, position);
        by_key_.insert(hash_text(source.key), row);
        places_[row].is_removed = true; // It is in no list yet.
    }
    Place place = places_[row];
    place.position = position;
    place.offers = source.offers;
    place.kind = source.kind;
    place.capacity = source.capacity;
    place.radius_m = source.radius_m;
    place.indoors = source.indoors;
    place.labels = source.labels;
    place.own_name = {};
    if (!source.name.empty()) {
        place.own_name.edit() = source.name;
    }
    place.is_removed = place.has_warned = false;
    place.fabric = {};
    replace(row, std::move(place));
    return row;
}

void Places::remove(uint32_t place) {
    Place gone{.position = places_[place].position, .is_removed = true, .key = places_[place].key};
    gone.own_name.edit() = shortened(name_of(place), max_key_bytes);
    replace(place, std::move(gone));
}

void Places::set_standing(uint32_t place, bool stands) {
    Place changed = places_[place];
    changed.is_removed = !stands;
    changed.larder = {};
    replace(place, std::move(changed));
}

void Places::replace(uint32_t row, Place place) {
    unlist(row);
    places_[row] = std::move(place);
    list(row);
}

void Places::list(uint32_t row) {
    const Place& place = places_[row];
    nearest_.list(row, place.position, uses_of(place));
    if (has_door(place)) {
        insert_sorted(doors_, std::pair(baked_.mesh.grid.chunk_at(place.position), row));
    }
}

void Places::unlist(uint32_t row) {
    const Place& place = places_[row];
    nearest_.unlist(row, uses_of(place));
    if (has_door(place)) {
        doors_.erase(std::lower_bound(doors_.begin(), doors_.end(),
                                      std::pair(baked_.mesh.grid.chunk_at(place.position), row)));
    }
}

void Places::lay_out(uint32_t people, uint64_t seed, const Translation* patch) {
    Vector<int64_t> missing(content_.rules.place_kinds.size());
    for (const Place& place : places_) {
        if (place.kind != no_index && !place.is_removed) {
            --missing[place.kind];
        }
    }
    size_t total = places_.size();
    for (uint32_t kind = 0; kind < missing.size(); ++kind) {
        const uint32_t each = content_.rules.place_kinds[kind].people_per_place;
        const bool is_wanted =
            each != 0 && (patch == nullptr || patch->place_kinds.earlier[kind] == no_index);
        missing[kind] =
            is_wanted ? std::max<int64_t>(missing[kind] + (people + each - 1) / each, 0) : 0;
        total += static_cast<size_t>(missing[kind]);
    }
    places_.reserve(std::min<size_t>(total, max_places));
    Vector<std::string_view> authored = keys_of(content_.places);
    std::sort(authored.begin(), authored.end());
    std::optional<Sites> sites;
    for (uint32_t kind = 0; kind < content_.rules.place_kinds.size(); ++kind) {
        const PlaceKindRule& rule = content_.rules.place_kinds[kind];
        PlaceSource source = place_of_kind(content_.rules, kind);
        for (uint32_t number = 1; missing[kind] > 0; ++number) {
            source.key = concat(rule.key, "-", number);
            require(is_key(source.key), "the key '", rule.key, "' is too long to number places by");
            if (std::binary_search(authored.begin(), authored.end(), source.key)) {
                continue;
            }
            const Sites& ground = sites ? *sites : sites.emplace(baked_);
            Random random(hash_combine(seed, hash_text(source.key)), Purpose::layout);
            add(source,
                rule.indoors ? ground.doorstep(random) : ground.clearing(random, rule.radius_m));
            if (patch != nullptr) {
                patch->report.note("added", "place", source.key);
            }
            --missing[kind];
        }
    }
    places_.shrink_to_fit();
    reset_caches();
}

String Places::name_of(uint32_t place) const {
    if (!places_[place].own_name->empty()) {
        return *places_[place].own_name;
    }
    if (place < content_.places.size() && !content_.places[place].name.empty()) {
        return content_.places[place].name;
    }
    return place_name_for(places_[place].key, places_[place].kind, content_.rules);
}

uint32_t Places::find(std::string_view key) const { return row_of(key, false); }

uint32_t Places::row_of(std::string_view key, bool may_be_removed) const {
    // A removed place may share its key, and the index has no order, so all are looked at.
    uint32_t first = no_index;
    static_cast<void>(by_key_.find(hash_text(key), [&](uint32_t row) {
        if (places_[row].key == key && (may_be_removed || !places_[row].is_removed)) {
            first = std::min(first, row);
        }
        return false;
    }));
    return first;
}

void Places::index_keys() {
    by_key_.clear();
    for (uint32_t row = 0; row < count(); ++row) {
        by_key_.insert(hash_text(places_[row].key), row);
    }
}

void Places::for_buildings_near(const Position& position, float reach_m,
                                FunctionRef<void(uint32_t)> visit) const {
    baked_.mesh.grid.for_chunks_in(
        position.zone, Box::around(position.at, reach_m), [&](uint32_t chunk) {
            auto door = std::lower_bound(doors_.begin(), doors_.end(), std::pair(chunk, 0U));
            for (; door != doors_.end() && door->first == chunk; ++door) {
                visit(door->second);
            }
        });
}

uint32_t Places::home_count() const {
    uint32_t homes = 0;
    for (uint32_t place = 0; place < count(); ++place) {
        homes += beds(place) > 0 ? 1 : 0;
    }
    return homes;
}

void Places::describe_state(Archive& archive) {
    const auto offerable = ~ActivitySet{0} >> (max_activities - content_.rules.activities.size());
    archive.list("places", places_, max_places, [&](Place& place) {
        archive.begin_record({});
        archive.key("key", place.key);
        archive.record("position", place.position, baked_.mesh.grid.zone_count());
        archive.optional_index("kind", place.kind, content_.rules.place_kinds.size());
        archive.field("offers", place.offers);
        archive.field("capacity", place.capacity);
        archive.field("guests", place.guests);
        archive.field("workers", place.workers);
        archive.field("residents", place.residents);
        archive.field("radius", place.radius_m, {0, max_zone_size_m});
        archive.field("indoors", place.indoors);
        archive.shared("labels", place.labels);
        archive.field("at_work", place.at_work);
        archive.field("has_warned", place.has_warned);
        archive.field("is_removed", place.is_removed);
        archive.field("is_private", place.is_private);
        archive.field("purse", place.purse, {0, int64_t{1} << 60U});
        archive.record("larder", place.larder, content_.rules.goods);
        archive.field("state", place.fabric.state, Fabric::State::abandoned);
        archive.field("improvements", place.fabric.improvements);
        archive.field("since_day", place.fabric.since_day);
        if (archive.has_format(2)) {
            String own_name = *place.own_name;
            archive.text("name", own_name, max_key_bytes);
            if (own_name != *place.own_name) {
                place.own_name.edit() = std::move(own_name);
            }
        }
        archive.end_record();
        require((place.offers & ~offerable) == 0, "a place offers an unknown activity");
    });
}

void Places::reset_caches() {
    require(places_.size() >= content_.places.size(), "places of the town are missing");
    for (size_t row = 0; row < places_.size(); ++row) {
        require(places_[row].fabric.state == Fabric::State::fixed ||
                    (row < content_.places.size() && places_[row].kind != no_index),
                "'", places_[row].key, "' is no plot");
    }
    index_keys();
    doors_.clear();
    Vector<Position> positions(count());
    Vector<NearestPlaces::Uses> uses(count());
    for (uint32_t row = 0; row < count(); ++row) {
        const Place& place = places_[row];
        positions[row] = place.position;
        uses[row] = uses_of(place);
        if (has_door(place)) {
            doors_.emplace_back(baked_.mesh.grid.chunk_at(place.position), row);
        }
    }
    std::sort(doors_.begin(), doors_.end());
    doors_.shrink_to_fit();
    nearest_.reset(std::move(positions), uses);
}

} // namespace thorp
