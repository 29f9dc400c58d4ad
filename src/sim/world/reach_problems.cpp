#include "sim/world/reach_problems.hpp"

#include "base/sorted.hpp"
#include "sim/things/districts.hpp"
#include "sim/things/sites.hpp"

#include <algorithm>

namespace thorp {

namespace {

constexpr size_t most_traps_told = 64; // Each takes a search of its own.
constexpr size_t most_places_told = 6;

/// Who can get where, with every lock open or every lock shut.
class Reach {
public:
    Reach(const Content& content, const Terrain& terrain, Districts::Locks locks,
          const Position& settled)
        : terrain_(terrain), districts_(terrain, locks), main_(district_at(settled)) {
        for (const Position& place :
             std::span(terrain.fixtures->landmarks).first(content.places.size())) {
            of_places_.push_back(district_at(place));
        }
    }

    /// `no_index` off the floor.
    [[nodiscard]] uint32_t district_at(const Position& position) const {
        const std::optional<Anchor> anchor = terrain_.anchor(position, thing_reach_m);
        return anchor ? districts_.of(anchor->chunk, anchor->region) : no_index;
    }
    /// Where generated people live.
    [[nodiscard]] uint32_t main() const { return main_; }
    [[nodiscard]] const Vector<uint32_t>& of_places() const { return of_places_; }

    [[nodiscard]] Vector<bool> from(Vector<uint32_t> starts) const {
        std::erase(starts, no_index);
        return districts_.reached_from(starts);
    }

private:
    const Terrain& terrain_;
    Districts districts_;
    uint32_t main_;
    Vector<uint32_t> of_places_;
};

bool is_reached(const Vector<bool>& reached, uint32_t district) {
    return district != no_index && reached[district];
}

class ReachInspector {
public:
    ReachInspector(const Content& content, const Terrain& terrain, const Position& settled)
        : content_(content), terrain_(terrain),
          open_(content, terrain, Districts::Locks::open, settled),
          shut_(content, terrain, Districts::Locks::shut, settled), lived_in_{open_.main()} {
        for (const CastMember& person : content.cast) {
            if (!person.starts_at_home) {
                lived_in_.push_back(open_.district_at(person.position));
            }
        }
    }

    Vector<String> run() {
        check_fixtures();
        check_links();
        return std::move(problems_);
    }

private:
    void check_fixtures() {
        const Rules& rules = content_.rules;
        const Vector<bool> reached = open_.from(lived_in_);
        const auto check = [&](const auto& source, std::string_view kind) {
            if (!is_reached(reached,
                            open_.district_at(content_.level.position_of(source.location)))) {
                problems_.push_back(
                    concat(source.defined_at, ": the ", kind, " '", source.key,
                           "' is unreachable: no way leads there from the rest of the town"));
            }
        };
        for (const PlaceSource& place : content_.places) {
            check(place, place.kind != no_index
                             ? std::string_view(rules.place_kinds[place.kind].key)
                             : "place");
        }
        for (const ThingSource& thing : content_.things) {
            check(thing, rules.thing_kinds[thing.kind].key);
        }
    }

    void check_links() {
        Vector<uint32_t> with_places = open_.of_places();
        sort_and_thin(with_places);
        Vector<uint32_t> starts = lived_in_;
        starts.insert(starts.end(), with_places.begin(), with_places.end());
        const Vector<bool> trodden = open_.from(std::move(starts));
        const Vector<bool> public_ground = shut_.from({shut_.main()});

        size_t traps = 0;
        for (size_t row = 0; row < content_.level.links().size(); ++row) {
            const Link& link = terrain_.fixtures->links[row];
            const uint32_t from = open_.district_at(link.ends[0]);
            const uint32_t to = open_.district_at(link.ends[1]);
            // Nobody needs a way back to where they only came in.
            const bool is_entrance =
                to == open_.main() &&
                !std::binary_search(with_places.begin(), with_places.end(), from);
            const bool is_trap = from != to && is_reached(trodden, from) && !is_entrance;
            const uint32_t before_locks = shut_.district_at(link.ends[0]);
            const bool locks_in = from == to && is_reached(public_ground, before_locks) &&
                                  before_locks != shut_.district_at(link.ends[1]);
            if (link.one_way && (is_trap || locks_in) && ++traps <= most_traps_told) {
                report_trap(row, is_trap ? open_ : shut_,
                            is_trap ? "" : " but through a locked door");
            }
        }
        if (traps > most_traps_told) {
            problems_.push_back(concat(content_.level_name, ": in all, ", traps,
                                       " one-way links have no way back"));
        }
    }

    void report_trap(size_t row, const Reach& reach, std::string_view exception) {
        const LinkSource& link = content_.level.links()[row];
        const Vector<bool> beyond =
            reach.from({reach.district_at(terrain_.fixtures->links[row].ends[1])});
        String places;
        size_t count = 0;
        for (size_t place = 0; place < content_.places.size(); ++place) {
            if (is_reached(beyond, reach.of_places()[place]) && ++count <= most_places_told) {
                places +=
                    concat(count == 1 ? "; beyond it: '" : ", '", content_.places[place].key, "'");
            }
        }
        if (count > most_places_told) {
            places += concat(" and ", count - most_places_told, " more");
        }
        problems_.push_back(concat(link.defined_at.empty() ? content_.level_name : link.defined_at,
                                   ": the one-way link '", link.key, "' has no way back", exception,
                                   places));
    }

    const Content& content_;
    const Terrain& terrain_;
    Reach open_;
    Reach shut_;
    Vector<uint32_t> lived_in_; // The main district, and wherever one of the cast is put.
    Vector<String> problems_;
};

} // namespace

Vector<String> find_reach_problems(const Content& content, const Terrain& terrain) {
    if (content.places.empty() && content.things.empty() && content.level.links().empty()) {
        return {};
    }
    Random random(0, Purpose::layout);
    return ReachInspector(content, terrain, Sites(terrain).anywhere(random).position).run();
}

} // namespace thorp
