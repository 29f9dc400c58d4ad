// A threaded world under a budget, through a festival that triples its crowd and then while other
// processes take every core. The load is read from the profiler, and not from the governor.

#include "benchmarks.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <random>
#include <thread>

namespace bench {

namespace {

constexpr int usual_crowd = 3000;
constexpr double festival_side_m = 200;
constexpr double budget_over_usual = 1.25;
constexpr double load_window_s = 0.5;
constexpr std::chrono::microseconds game_frame(16667);

/// A process that spins, for as long as this lasts.
class Hog {
public:
    Hog() : id_(fork()) {
        if (id_ == 0) {
            alarm(60); // In case its parent is killed.
            for (volatile bool spins = true; spins;) {
            }
        }
    }
    ~Hog() {
        if (id_ > 0) {
            kill(id_, SIGKILL);
            waitpid(id_, nullptr, 0);
        }
    }
    Hog(const Hog&) = delete;
    Hog& operator=(const Hog&) = delete;

private:
    pid_t id_;
};

class Festival {
public:
    Festival()
        : town_(town_from(fmt::format("[level]\nfloor = [[[0, 0], [{0}, 0], [{0}, {0}], [0, {0}]]]",
                                      festival_side_m))),
          bodies_(size_t{3} * usual_crowd) {
        thorp::WorldDef def;
        def.flags = THORP_WORLD_THREADED | THORP_WORLD_RECORDS;
        def.lane_bytes = 8U << 20U;
        def.muted_events = ~uint64_t{0};
        world_ = app::create_world(town_, {.people = 0, .workers = 0, .load = {}}, def);
        check(world_.set_profiling(true));
        camera_.key = thorp::text("camera");
        camera_.position.at = {festival_side_m / 2, festival_side_m / 2, 0};
        camera_.radius = festival_side_m;
    }

    void add_strollers(int count) {
        for (const int end = people_ + count; people_ < end; ++people_) {
            const std::string key = std::to_string(people_);
            const std::array points{anywhere(), anywhere()};
            thorp::PersonDef person;
            person.key = thorp::text(key);
            person.flags = THORP_PERSON_HELD;
            person.position = anywhere();
            check(world_.add_person(person));
            const thorp_person_ref who = thorp::by_key(key);
            thorp::OrderDef order;
            order.kind = THORP_ORDER_PATROL;
            order.who = &who;
            order.points = points.data();
            order.point_count = points.size();
            check(world_.order(order));
        }
    }

    void send_home(int count) {
        for (; count > 0; --count) {
            check(world_.remove_person(thorp::by_key(std::to_string(--people_))));
        }
    }

    void set_budget(double budget) { check(world_.set_budget(budget_ = budget)); }

    /// Gives the load of each half second, and when the first began that was within the budget.
    Json play(double seconds) {
        Json figures{{"within_budget_after_s", seconds}, {"loads", Json::array()}};
        Json before = statistics();
        for (int window = 0; window < std::lround(seconds / load_window_s); ++window) {
            play_frames();
            const Json after = statistics();
            const auto growth = [&](const char* path) {
                return after.at(Json::json_pointer(path)).get<double>() -
                       before.at(Json::json_pointer(path)).get<double>();
            };
            const double load = growth("/contexts/0/busy_ms") / growth("/clock_ms");
            figures["loads"].push_back(std::round(load * 1000) / 1000);
            if (load <= budget_ && figures["within_budget_after_s"] == seconds) {
                figures["within_budget_after_s"] = window * load_window_s;
            }
            before = after;
        }
        figures["stage"] = before.at("governor").at("stage");
        figures["bodies"] = before.at("levels").at("embodied");
        return figures;
    }

    bool replays_to_its_hash() {
        thorp::Reader reader;
        thorp::WorldDef def;
        check(world_.begin_read(UINT32_MAX, reader));
        check(reader.mark_recording());
        check(world_.take_recording(def.save));
        def.town = town_.get();
        def.flags = THORP_WORLD_REPLAYS;
        def.muted_events = ~uint64_t{0};
        thorp::World replay;
        check(replay.create(def));
        thorp::View view;
        return replay.step(INT32_MAX) == THORP_ERROR_ENDED && replay.copy_view(view) == THORP_OK &&
               (view.flags & THORP_VIEW_CUT_SHORT) == 0;
    }

    std::vector<double> frame_ms;

private:
    thorp_position anywhere() {
        const auto coordinate = [&] {
            return 1 + (festival_side_m - 2) * static_cast<double>(bits_()) / 0x1p32;
        };
        return {{coordinate(), coordinate(), 0}, 0, 0};
    }

    Json statistics() {
        thorp::Reader reader;
        check(world_.begin_read(UINT32_MAX, reader));
        return app::ask(reader, &thorp::Reader::statistics);
    }

    void play_frames() {
        const auto end =
            std::chrono::steady_clock::now() + std::chrono::duration<double>(load_window_s);
        for (; std::chrono::steady_clock::now() < end; std::this_thread::sleep_for(game_frame)) {
            frame_ms.push_back(1000 * seconds_for([&] {
                                   thorp::View view;
                                   check(world_.observe(camera_));
                                   check(world_.copy_view(view, bodies_.data(),
                                                          static_cast<uint32_t>(bodies_.size())));
                               }));
        }
    }

    thorp::Town town_;
    thorp::World world_;
    thorp::ObserveDef camera_;
    std::vector<thorp_body> bodies_;
    std::mt19937 bits_{1}; // NOLINT(cert-msc32-c,cert-msc51-cpp)
    int people_ = 0;
    double budget_ = 0;
};

} // namespace

Json governor(const Options& /*options*/) {
    constexpr double allowed_s = 2;
    Festival town;
    town.add_strollers(usual_crowd);
    town.play(2);
    const auto usual = town.play(2).at("loads").get<std::vector<double>>();
    const double budget = budget_over_usual * *std::max_element(usual.begin(), usual.end());
    town.set_budget(budget);
    town.add_strollers(2 * usual_crowd);
    const Json festival = town.play(5);
    const Json crowded_machine = [&] {
        const std::vector<Hog> hogs(std::thread::hardware_concurrency());
        return town.play(5);
    }();
    town.send_home(2 * usual_crowd);
    const Json afterwards = town.play(20);
    const double slowest_s =
        std::max({load_window_s, festival.at("within_budget_after_s").get<double>(),
                  crowded_machine.at("within_budget_after_s").get<double>()});
    std::sort(town.frame_ms.begin(), town.frame_ms.end());
    Json figures{{"ratio", allowed_s / slowest_s},
                 {"budget", budget},
                 {"festival", festival},
                 {"crowded_machine", crowded_machine},
                 {"afterwards", afterwards},
                 {"median_frame_ms", town.frame_ms[town.frame_ms.size() / 2]},
                 {"longest_frame_ms", town.frame_ms.back()}};
    if (!town.replays_to_its_hash()) {
        figures["shortfall"] = "the recording did not replay to the same hash";
    }
    return figures;
}

} // namespace bench
