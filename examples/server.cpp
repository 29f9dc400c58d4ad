// For a game that already replicates its actors: one world on the server, an observer for each
// player, and each player's own list of bodies and events. Clients need no thorp at all.
#include "thorp/thorp.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

constexpr double interest_m = 30;

struct Player {
    const char* name;
    thorp_position position;
    thorp::Audience audience{};
    uint64_t spawned = 0;
    uint64_t poses = 0;
    uint64_t events = 0;
};

void check(thorp_status status) {
    if (status != THORP_OK) {
        std::fprintf(stderr, "thorp: %s\n", thorp_last_error());
        std::_Exit(1);
    }
}

thorp::World make_birka() {
    thorp_file file{};
    check(thorp_built_in_file(thorp::text("birka"), &file));
    thorp::TownDef town_def;
    town_def.files = &file;
    town_def.file_count = 1;
    thorp::Town town;
    check(town.create(town_def));
    thorp::WorldDef def;
    def.town = town.get();
    thorp::World world;
    check(world.create(def));
    return world;
}

void observe(thorp::World& world, const Player& player) {
    thorp::ObserveDef def;
    def.key = thorp::text(player.name);
    def.position = player.position;
    def.radius = interest_m;
    check(world.observe(def));
}

void replicate(Player& player, const std::vector<thorp_body>& bodies) {
    thorp_interest interest{};
    check(player.audience.update(player.position, interest_m, bodies.data(),
                                 static_cast<uint32_t>(bodies.size()), interest));
    player.spawned += interest.entered_count; // Spawn interest.entered, and destroy interest.left.
    player.poses += interest.body_count;      // Send bodies[interest.bodies[i]].
}

} // namespace

int main() {
    thorp::World world = make_birka();
    check(world.step(600000)); // On to mid-morning.
    std::array players{Player{"north", {{30, 30, 0}, 0, 0}}, Player{"south", {{70, -20, 0}, 0, 0}}};
    for (Player& player : players) {
        check(player.audience.create());
    }
    thorp::View view;
    std::vector<thorp_body> bodies;
    for (int frame = 0; frame < 600; ++frame) {
        for (Player& player : players) {
            player.position.at.x += 0.05;
            observe(world, player);
        }
        check(world.step(50));
        check(world.copy_view(view));
        bodies.resize(view.body_count);
        check(world.copy_view(view, bodies.data(), view.body_count));
        for (Player& player : players) {
            replicate(player, bodies);
        }
        for (const int32_t lane : {THORP_LANE_CRUCIAL, THORP_LANE_BACKGROUND}) {
            thorp_event event{};
            for (uint32_t count = 0;
                 world.take_events(lane, &event, 1, count) == THORP_OK && count > 0;) {
                for (Player& player : players) {
                    player.events +=
                        player.audience.hears(event) ? 1 : 0; // Send it to that client.
                }
            }
        }
    }
    for (const Player& player : players) {
        std::printf("%s was sent %.0f actors, %.0f poses and %.0f events\n", player.name,
                    static_cast<double>(player.spawned), static_cast<double>(player.poses),
                    static_cast<double>(player.events));
    }
    return players[0].poses > 0 && players[1].poses > 0 ? 0 : 1;
}
