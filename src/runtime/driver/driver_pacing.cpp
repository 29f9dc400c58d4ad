// How a threaded world keeps to the wall clock.
#include "runtime/driver/driver.hpp"

namespace thorp {
namespace {

/// A threaded world that falls further behind the wall clock lets the rest go.
constexpr Time most_lag = 400;
/// How soon a threaded world that sleeps notices a change of speed, or a command while paused.
constexpr double longest_sleep_ms = 20;
/// How much of a skip, or of a still town, a threaded world runs at once if no reader asks.
constexpr Time skip_slice = 10000;
/// A guest runs at the wall clock's pace while it is no further behind the host's seals than this,
/// which evens out their coming. It looks for them this often.
constexpr Time guest_slack = 200;
constexpr double guest_sleep_ms = 5;

} // namespace

/// How far to run before readers are let in and the view is published again.
Time Driver::next_stop(double owed_milliseconds) {
    const Clock& clock = world().clock();
    if (ticks_requested_ > 0) {
        --ticks_requested_;
        return clock.tick_end();
    }
    if (is_paused_) {
        return clock.now();
    }
    if (guest_ != nullptr && guest_->horizon() - clock.now() > guest_slack) {
        return std::min(guest_->horizon() - guest_slack,
                        clock.now() + (clock.is_skipping() ? skip_slice : busy_stretch.low));
    }
    if (clock.is_skipping()) {
        return std::min(clock.skip_until(), clock.now() + skip_slice);
    }
    const Time due = (clock.now() + static_cast<Time>(owed_milliseconds)) / clock.tick_length() *
                     clock.tick_length();
    return std::min(due, world().crowd().bodies().count() > 0 ? clock.tick_end()
                                                              : clock.now() + skip_slice);
}

/// By the wall clock, so that losing the core to another program counts too.
void Driver::govern(int64_t began_ns, bool counts) {
    const int64_t now_ns = system::now_nanoseconds();
    const int64_t window_ns = now_ns - window_began_ns_;
    busy_in_window_ns_ += now_ns - began_ns;
    if (counts && window_ns < Governor::window * nanoseconds_per_millisecond) {
        return;
    }
    if (counts && window_began_ns_ != 0) {
        governor_.review(static_cast<double>(busy_in_window_ns_) / static_cast<double>(window_ns),
                         budget_, session_);
    }
    window_began_ns_ = now_ns;
    busy_in_window_ns_ = 0;
}

Time Driver::sealed_ahead() const {
    return guest_ != nullptr ? guest_->horizon() - clock().now() : never;
}

double Driver::owed_after(double owed_ms, Time ran) const {
    if (is_paused_ || waits_for_game_) {
        return 0;
    }
    const double left_ms = owed_ms - static_cast<double>(ran);
    if (guest_ == nullptr) {
        return left_ms;
    }
    // One that has run out of seals keeps what is owed of one tick, and no more.
    const auto tick_ms = static_cast<double>(clock().tick_length());
    return std::max(0.0, sealed_ahead() <= 0 ? std::min(tick_ms, left_ms) : left_ms);
}

/// In milliseconds of the wall clock.
double Driver::rest_for(double owed_ms, double speed) const {
    const double longest_ms = guest_ != nullptr ? guest_sleep_ms : longest_sleep_ms;
    if (is_paused_ || waits_for_game_ || sealed_ahead() <= 0) {
        return longest_ms;
    }
    if (clock().is_skipping() || (guest_ != nullptr && sealed_ahead() > guest_slack)) {
        return 0;
    }
    const double until_tick_ms = static_cast<double>(clock().tick_end() - clock().now()) - owed_ms;
    return std::min(longest_ms, until_tick_ms / speed);
}

void Driver::follow_wall_clock() {
    int64_t last_look_ns = system::now_nanoseconds();
    double owed_ms = 0; // Simulation time that is due, and has not been run yet.
    std::unique_lock sleep(sleep_mutex_);
    while (!stopping_) {
        sleep.unlock();
        const double speed = speed_;
        const int64_t now_ns = system::now_nanoseconds();
        const double passed_ms = static_cast<double>(now_ns - std::exchange(last_look_ns, now_ns)) /
                                 nanoseconds_per_millisecond;
        owed_ms = std::min(owed_ms + passed_ms * speed, most_lag * std::max(1.0, speed));
        const bool pause_changed = std::exchange(is_paused_, speed == 0) != is_paused_;
        const Time before = clock().now();
        const bool skipping = clock().is_skipping();
        if (const Time stop = next_stop(owed_ms);
            stop > before || is_paused_ || pause_changed || guest_ != nullptr) {
            const std::scoped_lock state(gate_);
            run_guarded([&] {
                const int64_t began_ns = system::now_nanoseconds();
                advance(stop);
                govern(began_ns, !skipping && !is_paused_ && guest_ == nullptr);
            });
        }
        if (failure() != nullptr) {
            return;
        }
        owed_ms = skipping ? 0 : owed_after(owed_ms, clock().now() - before);
        const int64_t rest_ns =
            static_cast<int64_t>(rest_for(owed_ms, speed) * nanoseconds_per_millisecond) -
            (system::now_nanoseconds() - now_ns);
        sleep.lock();
        wake_.wait_for(sleep, std::chrono::nanoseconds(rest_ns), [this] { return stopping_; });
    }
}

} // namespace thorp
