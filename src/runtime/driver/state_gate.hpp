#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>

namespace thorp {

/// Lets either the simulation or one reader at the state. They take turns, so neither starves, and
/// a reader waits no longer than it chose to.
class StateGate {
public:
    /// For the simulation, in the manner of a mutex.
    void lock() {
        std::unique_lock guard(mutex_);
        simulation_waits_ = true;
        changed_.wait(guard,
                      [this] { return !is_held_ && (readers_waiting_ == 0 || !is_readers_turn_); });
        simulation_waits_ = false;
        is_held_ = true;
    }

    void unlock() { release(true); }

    [[nodiscard]] bool try_read(std::chrono::milliseconds patience) {
        std::unique_lock guard(mutex_);
        const auto is_open = [this] {
            return !is_held_ && (!simulation_waits_ || is_readers_turn_);
        };
        ++readers_waiting_;
        const bool entered =
            is_open() || (patience.count() > 0 && changed_.wait_for(guard, patience, is_open));
        --readers_waiting_;
        is_held_ = is_held_ || entered;
        return entered;
    }

    void end_read() { release(false); }

private:
    void release(bool to_readers) {
        const std::scoped_lock guard(mutex_);
        is_held_ = false;
        is_readers_turn_ = to_readers;
        changed_.notify_all();
    }

    std::mutex mutex_; // Held only for these few lines, never during a tick or a question.
    std::condition_variable changed_;
    uint32_t readers_waiting_ = 0;
    bool is_held_ = false;
    bool simulation_waits_ = false;
    bool is_readers_turn_ = true;
};

} // namespace thorp
