// A player hurries through a grid of zones that are served on loopback, with a delay for each
// request. The other side is thorp itself, loading one file at a time, and only when it is needed.

#include "benchmarks.hpp"
#include "meter.hpp"
#include "support/pack_server.hpp"
#include "thorp/http.h"

#include <future>
#include <thread>

namespace bench {

namespace {

constexpr uint32_t columns = 20;
constexpr uint32_t zones_walked = 60;
constexpr double zone_m = 48;
constexpr uint32_t art_files = 2;
constexpr size_t art_bytes = 32768;
constexpr uint64_t budget_bytes = 4U << 20U;
constexpr std::chrono::milliseconds request_delay(100);
/// A hundred times faster than a walk, so that the loaders have little notice.
constexpr std::chrono::milliseconds time_in_zone(300);

void add_box(thorp::Level& level, uint32_t zone, int32_t kind, double x, double y, double side) {
    const std::array<thorp_vec3, 4> points{
        {{x, y, 0}, {x + side, y, 0}, {x + side, y + side, 0}, {x, y + side, 0}}};
    thorp::OutlineDef def;
    def.zone = zone;
    def.kind = kind;
    def.points = points.data();
    def.point_count = points.size();
    check(level.add_outline(def));
}

void add_door(thorp::Level& level, const thorp_position& from, const thorp_position& to) {
    const std::string key = fmt::format("{}-{}", from.zone, to.zone);
    thorp::LinkDef def;
    def.key = thorp::text(key);
    def.from = from;
    def.to = to;
    check(level.add_link(def));
}

/// Each zone has its own scatter of huts, and a door to each of its four neighbours.
thorp::Town grid_town(uint32_t zone_count) {
    thorp::Level level;
    check(level.create(thorp::LevelDef()));
    for (uint32_t index = 0, zone = 0; index < zone_count; ++index) {
        check(level.add_zone(fmt::format("zone-{}", index), 0, zone));
        add_box(level, zone, THORP_OUTLINE_FLOOR, 0, 0, zone_m);
        for (uint32_t hut = 0; hut < 25; ++hut) {
            const uint32_t row = hut / 5;
            add_box(level, zone, THORP_OUTLINE_WALL,
                    4 + 8 * (hut % 5) + zone * (hut + 1) % 193 / 100.0,
                    4 + 8 * row + zone * (hut + 3) % 181 / 100.0, 4);
        }
        if (zone % columns > 0) {
            add_door(level, {{1, zone_m / 2, 0}, zone, 0},
                     {{zone_m - 1, zone_m / 2, 0}, zone - 1, 0});
        }
        if (zone >= columns) {
            add_door(level, {{zone_m / 2, 1, 0}, zone, 0},
                     {{zone_m / 2, zone_m - 1, 0}, zone - columns, 0});
        }
    }
    thorp::TownDef def;
    def.level = level.get();
    thorp::Town town;
    check(town.create(def));
    return town;
}

support::PackServer::Files grid_pack(uint32_t zone_count) {
    std::deque<std::string> texts;
    std::vector<thorp_zone_file> art;
    for (uint32_t index = 0; index < zone_count * art_files; ++index) {
        const std::string& name = texts.emplace_back(fmt::format("art-{}", index));
        const std::string& contents = texts.emplace_back(fmt::format("{:{}}", name, art_bytes));
        art.push_back(
            {index / art_files, 0, thorp::text(name), {contents.data(), contents.size()}});
    }
    support::PackServer::Files files;
    thorp::BakeDef def;
    def.files = art.data();
    def.file_count = static_cast<uint32_t>(art.size());
    def.user = &files;
    def.write = [](void* user, thorp_text path, thorp_bytes contents) -> thorp_status {
        (*static_cast<support::PackServer::Files*>(user))[std::string(thorp::view_of(path))] =
            app::view_of(contents);
        return THORP_OK;
    };
    check(grid_town(zone_count).bake(def));
    return files;
}

/// Along one row and back along the next but one, so that most of what is near is new.
uint32_t next_zone(uint32_t zone) {
    const uint32_t row = zone / columns;
    const uint32_t end = row / 2 % 2 == 0 ? columns - 1 : 0;
    if (row % 2 == 1 || zone % columns == end) {
        return zone + columns;
    }
    return end == 0 ? zone - 1 : zone + 1;
}

class Walk {
public:
    Walk(const support::PackServer::Files& files, bool on_demand) : server_(files) {
        server_.set_delay(request_delay);
        thorp::Initialised<thorp_http_def, thorp_http_def_init> http;
        http.url = thorp::text(server_.url());
        http.transfers = on_demand ? 1 : 12;
        if (thorp_http_create(&http, http_.put()) != THORP_OK) {
            app::fail("{}", thorp_net_last_error());
        }
        thorp::TownDef town;
        town.manifest = {files.at("town.pack").data(), files.at("town.pack").size()};
        town.source = thorp_http_source(http_.get());
        town.allocator = summary_meter_.allocator();
        check(town_.create(town));
        thorp::WorldDef def;
        def.flags = THORP_WORLD_THREADED;
        def.zone_budget_bytes = budget_bytes;
        def.zone_reach = on_demand ? 0 : def.zone_reach;
        def.transfers = on_demand ? 1 : def.transfers;
        world_ = app::create_world(town_, {.people = 200, .workers = 0, .load = {}}, def);
    }

    Json run() {
        double waiting_s = 0;
        double most_bytes = 0;
        for (uint32_t walked = 0, zone = 0; walked < zones_walked;
             ++walked, zone = next_zone(zone)) {
            thorp::ObserveDef player;
            player.key = thorp::text("player");
            player.position = {{zone_m / 2, zone_m / 2, 0}, zone, 0};
            player.radius = zone_m;
            check(world_.observe(player));
            waiting_s += seconds_for([&] { wait_for(zone); });
            std::this_thread::sleep_for(time_in_zone);
            most_bytes = std::max(most_bytes, resident_bytes());
        }
        return {{"waiting_s", waiting_s},
                {"requests", server_.counts().requests},
                {"resident_detail_mb", most_bytes / 1e6},
                {"summary_mb", static_cast<double>(summary_meter_.bytes) / 1e6}};
    }

private:
    void wait_for(uint32_t zone) {
        for (take_events(); !loaded_.contains(zone); take_events()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }

    void take_events() {
        thorp_event event{};
        for (uint32_t count = 0;
             world_.take_events(THORP_LANE_CRUCIAL, &event, 1, count) == THORP_OK && count == 1;) {
            if (event.kind == THORP_EVENT_ZONE_LOADED) {
                loaded_.insert(static_cast<uint32_t>(event.value));
            } else if (event.kind == THORP_EVENT_ZONE_UNLOADED) {
                loaded_.erase(static_cast<uint32_t>(event.value));
            } else if (event.kind == THORP_EVENT_ZONE_FAILED) {
                app::fail("{}", event.text.data);
            }
        }
    }

    double resident_bytes() {
        thorp::Reader reader;
        check(world_.begin_read(UINT32_MAX, reader));
        return app::ask(reader, &thorp::Reader::zones).at("resident_bytes");
    }

    support::PackServer server_;
    Meter summary_meter_;
    thorp::Handle<thorp_http, thorp_http_destroy> http_;
    thorp::Town town_;
    thorp::World world_;
    std::set<uint32_t> loaded_;
};

} // namespace

Json streaming(const Options& /*options*/) {
    constexpr uint32_t zone_count = 200;
    constexpr double most_growth = 1.1;
    const support::PackServer::Files pack = grid_pack(zone_count);
    const support::PackServer::Files tenfold_pack = grid_pack(10 * zone_count);
    // They spend nearly all their time asleep, so they can share the machine.
    const auto walk = [](const support::PackServer::Files& files, bool on_demand) {
        return std::async(std::launch::async,
                          [&files, on_demand] { return Walk(files, on_demand).run(); });
    };
    std::array walks{walk(pack, false), walk(pack, true), walk(tenfold_pack, false)};
    const Json ours = walks[0].get();
    const Json on_demand = walks[1].get();
    const Json tenfold = walks[2].get();
    Json figures{
        {"ratio", on_demand.at("waiting_s").get<double>() / ours.at("waiting_s").get<double>()},
        {"zones", zone_count},
        {"zones_walked", zones_walked},
        {"thorp", ours},
        {"on_demand", on_demand},
        {"tenfold_world", tenfold}};
    if (tenfold.at("resident_detail_mb") >
        most_growth * ours.at("resident_detail_mb").get<double>()) {
        figures["shortfall"] = "the resident detail grew with the world";
    }
    return figures;
}

} // namespace bench
