#pragma once

#include "realm/snapshots.hpp"

#include <deque>

namespace thorp::realm {

/// All that NATS holds of a town, as one commit with a whole recording.
struct History {
    Commit whole;
    bool is_only_snapshot = true;
};

/// A town's log, for one holder. Each write states the sequence number that it expects, so that
/// none succeeds once another holder has written its claim.
class TownLog {
public:
    TownLog(JetStream& nats, const std::string& town, uint64_t token);

    /// Fences off every earlier holder, and reads what they left. Nothing for a new town.
    [[nodiscard]] std::optional<History> claim();

    // After either of these, `flush` must succeed before the next.
    void add(const Commit& commit);
    void add_snapshot(const Commit& commit);
    /// Returns when NATS has acknowledged all that was added.
    void flush();

    /// Whether reading it would take long enough to be worth a snapshot.
    [[nodiscard]] bool is_long() const;

private:
    struct Start {
        uint64_t sequence = 0;
        Extent snapshot{};
    };

    [[nodiscard]] std::optional<History> read_before(uint64_t end);
    [[nodiscard]] std::deque<Entry> entries_before(uint64_t end);
    [[nodiscard]] Entry entry_at(uint64_t sequence);
    void write(const Entry& entry);
    void confirm_written(const std::string& bytes);
    void flush_commit();
    void flush_snapshot();
    void trim();

    JetStream& nats_;
    std::string stream_;
    std::string prefix_;
    uint64_t token_;
    Snapshots snapshots_;
    uint64_t last_ = 0; // The sequence number of this holder's latest write.
    Start start_;       // The latest.
    uint64_t bytes_since_start_ = 0;

    int64_t time_ms_ = 0; // Of what waits.
    std::string unsplit_;
    std::deque<Entry> waiting_;
    std::string snapshot_;
    std::optional<Extent> uploaded_; // Until its start is written, and the streams are trimmed.
};

} // namespace thorp::realm
