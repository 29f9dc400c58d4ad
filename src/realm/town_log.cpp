#include "realm/town_log.hpp"

#include "realm/names.hpp"

#include <utility>

namespace thorp::realm {
namespace {

constexpr uint64_t most_entries_since_start = 2048;
constexpr uint64_t most_bytes_since_start = uint64_t{32} << 20U;

const char* subject_ending(Entry::Kind kind) {
    switch (kind) {
    case Entry::Kind::claim:
        return "claim";
    case Entry::Kind::start:
        return "start";
    default:
        return "commit";
    }
}

void extend(History& history, Commit next) {
    history.whole.recording += next.recording;
    next.recording = std::move(history.whole.recording);
    history = {std::move(next), false};
}

} // namespace

TownLog::TownLog(JetStream& nats, const std::string& town, uint64_t token)
    : nats_(nats), stream_(names::log_stream(town)), prefix_(names::log_prefix(town)),
      token_(token), snapshots_(nats, town) {}

std::optional<History> TownLog::claim() {
    nats_.add_stream(stream_, {prefix_ + "*"});
    snapshots_.add_bucket();
    const uint64_t last = nats_.state_of(stream_).value_or(StreamState()).last;
    const std::optional<uint64_t> claimed = nats_.append_after(
        last, prefix_ + subject_ending(Entry::Kind::claim), write_entry({.writer = token_}));
    if (!claimed) {
        put_off("the town's last holder is still writing");
    }
    last_ = *claimed;
    return read_before(last_);
}

Entry TownLog::entry_at(uint64_t sequence) {
    const std::optional<Message> message = nats_.get(stream_, sequence);
    if (!message) {
        put_off("NATS lacks entry " + std::to_string(sequence) + " of the town's log");
    }
    return read_entry(message->data);
}

/// Back to the latest start. It goes by number and not by subject, since nats-server 2.9 can lose
/// track of a subject in a stream that has been trimmed.
std::deque<Entry> TownLog::entries_before(uint64_t end) {
    std::deque<Entry> entries;
    uint64_t bytes = 0;
    for (uint64_t sequence = end; sequence > 1;) {
        const Entry& entry = entries.emplace_front(entry_at(--sequence));
        bytes += sizeof entry + entry.body.size();
        require_input(bytes <= most_history_bytes, "the log is too long: the limit is 2 GiB");
        if (entry.kind == Entry::Kind::start) {
            start_ = {sequence, read_extent(entry.body)};
            break;
        }
    }
    return entries;
}

std::optional<History> TownLog::read_before(uint64_t end) {
    std::optional<History> history;
    std::string parts;
    for (const Entry& entry : entries_before(end)) {
        if (entry.kind == Entry::Kind::start) {
            history = History{read_commit(snapshots_.get(start_.snapshot))};
        } else if (entry.kind == Entry::Kind::claim) {
            parts.clear(); // Of a commit that was never finished, and so never acted on.
        } else if (!history) {
            throw Failure(THORP_ERROR_BAD_INPUT, "the log is damaged: it has no snapshot");
        } else if (entry.kind == Entry::Kind::part) {
            parts += entry.body;
        } else {
            extend(*history, read_commit(std::exchange(parts, {}) + entry.body));
        }
    }
    return history;
}

void TownLog::add(const Commit& commit) {
    time_ms_ = commit.time_ms;
    unsplit_ = write_commit(commit);
    bytes_since_start_ += unsplit_.size();
}

void TownLog::add_snapshot(const Commit& commit) {
    time_ms_ = commit.time_ms;
    snapshot_ = write_commit(commit);
    bytes_since_start_ = 0;
}

bool TownLog::is_long() const {
    return last_ - start_.sequence >= most_entries_since_start ||
           bytes_since_start_ >= most_bytes_since_start;
}

void TownLog::flush() {
    flush_commit();
    flush_snapshot();
    for (; !waiting_.empty(); waiting_.pop_front()) {
        write(waiting_.front());
    }
    if (uploaded_) {
        trim();
        start_ = {last_, *uploaded_};
        uploaded_.reset();
    }
}

/// It keeps the start before the new one, for a repair by hand. A later holder's snapshot and start
/// come after these, so even a late trim is safe.
void TownLog::trim() {
    nats_.remove_before(stream_, start_.sequence);
    snapshots_.remove_older_than(start_.snapshot);
}

void TownLog::flush_commit() {
    if (unsplit_.empty()) {
        return;
    }
    const size_t piece_bytes = nats_.piece_bytes();
    for (size_t offset = 0; offset < unsplit_.size(); offset += piece_bytes) {
        waiting_.push_back(
            {Entry::Kind::part, token_, time_ms_, unsplit_.substr(offset, piece_bytes)});
    }
    waiting_.back().kind = Entry::Kind::last_part;
    unsplit_.clear();
}

void TownLog::flush_snapshot() {
    if (!snapshot_.empty()) {
        const Extent& extent = uploaded_.emplace(snapshots_.put(snapshot_));
        waiting_.push_back({Entry::Kind::start, token_, time_ms_, write_extent(extent)});
        snapshot_ = std::string();
    }
}

void TownLog::write(const Entry& entry) {
    const std::string bytes = write_entry(entry);
    if (!nats_.append_after(last_, prefix_ + subject_ending(entry.kind), bytes)) {
        confirm_written(bytes);
    }
    ++last_;
}

/// An earlier try may have been stored, and its acknowledgement lost. Reading it back works however
/// long ago that was, which NATS's window for duplicates would not.
void TownLog::confirm_written(const std::string& bytes) {
    const std::optional<Message> next = nats_.get(stream_, last_ + 1);
    if (!next && nats_.state_of(stream_).value_or(StreamState()).first <= last_ + 1) {
        put_off("NATS's copy of the log does not end where this process left it");
    }
    if (!next || next->data != bytes) {
        give_way("another process has written to the town's log");
    }
}

} // namespace thorp::realm
