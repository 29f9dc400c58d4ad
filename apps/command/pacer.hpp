#pragma once

#include "thorp/thorp.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

namespace app {

/// Holds a stepped world to the wall clock, except in a skip.
class Pacer {
public:
    explicit Pacer(double speed) : speed_(speed) {}

    static void rest() {
        constexpr std::chrono::milliseconds between_looks(4);
        std::this_thread::sleep_for(between_looks);
    }

    /// How much of `wanted` is due. If none is, it rests a moment first.
    [[nodiscard]] int64_t allow(const thorp_view& view, int64_t wanted) {
        const Clock::time_point now = Clock::now();
        const double passed_ms =
            std::chrono::duration<double, std::milli>(now - std::exchange(last_look_, now)).count();
        const auto time = static_cast<double>(view.time_milliseconds);
        due_ms_ = std::clamp(due_ms_ + passed_ms * speed_, time - view.tick_milliseconds,
                             time + most_lag_ms * std::max(1.0, speed_));
        if ((view.flags & THORP_VIEW_SKIPPING) != 0) {
            due_ms_ = 0;
            return std::min(
                {wanted, skip_piece_ms, view.skip_end_milliseconds - view.time_milliseconds});
        }
        const int64_t ticks = static_cast<int64_t>(due_ms_ - time) / view.tick_milliseconds;
        if (ticks <= 0) {
            rest();
        }
        return std::clamp<int64_t>(ticks * view.tick_milliseconds, 0, wanted);
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr double most_lag_ms = 400;
    static constexpr int64_t skip_piece_ms = 10000;

    double speed_;
    double due_ms_ = 0;
    Clock::time_point last_look_ = Clock::now();
};

} // namespace app
