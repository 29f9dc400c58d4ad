#pragma once

#include "runtime/driver/inbox.hpp"
#include "runtime/driver/refusals.hpp"
#include "runtime/driver/roster.hpp"
#include "runtime/driver/space.hpp"
#include "sim/wording/language.hpp"
#include "thorp/events.h"

#include <mutex>

namespace thorp {

/// The two channels from the simulation to the game.
class Outbox final : public EventSink {
public:
    struct Settings {
        size_t channel_bytes = 0;
        size_t backlog_bytes = 0;
        uint64_t muted_kinds = uint64_t{1} << THORP_EVENT_DOING;
        bool keep_every_event = false;
    };

    Outbox(const Settings& settings, const ZoneSpace& space, Roster& roster);

    // For the simulation.
    void emit(Time time, const Event& event) override;
    /// Moves what now fits from the backlogs into the channels.
    void refill();
    [[nodiscard]] bool is_backlog_full() const;
    [[nodiscard]] uint64_t dropped() const { return dropped_; }

    [[nodiscard]] const Refusals& refusals() const { return refusals_; }

    /// For the game: calls `take` with up to `most` events. Their text lasts until the next call.
    uint32_t take(ChannelKind which, uint32_t most, FunctionRef<void(const thorp_event&)> take);

    [[nodiscard]] const Ring& channel(ChannelKind channel) const {
        return channels_[static_cast<size_t>(channel)].ring;
    }

    // From any thread.
    void set_language(Shared<Language> language) {
        const std::scoped_lock lock(language_mutex_);
        language_.swap(language);
    }
    [[nodiscard]] Shared<Language> language() const {
        const std::scoped_lock lock(language_mutex_);
        return language_;
    }

private:
    struct OutChannel {
        explicit OutChannel(size_t bytes) : ring(bytes), text(bytes, '\0') {}
        Ring ring;
        Bytes backlog; // Records in a row. Those before `refilled` have been sent.
        size_t refilled = 0;
        String text; // The game's: it holds the text of the events last taken.
    };

    Settings settings_;
    const ZoneSpace& space_;
    Roster& roster_;
    std::array<OutChannel, 2> channels_;
    Refusals refusals_;
    mutable std::mutex language_mutex_;
    Shared<Language> language_ = share(Language());
    Bytes record_;
    uint64_t sequence_ = 0;
    uint64_t dropped_ = 0;
};

} // namespace thorp
