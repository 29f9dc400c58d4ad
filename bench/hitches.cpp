// Whether small things stay small in a large town. Two towns of one density, one with ten times the
// people of the other, each have a player in them and tick five times a second. A hitch is the
// slowest tick in the two seconds after something happens, beyond the mean of the ten seconds
// before. Times are the processor's, and the least of several days' tries counts.
#include "great_birka.hpp"
#include "hindrances.hpp"
#include "trial.hpp"

#include <deque>
#include <map>
#include <numeric>

namespace bench {
namespace {

constexpr uint32_t hitch_people = 80000;
constexpr uint32_t hitch_growth_factor = 10;
constexpr double hitch_goal = 2;
/// Below this a hitch is noise, and a ratio to it would mean nothing.
constexpr double least_hitch_s = 20e-6;
constexpr double large_map_cell_m = 3;

constexpr int64_t hitch_tick_milliseconds = 200;
constexpr size_t ticks_before_hitch = 50;
constexpr int ticks_after_hitch = 10;
constexpr int64_t ticks_to_await_birth = 10 * day_milliseconds / hitch_tick_milliseconds;

/// About two births a day from the start, whatever the town's size, so that each comes alone.
std::string rules_for_births(uint32_t people) {
    constexpr double births_per_year = 2 * 365;
    constexpr double share_of_wives = 0.1;
    return fmt::format("[fate]\nquiet_days = 0\nbirths_by_age = [[18, {0}], [40, {0}], [41, 0]]\n",
                       std::min(1.0, births_per_year / (share_of_wives * people)));
}

/// Seconds, by what happened.
using Hitches = std::map<std::string, double>;

class HitchTown {
public:
    HitchTown(const thorp::Town& town, uint32_t people, const Options& options) {
        thorp::WorldDef def;
        def.lane_bytes = 1U << 24U;
        def.muted_events =
            ~(uint64_t{1} << THORP_EVENT_MILESTONE | uint64_t{1} << THORP_EVENT_COMMAND_FAILED);
        world_ = app::create_world(town, {.people = people, .workers = options.workers, .load = {}},
                                   def);
        check(world_.set_rate(1000 / hitch_tick_milliseconds));
        move_observer();
        thorp::PlaceDef green;
        green.key = thorp::text("hitch-green");
        green.kind = thorp::text("green");
        green.position = position_of(someone());
        check(world_.add_place(green));
    }

    void try_each() {
        constexpr double busy_hour = 10.25; // Clear of what is done on the hour.
        run_until_just_before(busy_hour);
        measure("nothing", [] {});
        measure("murder", [&] { murder(); });
        measure("observer_jump", [&] { move_observer(); });
        measure("gathering_of_256", [&] { gather(); });
        measure("1000_orders", [&] { give_orders(); });
        measure_cart();
        measure_birth();
        run_until_just_before(24);
        measure("midnight", [] {});
    }

    [[nodiscard]] const Hitches& least() const { return least_; }

private:
    /// Says whether someone was born in it.
    bool tick() {
        recent_.push_back(
            processor_seconds_for([&] { check(world_.step(hitch_tick_milliseconds)); }));
        if (recent_.size() > ticks_before_hitch + ticks_after_hitch) {
            recent_.pop_front();
        }
        return take_events();
    }

    bool take_events() {
        bool has_birth = false;
        for (const int32_t lane : {THORP_LANE_CRUCIAL, THORP_LANE_BACKGROUND}) {
            thorp_event event{};
            for (uint32_t count = 0;
                 world_.take_events(lane, &event, 1, count) == THORP_OK && count > 0;) {
                if (event.kind == THORP_EVENT_COMMAND_FAILED) {
                    throw app::Failure(std::string(thorp::view_of(event.text)), 1);
                }
                has_birth = has_birth || thorp::view_of(event.text) == "born";
            }
        }
        return has_birth;
    }

    void run_ticks(size_t count) {
        for (size_t run = 0; run < count; ++run) {
            tick();
        }
    }

    /// It leaves the time for `measure` to find the mean, and one tick more.
    void run_until_just_before(double hour) {
        constexpr double first_hour = 6;
        thorp::View view;
        check(world_.copy_view(view));
        const int64_t wanted =
            std::llround((hour - first_hour) / 24 * day_milliseconds) -
            static_cast<int64_t>(ticks_before_hitch + 1) * hitch_tick_milliseconds;
        check(
            world_.step(((wanted - view.time_milliseconds) % day_milliseconds + day_milliseconds) %
                        day_milliseconds));
        take_events();
    }

    void note_hitch(const std::string& name) {
        const auto event = recent_.end() - ticks_after_hitch;
        const double mean_s = std::accumulate(recent_.begin(), event, 0.0) / ticks_before_hitch;
        const double hitch_s = std::max(0.0, *std::max_element(event, recent_.end()) - mean_s);
        double& least_s = least_.try_emplace(name, hitch_s).first->second;
        least_s = std::min(least_s, hitch_s);
    }

    template <class Send> void measure(const std::string& name, const Send& send) {
        run_ticks(ticks_before_hitch);
        send();
        run_ticks(ticks_after_hitch);
        note_hitch(name);
    }

    /// It is moved at every tick, from where someone stands.
    void measure_cart() {
        constexpr double cart_step_m = 0.2;
        const thorp_vec3 start = position_of(someone()).at;
        run_ticks(ticks_before_hitch);
        for (int moved = 0; moved < ticks_after_hitch; ++moved) {
            put_cart(world_, "cart", {start.x + moved * cart_step_m, start.y}, 0);
            tick();
        }
        note_hitch("moving_cart");
        check(world_.unblock("cart"));
    }

    /// No command brings one about, so this waits for it.
    void measure_birth() {
        run_ticks(ticks_before_hitch);
        for (int64_t waited = 0; waited < ticks_to_await_birth; ++waited) {
            if (tick()) {
                run_ticks(ticks_after_hitch - 1);
                note_hitch("birth");
                return;
            }
        }
    }

    [[nodiscard]] thorp::Reader read() {
        thorp::Reader reader;
        check(world_.begin_read(0, reader));
        return reader;
    }

    /// Generated people get their homes at random, so the first ones live all over the town.
    [[nodiscard]] std::vector<thorp_person_id> first_people(uint32_t count) {
        thorp::Reader reader = read();
        thorp_people people{};
        check(reader.people_named("", count, people));
        return {people.ids, people.ids + people.count};
    }

    /// Another each time.
    [[nodiscard]] thorp_person_id someone() { return first_people(++picked_).back(); }

    [[nodiscard]] thorp_position position_of(thorp_person_id person) {
        thorp::Where where;
        check(read().where(person, where));
        return where.position;
    }

    /// Someone else who is near, if there is anyone.
    [[nodiscard]] thorp_person_id neighbour_of(thorp_person_id person) {
        constexpr double near_m = 50;
        const thorp_position position = position_of(person);
        thorp::Reader reader = read();
        thorp_people people{};
        check(reader.people_near(position, near_m, people));
        const std::span near(people.ids, people.count);
        const auto other = std::find_if(near.begin(), near.end(),
                                        [&](thorp_person_id id) { return id.bits != person.bits; });
        return other != near.end() ? *other : person;
    }

    void move_observer() {
        thorp::ObserveDef def;
        def.key = thorp::text("player");
        def.position = position_of(someone());
        def.radius = 60;
        check(world_.observe(def));
    }

    void murder() {
        const thorp_person_id victim = someone();
        const std::string key = fmt::format("murder-{}", picked_);
        thorp::IncidentDef def;
        def.key = thorp::text(key);
        def.kind = thorp::text("murder");
        def.who = thorp::by_id(neighbour_of(victim));
        def.victim = thorp::by_id(victim);
        def.position = position_of(victim);
        check(world_.raise_incident(def));
        check(world_.kill(def.victim));
    }

    void gather() {
        thorp::GatheringDef def;
        def.key = thorp::text("hitch-moot");
        def.place = thorp::text("hitch-green");
        def.milliseconds = day_milliseconds / 24;
        def.most = 256;
        check(world_.gather(def));
    }

    /// Each goes to a neighbour, so that the walks are as long in both towns.
    void give_orders() {
        for (const thorp_person_id person : first_people(1000)) {
            const thorp_person_ref who = thorp::by_id(person);
            thorp::OrderDef def;
            def.who = &who;
            def.goal = position_of(neighbour_of(person));
            check(world_.order(def));
        }
    }

    thorp::World world_;
    std::deque<double> recent_; // The seconds that the latest ticks took.
    uint32_t picked_ = 0;
    Hitches least_;
};

/// `town_for(people)` gives a town with room for so many.
template <class TownFor> Json compare_hitches(const Options& options, const TownFor& town_for) {
    const uint32_t many = options.people != 0 ? options.people : hitch_people;
    const uint32_t few = many / hitch_growth_factor;
    HitchTown small(town_for(few, many), few, options);
    HitchTown large(town_for(many, many), many, options);
    for (uint32_t tried = 0; tried < options.tries; ++tried) {
        small.try_each();
        large.try_each();
    }
    Json figures{{"people", {few, many}}};
    for (const auto& [name, large_s] : large.least()) {
        if (const auto small_s = small.least().find(name); small_s != small.least().end()) {
            const double growth =
                std::max(large_s, least_hitch_s) / std::max(small_s->second, least_hitch_s);
            figures["hitches"][name] = {{"small_ms", 1e3 * small_s->second},
                                        {"large_ms", 1e3 * large_s},
                                        {"large_over_small", growth}};
        }
    }
    if (!figures["hitches"].contains("birth")) {
        figures["note"] = "nobody was born in one of the towns";
    }
    return figures;
}

/// From the town's text to the end of its first tick.
double seconds_to_load_doors(size_t count) {
    constexpr size_t doors_across = 100;
    constexpr double pitch_m = 8;
    constexpr double side_m = (doors_across + 1) * pitch_m;
    std::string text = fmt::format("[level]\nfloor = [{}]\n", box(0, 0, side_m, side_m));
    for (size_t door = 0; door < count; ++door) {
        const size_t row = door / doors_across;
        const Point at =
            Point(static_cast<double>(door % doors_across), static_cast<double>(row)) * pitch_m +
            Point(5, 5);
        text += locked_door(door, at, at + Point(0, 1));
    }
    return processor_seconds_for(
        [&] { check(app::create_empty_world(town_from(text)).step(hitch_tick_milliseconds)); });
}

Json compare_locked_doors() {
    constexpr size_t many = 10000;
    constexpr size_t few = many / hitch_growth_factor;
    const double few_s = seconds_to_load_doors(few);
    const double many_s = seconds_to_load_doors(many);
    return {{"doors", {few, many}},
            {"load_seconds", {few_s, many_s}},
            {"each_door_many_over_few", many_s / few_s / hitch_growth_factor}};
}

thorp::Town generated_hitch_town(uint32_t people, uint32_t /*most_people*/) {
    return great_birka(people, {}, rules_for_births(people));
}

} // namespace

Json hitches(const Options& options) {
    const auto map_for = [&](uint32_t people, uint32_t most_people) {
        const double cell_m =
            large_map_cell_m * std::sqrt(static_cast<double>(people) / most_people);
        return app::load_town(
                   {.name = options.level, .cell_m = cell_m, .last_word = rules_for_births(people)})
            .town;
    };
    const Json towns{{"generated", compare_hitches(options, generated_hitch_town)},
                     {"map", options.level.empty()
                                 ? Json{{"skipped", "name a Moving AI map with --level"}}
                                 : compare_hitches(options, map_for)}};
    const Json doors = compare_locked_doors();
    double worst = doors.at("each_door_many_over_few");
    for (const Json& town : towns) {
        const Json measured = town.value("hitches", Json::object());
        for (const auto& hitch : measured.items()) {
            if (hitch.key() != "nothing") {
                worst = std::max(worst, hitch.value().at("large_over_small").get<double>());
            }
        }
    }
    Json figures{
        {"ratio", hitch_goal / worst}, {"goal", hitch_goal}, {"worst_large_over_small", worst}};
    figures.update(towns);
    figures["locked_doors"] = doors;
    return figures;
}

} // namespace bench
