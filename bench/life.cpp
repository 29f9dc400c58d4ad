// A million unwatched people live through an hour of the morning under Birka's rules, in turns
// with a bare timing wheel and with a tenth as many people.
//
// A wake-up is counted for each activity that begins, since that is what the public API shows.
// Setting out, meeting and talking wake people too: their time is counted, but they are not.
#include "bare_wheel.hpp"
#include "great_birka.hpp"
#include "meter.hpp"

namespace bench {
namespace {

constexpr uint32_t life_people = 1000000;

class LifeTown {
public:
    LifeTown(uint32_t people, uint32_t workers) : people_(people) {
        thorp::WorldDef def;
        def.allocator = meter_.allocator();
        def.muted_events = ~(uint64_t{1} << THORP_EVENT_ACTIVITY);
        world_ = app::create_world(great_birka(people, meter_.allocator()),
                                   {.people = people, .workers = workers, .load = {}}, def);
        check(world_.step(Morning::warm_up_milliseconds));
        count_new_activities();
    }

    /// Gives the turn's wake-ups.
    uint64_t take_turn() {
        seconds_ += seconds_for([&] { check(world_.step(Morning::turn_milliseconds)); });
        const uint64_t woken = count_new_activities();
        wake_ups_ += woken;
        return woken;
    }

    [[nodiscard]] double seconds_per_wake_up() const {
        return seconds_ / static_cast<double>(wake_ups_);
    }
    [[nodiscard]] double seconds_per_person() const { return seconds_ / people_; }

    [[nodiscard]] Json figures() const {
        return {{"people", people_},
                {"wake_ups", wake_ups_},
                {"nanoseconds_per_wake_up", 1e9 * seconds_per_wake_up()},
                {"microseconds_per_person", 1e6 * seconds_per_person()},
                {"bytes_per_person", meter_.bytes / people_},
                {"peak_bytes_per_person", meter_.most_bytes / people_}};
    }

private:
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
    double seconds_ = 0;
    uint64_t wake_ups_ = 0;
    uint64_t dropped_ = 0;
};

} // namespace

Json life(const Options& options) {
    LifeTown million(life_people, options.workers);
    LifeTown tenth(life_people / 10, options.workers);
    BareWheel wheel(life_people);
    wheel.wake(uint64_t{4} * life_people); // So that its slots have done growing.
    double wheel_s = 0;
    uint64_t wheel_wake_ups = 0;
    for (int turn = 0; turn < Morning::turns; ++turn) {
        const uint64_t woken = million.take_turn();
        wheel_s += seconds_for([&] { wheel_wake_ups += wheel.wake(woken); });
        tenth.take_turn();
    }
    const double wheel_each_s = wheel_s / static_cast<double>(wheel_wake_ups);
    return {{"ratio", wheel_each_s / million.seconds_per_wake_up()},
            {"time_per_person_over_a_tenths",
             million.seconds_per_person() / tenth.seconds_per_person()},
            {"thorp", million.figures()},
            {"thorp_with_a_tenth", tenth.figures()},
            {"wheel", {{"nanoseconds_per_wake_up", 1e9 * wheel_each_s}}}};
}

} // namespace bench
