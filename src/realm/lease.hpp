#pragma once

#include "realm/jetstream.hpp"

#include <chrono>
#include <condition_variable>
#include <thread>

namespace thorp::realm {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::milliseconds;

/// Says who should run a town. It only keeps processes from taking turns: the log is what fences.
/// No clocks are compared. A lease has run out when a watcher has seen it unchanged for its length.
class Lease {
public:
    Lease(JetStream& nats, const std::string& town, LeaseRecord own);
    ~Lease();
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;

    [[nodiscard]] bool is_free();
    /// Puts it off unless the lease is free, or ours. From then on a thread renews it, so that a
    /// long step or a long load loses nothing.
    void take();
    /// Gives way if another has taken it. Renewals stop if this goes uncalled for a minute.
    void keep();
    void release();

private:
    void look();
    [[nodiscard]] bool write(const LeaseRecord& record);
    void renew_until_stopped();
    void stop_renewing();

    JetStream& nats_;
    std::string subject_;
    LeaseRecord own_;
    bool is_taken_ = false;

    // The renewing thread has these to itself while it runs.
    LeaseRecord seen_;
    uint64_t revision_ = 0;
    std::optional<Clock::time_point> unchanged_since_;

    std::mutex mutex_;
    std::condition_variable stopping_;
    bool is_stopping_ = false;
    Clock::time_point kept_at_;
    std::optional<std::string> lost_to_;
    std::thread renewer_;
};

} // namespace thorp::realm
