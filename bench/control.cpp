// What the game's heaviest commands cost, in a town of city blocks 1 km across with 5,000 people.
#include "trial.hpp"

#include <array>

namespace bench {
namespace {

constexpr int block_pitch_m = 40;
constexpr int street_m = 8;
constexpr int blocks_in_a_kilometre = 25;
constexpr uint32_t townspeople = 5000;
constexpr int64_t hour_milliseconds = 180000;

/// At nine in the morning, with a player in the middle.
thorp::World busy_town(const Options& options) {
    thorp::WorldDef def;
    def.muted_events = UINT64_MAX;
    thorp::World world =
        app::create_world(town_from(block_town(blocks_in_a_kilometre)),
                          {.people = townspeople, .workers = options.workers, .load = {}}, def);
    check(world.step(3 * hour_milliseconds));
    thorp::ObserveDef player;
    player.key = thorp::text("player");
    player.position.at = {500, 500, 0};
    player.radius = 60;
    check(world.observe(player));
    check(world.step(1000));
    return world;
}

} // namespace

std::string block_town(int blocks_across) {
    const int side_m = blocks_across * block_pitch_m + street_m;
    std::string toml = "[level]\nfloor = [" + box(0, 0, side_m, side_m) + "]\nwalls = [";
    for (int row = 0; row < blocks_across; ++row) {
        for (int column = 0; column < blocks_across; ++column) {
            toml += box(column * block_pitch_m + street_m, row * block_pitch_m + street_m,
                        (column + 1) * block_pitch_m, (row + 1) * block_pitch_m);
        }
    }
    return toml + "]";
}

Json skip(const Options& options) {
    constexpr double budget_s = 1;
    thorp::World world = busy_town(options);
    std::vector<double> times(3);
    for (double& seconds : times) {
        seconds = seconds_for([&] {
            check(world.skip(8 * hour_milliseconds));
            check(world.step(8 * hour_milliseconds + 50));
        });
    }
    return {{"ratio", budget_s / percentile(times, 1)},
            {"people", townspeople},
            {"budget_s", budget_s},
            {"seconds_from_9_17_and_1", times}};
}

Json obstacle(const Options& options) {
    constexpr double budget_ms = 2;
    constexpr int carts = 200;
    thorp::World world = busy_town(options);
    std::vector<double> times;
    for (int cart = 0; cart < carts; ++cart) {
        const double x = cart * 7 % blocks_in_a_kilometre * block_pitch_m + 3.0;
        const double y = cart * 37 % 990 + 5.3;
        const std::array<thorp_vec3, 4> outline{
            {{x, y, 0}, {x + 1.4, y + 0.3, 0}, {x + 0.9, y + 2.9, 0}, {x - 0.5, y + 2.6, 0}}};
        const std::string key = std::to_string(cart);
        thorp::ObstacleDef def;
        def.key = thorp::text(key);
        def.points = outline.data();
        def.point_count = outline.size();
        check(world.block(def));
        times.push_back(1000 * seconds_for([&] { check(world.step(0)); }));
        check(world.step(2000));
    }
    return {{"ratio", budget_ms / percentile(times, 0.95)},
            {"budget_ms", budget_ms},
            {"median_ms", percentile(times, 0.5)},
            {"p95_ms", percentile(times, 0.95)},
            {"worst_ms", percentile(times, 1)}};
}

} // namespace bench
