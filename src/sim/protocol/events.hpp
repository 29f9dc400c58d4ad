// What the town tells the game. Events are not state: leaving one out changes nothing.
#pragma once

#include "base/ids.hpp"
#include "base/instruments.hpp"
#include "base/maths.hpp"
#include "sim/protocol/event_kinds.hpp"

#include <string_view>

namespace thorp {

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
    std::string_view place_key{}; ///< The announcer fills it in.
    PersonId about{};
    std::string_view about_key{};
    /// It is of what the town does by itself. A town left alone must not fill the crucial lane.
    bool is_everyday = false;

    /// Whether its text is the code of a `Wording`, which each player renders in their language.
    [[nodiscard]] bool has_wording() const {
        return kind == EventKind::said || kind == EventKind::story;
    }
    [[nodiscard]] bool is_crucial() const {
        return (!is_everyday || ticket != 0) && thorp::is_crucial(kind, ticket != 0);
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
