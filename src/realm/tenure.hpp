#pragma once

#include "realm/held_transport.hpp"
#include "realm/lease.hpp"
#include "realm/road.hpp"
#include "realm/town_log.hpp"
#include "thorp/realm.h"

namespace thorp::realm {

/// Runs a town's side of the realm. Nothing leaves the process, whether to a guest, to another town
/// or as an acknowledgement, until the log that explains it is in NATS.
class Tenure {
public:
    struct Settings {
        std::string town;
        LeaseRecord lease;
        Milliseconds commit_interval;
        Milliseconds snapshot_interval;
    };

    Tenure(JetStream& nats, const Settings& settings);

    [[nodiscard]] bool is_free() { return lease_.is_free(); }
    /// Gives the save to go on from, which is empty for a new town.
    [[nodiscard]] const std::string& claim(int64_t& bookmark);
    [[nodiscard]] thorp_transport hold(const thorp_transport& inner) { return held_.wrap(inner); }
    void update(thorp_world* world, int64_t bookmark);
    void release(thorp_world* world, int64_t bookmark);
    [[nodiscard]] const thorp_tenure_counts& counts() const { return counts_; }

private:
    enum class Phase : uint8_t { waiting, claimed, running, leaving, released };

    void catch_up(thorp_world* world);
    [[nodiscard]] std::vector<uint64_t> admit_arrivals(thorp_world* world);
    void commit(thorp_world* world, int64_t bookmark, bool is_snapshot);
    void flush();
    size_t send_departures(thorp_world* world);

    Settings settings_;
    Lease lease_;
    TownLog log_;
    Road road_;
    HeldTransport held_;
    Phase phase_ = Phase::waiting;
    std::string save_;
    Commit latest_; // Without its recording.
    thorp_tenure_counts counts_{};
    Clock::time_point next_round_;
    Clock::time_point next_hash_;
    Clock::time_point next_snapshot_;
};

} // namespace thorp::realm
