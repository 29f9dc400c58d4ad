#pragma once

#include "command/commands.hpp"
#include "command/steward.hpp"
#include "serve/connection.hpp"
#include "serve/metrics.hpp"

#include <atomic>
#include <chrono>

namespace app {

/// What all the towns of a process share.
struct ServerOptions {
    NatsOptions nats;
    std::string metrics;
    double lease_s = 5;
    double snapshot_s = 30;
    bool tells_of_journeys = false;

    /// How often a lease is looked at. A takeover may be late by two of these.
    [[nodiscard]] std::chrono::duration<double> watch_interval() const {
        return std::chrono::duration<double>(std::min(lease_s / 8, 1.0));
    }
};

struct ServedOptions {
    std::string name;
    RunOptions run;
};

/// From now on, SIGINT and SIGTERM ask the process to hand its towns over and end.
void catch_stop_signals();
[[nodiscard]] bool is_asked_to_stop();

/// One tenure of one town, as the steward of its run.
class ServedTown final : public Steward {
public:
    ServedTown(Realm& realm, Metrics& metrics, const ServerOptions& server,
               const ServedOptions& options);

    /// Nothing while NATS is away.
    [[nodiscard]] std::optional<bool> is_free();
    /// False if it must be tried again.
    [[nodiscard]] bool claim();
    /// After that. True if the town reached its end, and false if it was handed over.
    bool run();
    /// For any thread.
    void hand_over() { is_unwanted_ = true; }

    [[nodiscard]] bool resumes() const override { return save_.size > 0; }
    void prepare(thorp_world_def& def) override;
    void begin(thorp::World& world, int64_t& sent_until) override;
    void keep(thorp::World& world, int64_t sent_until) override;
    void note(const thorp_event& event) override;
    [[nodiscard]] bool hands_over() const override { return is_unwanted_ || is_asked_to_stop(); }
    void release(thorp::World& world, int64_t sent_until) override;

private:
    using Call = thorp_status (*)(thorp_tenure*, thorp_world*, int64_t);

    void persist(Call call, thorp::World& world, int64_t sent_until);
    void tell(const std::string& news);
    void publish_counts(bool is_held);

    Metrics& metrics_;
    const ServerOptions& server_;
    const ServedOptions& options_;
    thorp::Handle<thorp_tenure, thorp_tenure_destroy> tenure_;
    thorp_bytes save_{};
    int64_t bookmark_ = 0;
    std::string told_;
    std::atomic<bool> is_unwanted_ = false;
};

/// Waits for the town as a standby, and then runs it.
void serve_town(const ServerOptions& server, const ServedOptions& options);

} // namespace app
