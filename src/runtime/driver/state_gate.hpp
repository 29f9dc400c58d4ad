#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>

namespace thorp {

/// Lets either the simulation or one reader at the state. They take turns, so neither starves, and
/// a reader waits no longer than it chose to.
///
/// A busy simulation leaves no gap for a reader who does not wait. So once one has been turned away
/// twice in a row, the simulation stands aside until the next attempt, or until that is overdue.
class StateGate {
public:
    using Clock = std::chrono::steady_clock;

    /// For the simulation, in the manner of a mutex.
    void lock() {
        std::unique_lock guard(mutex_);
        changed_.wait_until(guard, expected_by_, [this] { return !expects_reader_; });
        expects_reader_ = false;
        simulation_waits_ = true;
        changed_.wait(guard,
                      [this] { return !is_held_ && (readers_waiting_ == 0 || !is_readers_turn_); });
        simulation_waits_ = false;
        is_held_ = true;
        simulation_holds_ = true;
    }

    void unlock() { release(true); }

    /// Whether the simulation should let go as soon as it can.
    [[nodiscard]] bool is_wanted() const {
        const std::scoped_lock guard(mutex_);
        return expects_reader_ || readers_waiting_ > 0;
    }

    [[nodiscard]] bool try_read(std::chrono::milliseconds patience) {
        std::unique_lock guard(mutex_);
        const auto is_open = [this] {
            return !is_held_ && (!simulation_waits_ || is_readers_turn_);
        };
        ++readers_waiting_;
        const bool entered =
            is_open() || (patience.count() > 0 && changed_.wait_for(guard, patience, is_open));
        --readers_waiting_;
        if (entered) {
            is_held_ = true;
            expects_reader_ = false;
            missed_at_ = {};
        } else if (simulation_holds_ || !is_held_) {
            note_miss();
        }
        return entered;
    }

    void end_read() { release(false); }

private:
    /// Attempts that are further apart than this are not those of one frame after another.
    static constexpr std::chrono::milliseconds longest_frame{250};
    static constexpr std::chrono::milliseconds shortest_pause{50};
    static constexpr int frames_to_pause = 3;

    void note_miss() {
        const Clock::time_point now = Clock::now();
        if (const Clock::duration frame = now - missed_at_; frame <= longest_frame) {
            expects_reader_ = true;
            expected_by_ = std::max(
                expected_by_, now + std::clamp<Clock::duration>(frames_to_pause * frame,
                                                                shortest_pause, longest_frame));
        }
        missed_at_ = now;
    }

    void release(bool to_readers) {
        const std::scoped_lock guard(mutex_);
        is_held_ = false;
        simulation_holds_ = false;
        is_readers_turn_ = to_readers;
        changed_.notify_all();
    }

    mutable std::mutex mutex_; // Held only for these few lines, never during a tick or a question.
    std::condition_variable changed_;
    Clock::time_point missed_at_;
    Clock::time_point expected_by_;
    uint32_t readers_waiting_ = 0;
    bool is_held_ = false;
    bool simulation_holds_ = false;
    bool simulation_waits_ = false;
    bool is_readers_turn_ = true;
    bool expects_reader_ = false;
};

} // namespace thorp
