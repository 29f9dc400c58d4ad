// What the town tells the game. Events are not state: leaving one out changes nothing.
#pragma once

#include "base/ids.hpp"
#include "base/instruments.hpp"
#include "base/maths.hpp"

#include <string_view>

namespace thorp {

/// The numbers are those of the public API.
enum class EventKind : uint8_t {
    person_added = 1,
    person_removed = 2,
    shown = 3,
    hidden = 4,
    order_done = 5,
    order_failed = 6,   ///< `text` is the reason.
    command_failed = 7, ///< `text` is a message.
    activity = 8,       ///< `text` is the activity's key.
    log = 9,            ///< `text` is a message, and `key` the context that sent it.
    remark = 10,        ///< `text` is the reason, and `other` whom it is made to.
    held = 11,          ///< `text` is the owner whose hold is now in effect.
    released = 12,
    knocked_out = 13,
    revived = 14,
    died = 15,
    warped = 16,
    claimed = 17,       ///< `text` is the verb.
    used = 18,          ///< `text` is the outcome.
    thing_changed = 19, ///< `text` is its state.
    question = 20,
    gathering_began = 21, ///< `text` is its key.
    gathering_ended = 22,
    learned = 23,          ///< `subject` is the incident, `text` how, and `other` who told them.
    gossip = 24,           ///< Likewise, of the town's own news.
    reacted = 25,          ///< `text` is the reaction.
    changed = 26,          ///< `text` is the topic, and `subject` the fact's key.
    built = 27,            ///< `subject` is the place's key.
    building_changed = 28, ///< Likewise, and `text` is how.
    milestone = 29,        ///< `text` is which.
    ship = 30,             ///< `subject` is its key.
    decided = 31,          ///< `subject` is the faction, and `text` the decision.
    planner_failed = 32,   ///< `subject` is its key, and `text` is how.
    reloaded = 33,
    zone_loaded = 34, ///< `subject` is its key, and `value` its number.
    zone_unloaded = 35,
    zone_failed = 36,   ///< Likewise, and `text` is the cause.
    player_joined = 37, ///< `subject` is their name, and `value` their number.
    player_left = 38,
    claim_heard = 39, ///< Like `claimed`.
    diverged = 40,    ///< `text` is the subsystem.
    resynced = 41,
    session_changed = 42, ///< `subject` is the state, and `text` the cause.
    doing = 43,           ///< `text` is what, as in events.h, and `subject` the key of its `place`.
};

constexpr size_t max_event_text_bytes = 2048;

/// Its text is borrowed for the length of the call that it is passed to.
struct Event {
    EventKind kind = EventKind::log;
    PersonId who{};
    std::string_view key{};
    std::string_view text{};
    Ticket ticket = 0;
    uint32_t place = no_index;
    PersonId other{};
    int64_t person_number = 0;
    std::string_view subject{};
    std::string_view other_key{};
    float value = 0;
    uint64_t question = 0;
    const Position* position = nullptr;
    LogStyle style{0, 0, 0};

    /// Whether the game must hear of it, however busy it is.
    [[nodiscard]] bool is_crucial() const {
        return kind != EventKind::activity && kind != EventKind::log && kind != EventKind::remark &&
               kind != EventKind::gossip && kind != EventKind::milestone &&
               kind != EventKind::doing && (kind != EventKind::changed || ticket != 0);
    }
};

class EventSink {
public:
    EventSink() = default;
    virtual ~EventSink() = default;
    EventSink(const EventSink&) = delete;
    EventSink& operator=(const EventSink&) = delete;

    virtual void emit(Time time, const Event& event) = 0;
    /// A bit for each kind.
    [[nodiscard]] uint64_t muted_kinds() const { return muted_kinds_; }
    /// Whether nobody will hear of this kind, so that making such an event can be spared.
    [[nodiscard]] bool is_muted(EventKind kind) const {
        return (muted_kinds_ >> static_cast<uint32_t>(kind) & 1U) != 0;
    }

protected:
    explicit EventSink(uint64_t muted_kinds) : muted_kinds_(muted_kinds) {}

private:
    uint64_t muted_kinds_ = 0;
};

} // namespace thorp
