// Two copies of a world take turns, one on a single thread and one with workers: first 100,000
// bodies that cross a square, and then a million unwatched lives.
// The single thread also notes the share of its time that goes on jobs, which workers could take.
#include "great_birka.hpp"

#include <random>

namespace bench {
namespace {

constexpr uint32_t scaling_lives = 1000000;
constexpr uint32_t scaling_lives_per_body = 10;
constexpr double scaling_bodies_per_m2 = 0.5;
constexpr int64_t scaling_walk_turn_milliseconds = 500;
constexpr int scaling_walk_turns = 20;

/// Who runs a world's jobs.
struct ScalingCrew {
    uint32_t workers = 0;
    thorp_task_hooks tasks{};
};

/// Hooks that run each task at once on the simulation's own thread, and add up its time.
ScalingCrew scaling_single_thread(double& jobs_s) {
    const auto start = [](void* total_s, void (*task)(void*), void* argument) -> void* {
        *static_cast<double*>(total_s) += processor_seconds_for([&] { task(argument); });
        return nullptr;
    };
    return {1, {start, [](void* /*user*/, void* /*started*/) {}, &jobs_s}};
}

void scaling_add_walker(thorp::World& world, const std::string& key, const thorp_vec3& start,
                        const thorp_vec3& goal) {
    thorp::PersonDef person;
    person.key = thorp::text(key);
    person.flags = THORP_PERSON_HELD;
    person.position.at = start;
    check(world.add_person(person));
    const thorp_person_ref who = thorp::by_key(key);
    thorp::OrderDef order;
    order.who = &who;
    order.goal.at = goal;
    check(world.order(order));
}

thorp::World scaling_world(const thorp::Town& town, uint32_t people, const ScalingCrew& crew) {
    thorp::WorldDef def;
    def.tasks = crew.tasks;
    def.muted_events = UINT64_MAX;
    return app::create_world(town, {.people = people, .workers = crew.workers, .load = {}}, def);
}

thorp::World scaling_square(uint32_t bodies, const ScalingCrew& crew) {
    const auto across = static_cast<uint32_t>(std::ceil(std::sqrt(bodies)));
    const double spacing_m = 1 / std::sqrt(scaling_bodies_per_m2);
    const double side_m = across * spacing_m;
    thorp::World world =
        scaling_world(town_from(fmt::format(
                          "[level]\nfloor = [[[0, 0], [{0}, 0], [{0}, {0}], [0, {0}]]]", side_m)),
                      0, crew);
    thorp::ObserveDef observer;
    observer.key = thorp::text("everywhere");
    observer.radius = 2 * side_m;
    check(world.observe(observer));
    // NOLINTNEXTLINE(cert-msc32-c,cert-msc51-cpp): the scene must be the same in each world.
    std::mt19937 bits(1);
    const auto anywhere = [&] { return 1 + (side_m - 2) * static_cast<double>(bits()) / 0x1p32; };
    for (uint32_t index = 0; index < bodies; ++index) {
        const uint32_t row = index / across;
        const thorp_vec3 start{(index % across + 0.5) * spacing_m, (row + 0.5) * spacing_m, 0};
        scaling_add_walker(world, std::to_string(index), start, {anywhere(), anywhere(), 0});
        if (index % across == 0) {
            check(world.step(0)); // A row at a time, so that the lane of commands never fills.
        }
    }
    check(world.step(2 * scaling_walk_turn_milliseconds));
    thorp::View view;
    check(world.copy_view(view));
    if (view.body_count != bodies) {
        throw app::Failure("not everyone has a body", 1);
    }
    return world;
}

thorp::World scaling_town(const thorp::Town& town, uint32_t people, const ScalingCrew& crew) {
    thorp::World world = scaling_world(town, people, crew);
    check(world.step(Morning::warm_up_milliseconds));
    return world;
}

Json scaling_side(thorp::World& world, double seconds) {
    thorp::Reader reader;
    check(world.begin_read(0, reader));
    return {{"seconds", seconds}, {"hash", app::ask(reader, &thorp::Reader::summary).at("hash")}};
}

template <class MakeWorld>
Json scaling_race(const MakeWorld& make_world, uint32_t workers, int turns,
                  int64_t turn_milliseconds) {
    double jobs_s = 0;
    thorp::World alone = make_world(scaling_single_thread(jobs_s));
    thorp::World helped = make_world(ScalingCrew{workers});
    const double warm_up_jobs_s = jobs_s;
    double alone_s = 0;
    double alone_processor_s = 0;
    double helped_s = 0;
    for (int taken = 0; taken < turns; ++taken) {
        alone_processor_s += processor_seconds_for(
            [&] { alone_s += seconds_for([&] { check(alone.step(turn_milliseconds)); }); });
        helped_s += seconds_for([&] { check(helped.step(turn_milliseconds)); });
    }
    return {{"ratio", alone_s / helped_s},
            {"share_in_jobs", (jobs_s - warm_up_jobs_s) / alone_processor_s},
            {"one_thread", scaling_side(alone, alone_s)},
            {"with_workers", scaling_side(helped, helped_s)}};
}

bool scaling_hashes_differ(const Json& race) {
    return race.at("one_thread").at("hash") != race.at("with_workers").at("hash");
}

} // namespace

Json scaling(const Options& options) {
    const uint32_t workers = std::max(options.workers, 1U);
    const uint32_t people = options.people != 0 ? options.people : scaling_lives;
    const Json bodies = scaling_race(
        [&](const ScalingCrew& crew) {
            return scaling_square(people / scaling_lives_per_body, crew);
        },
        workers, scaling_walk_turns, scaling_walk_turn_milliseconds);
    const thorp::Town town = great_birka(people);
    const Json lives =
        scaling_race([&](const ScalingCrew& crew) { return scaling_town(town, people, crew); },
                     workers, Morning::turns, Morning::turn_milliseconds);
    Json figures{{"ratio", std::min(bodies.at("ratio"), lives.at("ratio"))},
                 {"threads", workers + 1},
                 {"bodies", bodies},
                 {"lives", lives}};
    if (scaling_hashes_differ(bodies) || scaling_hashes_differ(lives)) {
        figures["shortfall"] = "the workers changed the world's hash";
    }
    return figures;
}

} // namespace bench
