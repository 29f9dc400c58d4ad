// Birka is left alone for years. It must neither die out nor explode, nobody may be stuck, every
// coin must be accounted for, and the memory for each person must stay under 4 kB.
#include "benchmarks.hpp"
#include "meter.hpp"

#include <cmath>

namespace bench {
namespace {

constexpr int64_t year_milliseconds = 365 * day_milliseconds;

/// Those who have begun no activity for a whole day.
uint32_t count_stuck(thorp::Reader& reader) {
    thorp_people people{};
    check(reader.people_named("", UINT32_MAX, people));
    uint32_t stuck = 0;
    for (const thorp_person_id person : std::vector(people.ids, people.ids + people.count)) {
        const Json timeline = app::ask(reader, &thorp::Reader::explain, person).at("timeline");
        stuck += timeline.size() < 2 ? 1 : 0;
    }
    return stuck;
}

/// What a world takes when it is loaded from the save: its state, without the caches, which have
/// fixed limits of their own.
double state_bytes(const thorp::Town& town, thorp_bytes save) {
    std::array<int64_t, 2> bytes{};
    for (const size_t is_loaded : {0U, 1U}) {
        Meter meter;
        thorp::WorldDef def;
        def.town = town.get();
        def.people = 0;
        def.allocator = meter.allocator();
        def.save = is_loaded == 1 ? save : thorp_bytes{};
        thorp::World world;
        check(world.create(def));
        bytes[is_loaded] = meter.bytes;
    }
    return static_cast<double>(bytes[1] - bytes[0]);
}

Json take_stock(const thorp::Town& town, thorp::World& world, const Meter& meter) {
    const double world_mb = static_cast<double>(meter.bytes) / 1e6;
    thorp::Reader reader;
    check(world.begin_read(0, reader));
    const Json ledger = app::ask(reader, &thorp::Reader::ledger);
    double coins = 0;
    for (const Json& account : ledger.at("accounts")) {
        coins += account.get<double>();
    }
    const uint32_t stuck = count_stuck(reader);
    thorp_bytes save{};
    check(reader.save(save));
    return {{"people", ledger.at("people")},
            {"houses", ledger.at("houses")},
            {"contentment", ledger.at("contentment")},
            {"stuck", stuck},
            {"lost_coins", std::round(coins * 1000) / 1000},
            {"world_mb", world_mb},
            {"state_mb", state_bytes(town, save) / 1e6}};
}

} // namespace

Json years(const Options& options) {
    constexpr double fewest_people = 600;
    constexpr double most_people = 1600;
    constexpr double most_state_bytes_per_person = 4000;
    constexpr uint32_t usual_years = 2;
    const uint32_t span_years = options.years != 0 ? options.years : usual_years;
    const app::LoadedTown loaded = app::load_town({});
    Meter meter;
    thorp::WorldDef def;
    def.muted_events = ~uint64_t{0};
    def.allocator = meter.allocator();
    thorp::World world = app::create_world(
        loaded.town, {.people = {}, .seed = options.seed, .workers = options.workers, .load = {}},
        def);
    Json figures{{"seed", options.seed}, {"years", Json::array()}};
    for (uint32_t year = 1; year <= span_years; ++year) {
        check(world.step(year_milliseconds));
        const Json stock = take_stock(loaded.town, world, meter);
        const double people = stock.at("people");
        figures.at("years").push_back(stock);
        if (people < fewest_people || people > most_people || stock.at("stuck") != 0 ||
            stock.at("lost_coins") != 0 ||
            stock.at("state_mb").get<double>() * 1e6 > most_state_bytes_per_person * people) {
            figures["shortfall"] = fmt::format("in year {}: {}", year, stock.dump());
        }
    }
    return figures;
}

} // namespace bench
