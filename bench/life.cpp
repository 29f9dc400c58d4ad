// A million unwatched people live through an hour of the morning under Birka's rules, in turns
// with a bare timing wheel and with a tenth as many people. The tenth then live on, to the same
// hour of the next day.
//
// A wake-up is an alarm that rings, on both sides. All times are the processor's, so that the worst
// tick is not merely the one in which another program ran.
#include "bare_wheel.hpp"
#include "great_birka.hpp"
#include "meter.hpp"

#include <algorithm>
#include <numeric>

namespace bench {
namespace {

constexpr uint32_t life_people = 1000000;
constexpr int64_t life_tick_milliseconds = 200;

class LifeTown {
public:
    LifeTown(uint32_t people, uint32_t workers) : people_(people) {
        thorp::WorldDef def;
        def.allocator = meter_.allocator();
        def.muted_events = ~(uint64_t{1} << THORP_EVENT_ACTIVITY);
        const thorp::Town town = great_birka(people, meter_.allocator());
        level_bytes_ = meter_.bytes;
        world_ = app::create_world(town, {.people = people, .workers = workers, .load = {}}, def);
        live_on(Morning::warm_up_milliseconds);
        count_new_activities();
    }

    /// Gives the turn's wake-ups.
    uint64_t take_turn() {
        const uint64_t before = alarms_so_far();
        for (int64_t time = 0; time < Morning::turn_milliseconds; time += life_tick_milliseconds) {
            const int64_t allocations = meter_.allocations;
            seconds_ += tick();
            allocations_.push_back(meter_.allocations - allocations);
        }
        activities_ += count_new_activities();
        const uint64_t woken = alarms_so_far() - before;
        wake_ups_ += woken;
        return woken;
    }

    /// Outside the timed hour, only the worst tick counts.
    void live_on(int64_t milliseconds) {
        for (int64_t time = 0; time < milliseconds; time += life_tick_milliseconds) {
            tick();
        }
    }

    [[nodiscard]] double seconds_per_wake_up() const {
        return seconds_ / static_cast<double>(wake_ups_);
    }
    [[nodiscard]] double seconds_per_activity() const {
        return seconds_ / static_cast<double>(activities_);
    }
    [[nodiscard]] double seconds_per_person() const { return seconds_ / people_; }

    [[nodiscard]] Json figures() const {
        const auto ticks = static_cast<double>(allocations_.size());
        const int64_t allocations =
            std::accumulate(allocations_.begin(), allocations_.end(), int64_t{0});
        return {{"people", people_},
                {"wake_ups", wake_ups_},
                {"activities", activities_},
                {"nanoseconds_per_wake_up", 1e9 * seconds_per_wake_up()},
                {"nanoseconds_per_activity", 1e9 * seconds_per_activity()},
                {"microseconds_per_person", 1e6 * seconds_per_person()},
                {"mean_tick_ms", 1e3 * seconds_ / ticks},
                {"worst_tick_over_mean", worst_tick_s_ * ticks / seconds_},
                {"worst_tick_at_hour", worst_tick_hour_},
                {"share_of_ticks_that_allocate",
                 1 - static_cast<double>(std::count(allocations_.begin(), allocations_.end(), 0)) /
                         ticks},
                {"allocations_per_tick", static_cast<double>(allocations) / ticks},
                {"bytes_per_person", meter_.bytes / people_},
                {"bytes_per_person_without_level", (meter_.bytes - level_bytes_) / people_},
                {"peak_bytes_per_person", meter_.most_bytes / people_}};
    }

private:
    double tick() {
        const double seconds =
            processor_seconds_for([&] { check(world_.step(life_tick_milliseconds)); });
        if (seconds > worst_tick_s_) {
            thorp::View view;
            check(world_.copy_view(view));
            worst_tick_s_ = seconds;
            worst_tick_hour_ = view.hour;
        }
        return seconds;
    }

    uint64_t alarms_so_far() {
        thorp::Reader reader;
        check(world_.begin_read(0, reader));
        return app::ask(reader, &thorp::Reader::statistics).at("alarms").get<uint64_t>();
    }

    /// Every other kind of event is muted, so those that the lane dropped are activities too.
    uint64_t count_new_activities() {
        thorp::View view;
        check(world_.copy_view(view));
        uint64_t total = view.dropped_events - std::exchange(dropped_, view.dropped_events);
        std::vector<thorp_event> events(256);
        for (uint32_t count = 1; count != 0; total += count) {
            check(world_.take_events(THORP_LANE_BACKGROUND, events.data(),
                                     static_cast<uint32_t>(events.size()), count));
        }
        return total;
    }

    Meter meter_;
    thorp::World world_;
    uint32_t people_;
    int64_t level_bytes_ = 0;
    double seconds_ = 0;
    double worst_tick_s_ = 0;
    float worst_tick_hour_ = 0;
    std::vector<int64_t> allocations_; // By tick of the timed hour.
    uint64_t wake_ups_ = 0;
    uint64_t activities_ = 0;
    uint64_t dropped_ = 0;
};

} // namespace

Json life(const Options& options) {
    const uint32_t people = options.people != 0 ? options.people : life_people;
    LifeTown whole(people, options.workers);
    LifeTown tenth(people / 10, options.workers);
    BareWheel wheel(people);
    wheel.wake(uint64_t{4} * people); // So that its slots have done growing.
    double wheel_s = 0;
    uint64_t wheel_wake_ups = 0;
    for (int turn = 0; turn < Morning::turns; ++turn) {
        const uint64_t woken = whole.take_turn();
        wheel_s += processor_seconds_for([&] { wheel_wake_ups += wheel.wake(woken); });
        tenth.take_turn();
    }
    tenth.live_on(day_milliseconds);
    const double wheel_each_s = wheel_s / static_cast<double>(wheel_wake_ups);
    return {{"ratio", wheel_each_s / whole.seconds_per_wake_up()},
            {"ratio_by_activities", wheel_each_s / whole.seconds_per_activity()},

            {"thorp", whole.figures()},
            {"thorp_with_a_tenth", tenth.figures()},
            {"wheel", {{"nanoseconds_per_wake_up", 1e9 * wheel_each_s}}}};
}

} // namespace bench
