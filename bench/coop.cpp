// Four players walk about a town, each with a threaded world, over thorp-net on loopback. A proxy
// counts what passes between the host and one guest, with the headers of UDP and IPv4.

#include "benchmarks.hpp"
#include "common/network.hpp"
#include "support/bad_line.hpp"
#include "thorp/udp.h"

#include <complex>
#include <deque>
#include <thread>

namespace bench {

namespace {

constexpr uint32_t player_count = 4;
constexpr int frames = 300;
constexpr std::chrono::microseconds frame_time(16667);
constexpr double header_bytes = 28;
constexpr int64_t till_morning_milliseconds = 400000;

struct Player {
    thorp::Handle<thorp_udp, thorp_udp_destroy> udp;
    thorp::World world;
    std::string key;
};

void open_udp(Player& player, const std::string& host, thorp_text invitation) {
    thorp::Initialised<thorp_udp_def, thorp_udp_def_init> def;
    def.host = thorp::text(host);
    def.invitation = invitation;
    if ((host.empty() ? thorp_udp_host : thorp_udp_join)(&def, player.udp.put()) != THORP_OK) {
        app::fail("{}", thorp_net_last_error());
    }
}

thorp::WorldDef threaded_def() {
    thorp::WorldDef def;
    def.flags = THORP_WORLD_THREADED;
    def.muted_events = ~uint64_t{0};
    return def;
}

thorp_view view_of(thorp::World& world) {
    thorp::View view;
    check(world.copy_view(view));
    return view;
}

template <class Condition> void wait_until(const Condition& condition) {
    while (!condition()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

/// Until the guest has a world, and that is within half a second of the host's.
void join(Player& guest, Player& host, const std::string& address) {
    open_udp(guest, address, thorp_udp_invitation(host.udp.get()));
    thorp::JoinDef wish;
    wish.transport = thorp_udp_transport(guest.udp.get());
    thorp::Join joining;
    check(joining.create(wish));
    wait_until([&] { return joining.update() != THORP_ERROR_BUSY; });
    check(joining.update());
    thorp::WorldDef def = threaded_def();
    def.join = joining.get();
    check(guest.world.create(def));
    wait_until([&] {
        return view_of(host.world).time_milliseconds - view_of(guest.world).time_milliseconds < 500;
    });
}

/// Up and down a street, each in a lane of their own.
thorp_position spot_for(uint32_t lane, int frame) {
    return {{2 + 0.02 * frame + lane % 25, 1 + 0.6 * std::floor(lane / 25.0), 0}, 0, 0};
}

void walk(thorp::World& world, const std::string& key, const thorp_position& position) {
    thorp::PoseDef pose;
    pose.who = thorp::by_key(key);
    pose.position = position;
    check(world.pose(pose));
}

void play_frame(std::deque<Player>& players, uint32_t handed_over, int frame) {
    for (uint32_t index = 0; index < players.size(); ++index) {
        thorp::ObserveDef camera;
        camera.key = thorp::text("camera");
        camera.position = spot_for(50 + 6 * index, frame);
        camera.radius = 40;
        check(players[index].world.observe(camera));
        walk(players[index].world, players[index].key, camera.position);
    }
    for (uint32_t body = 0; body < handed_over; ++body) {
        walk(players[0].world, fmt::format("citizen-{}", body + 1), spot_for(body, frame));
    }
}

Json play(const thorp::Town& town, uint32_t people, uint32_t handed_over) {
    std::deque<Player> players(player_count);
    Player& host = players[0];
    open_udp(host, "", {});
    thorp::WorldDef def = threaded_def();
    def.host = thorp_udp_transport(host.udp.get());
    host.world = app::create_world(town, {.people = people, .workers = 0, .load = {}}, def);
    check(host.world.skip(till_morning_milliseconds));
    wait_until([&] { return view_of(host.world).time_milliseconds > till_morning_milliseconds; });
    const support::BadLine line(thorp_udp_port(host.udp.get()), {});
    double join_s = 0;
    for (uint32_t index = 0; index < player_count; ++index) {
        Player& player = players[index];
        const std::string address =
            index == 1 ? line.address()
                       : fmt::format("127.0.0.1:{}", thorp_udp_port(host.udp.get()));
        join_s =
            std::max(join_s, index == 0 ? 0 : seconds_for([&] { join(player, host, address); }));
        player.key = fmt::format("player-{}", index);
        thorp::PersonDef avatar;
        avatar.key = thorp::text(player.key);
        avatar.flags = THORP_PERSON_AVATAR;
        avatar.position = spot_for(50 + 6 * index, 0);
        check(player.world.add_person(avatar));
    }
    for (uint32_t body = 0; body < handed_over; ++body) {
        check(host.world.hand_over(thorp::by_key(fmt::format("citizen-{}", body + 1)), true));
    }
    const auto bytes_so_far = [&] {
        return static_cast<double>(line.bytes_to_guest() + line.bytes_to_host()) +
               header_bytes * static_cast<double>(line.datagrams().size());
    };
    const double joining_bytes = bytes_so_far();
    const double seconds = seconds_for([&] {
        const auto start = std::chrono::steady_clock::now();
        for (int frame = 0; frame < frames; ++frame) {
            play_frame(players, handed_over, frame);
            std::this_thread::sleep_until(start + (frame + 1) * frame_time);
        }
    });
    thorp::Reader reader;
    check(host.world.begin_read(UINT32_MAX, reader));
    const Json session = app::session_of(reader);
    if (session.at("repairs") != 0 || session.at("guests").size() != player_count - 1) {
        app::fail("the session went wrong: {}", session.dump());
    }
    return {{"people", people},
            {"handed_over", handed_over},
            {"kb_per_s_per_guest", (bytes_so_far() - joining_bytes) / 1000 / seconds},
            {"slowest_join_s", join_s},
            {"join_kb", joining_bytes / 1000}};
}

} // namespace

Json coop(const Options& /*options*/) {
    constexpr double budget_kb_per_s = 10;
    const thorp::Town town = town_from(block_town(12));
    const Json usual = play(town, 5000, 0);
    return {{"ratio", budget_kb_per_s / usual.at("kb_per_s_per_guest").get<double>()},
            {"budget_kb_per_s", budget_kb_per_s},
            {"usual", usual},
            {"more_people", play(town, 20000, 0)},
            {"engine_bodies", play(town, 5000, 50)}};
}

} // namespace bench
