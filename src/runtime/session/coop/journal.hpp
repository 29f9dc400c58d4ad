#pragma once

#include "base/hash_index.hpp"
#include "runtime/session/coop/messages.hpp"

namespace thorp {

/// The host's crucial events that some guest has not yet come to. One who is caught up by a
/// snapshot gets them with it.
class Journal {
public:
    /// Past this, the older half go, but for answers that their guests have yet to get.
    static constexpr size_t usual_events = 65536;

    /// By player: the number of the first event that they may lack, or `no_entry` for nobody. The
    /// host's stands for those who are about to join.
    using Places = std::array<int64_t, max_players>;

    [[nodiscard]] int64_t end() const { return end_; }
    /// The number of the first event at or after a time.
    [[nodiscard]] int64_t first_from(Time time) const;

    /// One that is private is only for the player whose ticket it has.
    void add(OwnedEvent event, bool is_private = false) {
        entries_.push_back({end_++, std::move(event), is_private});
    }
    [[nodiscard]] Vector<OwnedEvent> for_player(uint32_t player, int64_t from, int64_t until) const;
    /// Lets go of what all have had, and of what there is no room for. Gives a player who has let
    /// too many of their own answers pile up, or else 0.
    uint32_t tidy(const Places& places);

private:
    struct Entry {
        int64_t number = 0;
        OwnedEvent event;
        bool is_private = false;
    };

    Queue<Entry> entries_;
    int64_t end_ = 0;
    size_t thins_at_ = usual_events;
};

/// The crucial events that a guest has lately had, so that it has none twice.
class RecentEvents {
public:
    [[nodiscard]] bool has(Time time, const Event& event) const;
    /// False if it was there already.
    bool add(Time time, const Event& event);

private:
    static constexpr uint32_t capacity = 2 * Journal::usual_events;

    Vector<uint64_t> marks_;
    HashIndex index_;
    uint32_t oldest_ = 0;
};

/// Bodies are not among them, since a snapshot shows which there are.
[[nodiscard]] inline bool is_journalled(const Event& event) {
    return event.is_crucial() && event.kind != EventKind::shown && event.kind != EventKind::hidden;
}

[[nodiscard]] inline bool ends_an_order(const Event& event) {
    return event.kind == EventKind::order_done || event.kind == EventKind::order_failed;
}

} // namespace thorp
