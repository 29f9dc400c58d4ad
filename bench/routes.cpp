// Routes between random points, against Detour on thorp's own mesh. Each side locates both ends,
// searches, and pulls the way straight. They take turns, and no pair is asked for twice.
#include "detour_mesh.hpp"
#include "floor_scatter.hpp"
#include "hindrances.hpp"
#include "meter.hpp"
#include "street_town.hpp"

#include <numeric>

namespace bench {
namespace {

constexpr size_t routes_per_turn = 200;
constexpr size_t route_turns = 25;
constexpr double most_length_ratio = 1.02;
constexpr double most_town_mb = 64;

using RouteEnds = std::vector<std::pair<Point, Point>>;

/// One side's answers, and the time that they took.
struct RouteTally {
    std::vector<double> lengths_m;
    double seconds = 0;
    size_t not_found = 0;

    template <class Measure> void take_turn(const RouteEnds& ends, const Measure& measure) {
        lengths_m.reserve(routes_per_turn * route_turns);
        seconds += seconds_for([&] {
            for (const auto& [from, to] : ends) {
                const std::optional<double> length_m = measure(from, to);
                not_found += length_m ? 0 : 1;
                lengths_m.push_back(length_m.value_or(0));
            }
        });
    }

    [[nodiscard]] Json figures() const {
        const auto count = static_cast<double>(lengths_m.size());
        return {{"microseconds_per_route", 1e6 * seconds / count},
                {"mean_length_m", std::accumulate(lengths_m.begin(), lengths_m.end(), 0.0) / count},
                {"not_found", not_found}};
    }
};

double mean_length_ratio(const RouteTally& ours, const RouteTally& theirs) {
    double total = 0;
    double count = 0;
    for (size_t route = 0; route < ours.lengths_m.size(); ++route) {
        if (ours.lengths_m[route] > 0 && theirs.lengths_m[route] > 0) {
            total += ours.lengths_m[route] / theirs.lengths_m[route];
            ++count;
        }
    }
    return total / count;
}

/// What the index adds to making the town, from the quickest of a few with it and without.
Json index_figures(const Options& options) {
    constexpr int tries = 5;
    struct Making {
        std::string_view rules;
        double least_ms = 1e9;
        double mb = 0;
    };
    std::array<Making, 2> makings{{{""}, {"[budget]\nroute_index_mb = 0\n"}}};
    for (int tried = 0; tried < tries; ++tried) {
        for (Making& making : makings) {
            Meter meter;
            thorp::Town town;
            const double seconds =
                seconds_for([&] { town = street_town(options, meter.allocator(), making.rules); });
            making.least_ms = std::min(making.least_ms, 1e3 * seconds);
            making.mb = static_cast<double>(meter.bytes) / 1e6;
        }
    }
    const auto& [with, without] = makings;
    // A level from a file is baked twice, the second time with the allocator that counts.
    const double bakes = options.level.empty() ? 1 : 2;
    return {{"mb", with.mb - without.mb},
            {"build_ms", (with.least_ms - without.least_ms) / bakes},
            {"whole_town_build_ms", with.least_ms / bakes}};
}

Json race_routes(thorp::World& world) {
    thorp::Reader reader;
    check(world.begin_read(0, reader));
    const FloorMesh floor = read_floor(reader);
    DetourMesh detour(floor);
    FloorScatter scatter(floor);
    RouteTally ours;
    RouteTally theirs;
    RouteEnds ends(routes_per_turn);
    for (size_t taken = 0; taken < route_turns; ++taken) {
        for (auto& pair : ends) {
            pair = {scatter.point(), scatter.point()};
        }
        ours.take_turn(ends, [&](Point a, Point b) { return route_length_m(reader, a, b); });
        theirs.take_turn(ends, [&](Point a, Point b) { return detour.route_length_m(a, b); });
    }
    Json figures{{"ratio", theirs.seconds / ours.seconds},
                 {"length_ratio", mean_length_ratio(ours, theirs)},
                 {"routes", ours.lengths_m.size()},
                 {"thorp", ours.figures()},
                 {"detour", theirs.figures()}};
    figures["thorp"]["polygons"] = floor.polygons.size();
    figures["detour"]["polygons"] = detour.polygon_count();
    if (ours.not_found + theirs.not_found > 0) {
        figures["shortfall"] = "a route between connected points was not found";
    } else if (figures.at("length_ratio") > most_length_ratio) {
        figures["shortfall"] = "thorp's routes were more than 2% longer than Detour's";
    }
    return figures;
}

} // namespace

Json routes(const Options& options) {
    Meter meter;
    const thorp::Town town = street_town(options, meter.allocator());
    thorp::WorldDef def;
    def.allocator = meter.allocator();
    thorp::World world = app::create_world(town, {.people = 0, .workers = 0, .load = {}}, def);
    Json figures = race_routes(world);
    // With the world, and after the routes, so that an index counts wherever and whenever it is
    // made.
    figures["town_mb"] = static_cast<double>(meter.bytes) / 1e6;
    figures["index"] = index_figures(options);
    if (figures.at("town_mb") >= most_town_mb) {
        figures["shortfall"] = "the town took 64 MB or more";
    }
    return figures;
}

Json detours(const Options& options) {
    constexpr size_t cart_count = 200;
    constexpr size_t lock_count = 50;
    const FloorMesh floor = read_floor(street_town(options));
    const thorp::Town town = street_town(options, {}, locked_gates(floor, lock_count));
    thorp::World world = app::create_empty_world(town);
    FloorScatter scatter(floor);
    for (size_t cart = 0; cart < cart_count; ++cart) {
        put_cart(world, std::to_string(cart), scatter.point(), static_cast<double>(cart));
    }
    check(world.step(0));
    Json figures = race_routes(world);
    figures["obstacles"] = cart_count;
    figures["locks"] = lock_count;
    return figures;
}

} // namespace bench
