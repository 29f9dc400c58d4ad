#include "sim/things/places.hpp"

#include "sim/content/names.hpp"
#include "sim/things/sites.hpp"

#include <tuple>

namespace thorp {
namespace {

constexpr int32_t neighbourhood_units = 3 * chunk_size_units;

struct Listed {
    Position position;
    uint32_t place = 0;

    [[nodiscard]] auto order() const { return std::tie(position.zone, position.at.x, place); }
};

/// Keeps the few nearest of the places that it is offered.
class Shortlist {
public:
    Shortlist(const Terrain& terrain, const Position& from) : terrain_(terrain), from_(from) {
        best_.fill({far_away, no_index});
    }

    void offer(const Listed& listed) {
        std::pair entry{terrain_.rough_distance(from_, listed.position), listed.place};
        for (auto& kept : best_) {
            if (entry < kept) {
                std::swap(entry, kept);
            }
        }
    }

    /// Offers places of `from`'s zone that lie ever further east or west, while they could count.
    template <class Iterator> void sweep(Iterator next, const Iterator& end) {
        for (; next != end && std::abs(next->position.at.x - from_.at.x) <= best_.back().first;
             ++next) {
            offer(*next);
        }
    }

    [[nodiscard]] Places::Nearest places() const {
        Places::Nearest nearest{};
        std::transform(best_.begin(), best_.end(), nearest.begin(),
                       [](const auto& entry) { return entry.second; });
        return nearest;
    }

private:
    const Terrain& terrain_;
    Position from_;
    std::array<std::pair<float, uint32_t>, Places::nearest_count> best_;
};

Places::Nearest find_nearest(const Terrain& terrain, const Vector<Listed>& sorted,
                             const Position& from) {
    const auto first_from = [&](uint32_t zone, float x) {
        return std::partition_point(sorted.begin(), sorted.end(), [&](const Listed& listed) {
            return std::tie(listed.position.zone, listed.position.at.x) < std::tie(zone, x);
        });
    };
    const auto zone_begin = first_from(from.zone, -far_away);
    const auto middle = first_from(from.zone, from.at.x);
    const auto zone_end = first_from(from.zone, far_away);
    Shortlist shortlist(terrain, from);
    shortlist.sweep(middle, zone_end);
    shortlist.sweep(std::reverse_iterator(middle), std::reverse_iterator(zone_begin));
    const auto offer = [&](const Listed& listed) { shortlist.offer(listed); };
    std::for_each(sorted.begin(), zone_begin, offer);
    std::for_each(zone_end, sorted.end(), offer);
    return shortlist.places();
}

} // namespace

Places::Places(const Content& content, const Terrain& baked)
    : content_(content), baked_(baked),
      listings_(content.rules.activities.size() + content.rules.place_kinds.size()) {
    for (size_t index = 0; index < content.places.size(); ++index) {
        add(content.places[index], baked.fixtures->landmarks[index]);
    }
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
    const auto same = std::find_if(places_.begin(), places_.end(),
                                   [&](const Place& place) { return place.key == source.key; });
    const auto row = static_cast<uint32_t>(same - places_.begin());
    if (row == count()) {
        add(source, position);
    }
    Place place = places_[row];
    place.position = position;
    place.offers = source.offers;
    place.kind = source.kind;
    place.capacity = source.capacity;
    place.radius_m = source.radius_m;
    place.indoors = source.indoors;
    place.labels = source.labels;
    place.own_name = source.name;
    place.is_removed = place.has_warned = false;
    place.fabric = {};
    replace(row, std::move(place));
    return row;
}

void Places::remove(uint32_t place) {
    Place gone{.position = places_[place].position,
               .is_removed = true,
               .key = places_[place].key,
               .own_name = String(shortened(name_of(place), max_key_bytes))};
    replace(place, std::move(gone));
}

void Places::set_standing(uint32_t place, bool stands) {
    Place changed = places_[place];
    changed.is_removed = !stands;
    changed.larder = {};
    replace(place, std::move(changed));
}

void Places::replace(uint32_t row, Place place) {
    std::swap(places_[row], place);
    for (uint32_t listing = 0; listing < listings_; ++listing) {
        if (is_listed(place, listing) || is_listed(places_[row], listing)) {
            list_nearest(listing);
        }
    }
    list_doors();
    list_positions();
}

void Places::lay_out(uint32_t people, uint64_t seed, const Translation* patch) {
    Vector<std::string_view> authored = keys_of(content_.places);
    std::sort(authored.begin(), authored.end());
    std::optional<Sites> sites;
    for (uint32_t kind = 0; kind < content_.rules.place_kinds.size(); ++kind) {
        if (patch != nullptr && patch->place_kinds.earlier[kind] != no_index) {
            continue;
        }
        const PlaceKindRule& rule = content_.rules.place_kinds[kind];
        const int64_t wanted = rule.people_per_place != 0
                                   ? (people + rule.people_per_place - 1) / rule.people_per_place
                                   : 0;
        int64_t missing =
            wanted - std::count_if(places_.begin(), places_.end(), [&](const Place& place) {
                return place.kind == kind && !place.is_removed;
            });
        PlaceSource source = place_of_kind(content_.rules, kind);
        for (uint32_t number = 1; missing > 0; ++number) {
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
            --missing;
        }
    }
    places_.shrink_to_fit();
    reset_caches();
}

String Places::name_of(uint32_t place) const {
    if (!places_[place].own_name.empty()) {
        return places_[place].own_name;
    }
    if (place < content_.places.size() && !content_.places[place].name.empty()) {
        return content_.places[place].name;
    }
    return place_name_for(places_[place].key, places_[place].kind, content_.rules);
}

uint32_t Places::find(std::string_view key) const {
    const auto found = std::find_if(places_.begin(), places_.end(), [&](const Place& place) {
        return place.key == key && !place.is_removed;
    });
    return found != places_.end() ? static_cast<uint32_t>(found - places_.begin()) : no_index;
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
        archive.begin_record("larder");
        for (size_t good = 0; good < content_.rules.goods.size(); ++good) {
            archive.field(content_.rules.goods[good].key, place.larder[good], {0, far_away});
        }
        archive.end_record();
        archive.field("state", place.fabric.state, Fabric::State::abandoned);
        archive.field("improvements", place.fabric.improvements);
        archive.field("since_day", place.fabric.since_day);
        if (archive.has_format(2)) {
            archive.text("name", place.own_name, max_key_bytes);
        }
        archive.end_record();
        require((place.offers & ~offerable) == 0, "a place offers an unknown activity");
    });
}

void Places::find_neighbourhoods() {
    const ChunkGrid& grid = baked_.mesh.grid;
    middles_.clear();
    neighbourhood_of_chunk_.assign(grid.chunk_count(), no_index);
    for (uint32_t chunk = 0; chunk < grid.chunk_count(); ++chunk) {
        if (neighbourhood_of_chunk_[chunk] == no_index) {
            const Point low = grid.low_corner(chunk);
            const Box box{to_metres(low),
                          to_metres(low + Point{neighbourhood_units - 1, neighbourhood_units - 1})};
            grid.for_chunks_in(grid.zone_of(chunk), box, [&](uint32_t member) {
                neighbourhood_of_chunk_[member] = count_of(middles_);
            });
            middles_.push_back({box.centre(), 0, grid.zone_of(chunk)});
        }
    }
}

bool Places::is_listed(const Place& place, uint32_t listing) const {
    const size_t activities = content_.rules.activities.size();
    return !place.is_removed && (listing < activities ? (place.offers & activity_bit(listing)) != 0
                                                      : place.kind == listing - activities);
}

void Places::list_nearest(uint32_t listing) {
    Vector<Listed> listed;
    for (uint32_t index = 0; index < count(); ++index) {
        if (is_listed(places_[index], listing)) {
            listed.push_back({places_[index].position, index});
        }
    }
    std::sort(listed.begin(), listed.end(),
              [](const Listed& a, const Listed& b) { return a.order() < b.order(); });
    for (size_t neighbourhood = 0; neighbourhood < middles_.size(); ++neighbourhood) {
        nearest_[neighbourhood * listings_ + listing] =
            find_nearest(baked_, listed, middles_[neighbourhood]);
    }
}

void Places::list_doors() {
    doors_.clear();
    for (uint32_t place = 0; place < count(); ++place) {
        if (places_[place].indoors && !places_[place].is_removed) {
            doors_.emplace_back(baked_.mesh.grid.chunk_at(places_[place].position), place);
        }
    }
    std::sort(doors_.begin(), doors_.end());
}

void Places::list_positions() {
    positions_.resize(places_.size());
    std::transform(places_.begin(), places_.end(), positions_.begin(),
                   [](const Place& place) { return place.position; });
}

void Places::reset_caches() {
    require(places_.size() >= content_.places.size(), "places of the town are missing");
    for (size_t row = 0; row < places_.size(); ++row) {
        require(places_[row].fabric.state == Fabric::State::fixed ||
                    (row < content_.places.size() && places_[row].kind != no_index),
                "'", places_[row].key, "' is no plot");
    }
    list_doors();
    list_positions();
    find_neighbourhoods();
    nearest_.resize(middles_.size() * listings_);
    for (uint32_t listing = 0; listing < listings_; ++listing) {
        list_nearest(listing);
    }
}

} // namespace thorp
