#pragma once

#include "runtime/session/coop/messages.hpp"
#include "runtime/session/session.hpp"

namespace thorp {

/// The end of the host's log that some guest may still need.
class SharedLog {
public:
    /// Past this, the oldest entries go, and whoever needed them gets a snapshot.
    static constexpr size_t max_bytes = size_t{16} << 20U;

    struct Entry {
        Shared<Bytes> message;
        Time written_at = 0; ///< By the transport's clock.
    };

    [[nodiscard]] int64_t begin() const { return begin_; }
    [[nodiscard]] int64_t end() const { return begin_ + static_cast<int64_t>(entries_.size()); }
    [[nodiscard]] size_t bytes() const { return bytes_; }
    [[nodiscard]] const Entry& operator[](int64_t number) const {
        return entries_[static_cast<size_t>(number - begin_)];
    }

    /// For a log that is empty.
    void begin_at(int64_t number) { begin_ = number; }

    /// It stays open, so that the empty seals that follow only move its end.
    void add_seal(Seal seal, Time now) {
        if (!extend_seal(open_, seal)) {
            close_seal(now);
            open_ = std::move(seal);
        }
    }

    void close_seal(Time now) {
        if (open_) {
            add(encode(SealEntry{std::move(*open_)}), now);
            open_.reset();
        }
    }

    /// It comes before the seal that is open.
    void add(Shared<Bytes> message, Time now) {
        bytes_ += message->size() + overhead_bytes;
        entries_.push_back({std::move(message), now});
    }

    void forget_before(int64_t needed) {
        while (!entries_.empty() && (begin_ < needed || bytes_ > max_bytes)) {
            bytes_ -= entries_.front().message->size() + overhead_bytes;
            entries_.pop_front();
            ++begin_;
        }
    }

private:
    static constexpr size_t overhead_bytes = 160;

    std::optional<Seal> open_;
    Queue<Entry> entries_;
    int64_t begin_ = 0;
    size_t bytes_ = 0;
};

} // namespace thorp
