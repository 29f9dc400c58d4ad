#include "runtime/session/coop/journal.hpp"

#include "base/hash.hpp"
#include "base/random.hpp"

namespace thorp {
namespace {

/// An order has one ending, even if a town that has diverged gives it another, or at another time.
uint64_t mark_of(Time time, const Event& event) {
    uint64_t mark = hash_combine(event.who.bits() ^ hash_text(event.key),
                                 event.ticket != 0 ? event.ticket : ~static_cast<uint64_t>(time));
    if (!ends_an_order(event)) {
        for (const uint64_t part : {static_cast<uint64_t>(event.kind), hash_text(event.text),
                                    hash_text(event.subject), event.other.bits()}) {
            mark = hash_combine(mark, part);
        }
    }
    return mark;
}

} // namespace

int64_t Journal::first_from(Time time) const {
    const auto first =
        std::partition_point(entries_.begin(), entries_.end(),
                             [&](const Entry& entry) { return entry.event.time < time; });
    return first != entries_.end() ? first->number : end_;
}

Vector<OwnedEvent> Journal::for_player(uint32_t player, int64_t from, int64_t until) const {
    Vector<OwnedEvent> events;
    for (const Entry& entry : entries_) {
        if (entry.number >= from && entry.number < until &&
            (!entry.is_private || player_of(entry.event.get().ticket) == player)) {
            events.push_back(entry.event);
        }
    }
    return events;
}

uint32_t Journal::tidy(const Places& places) {
    int64_t needed = end_;
    for (const int64_t place : places) {
        needed = place != no_entry ? std::min(needed, place) : needed;
    }
    while (!entries_.empty() && entries_.front().number < needed) {
        entries_.pop_front();
    }
    thins_at_ = std::clamp(entries_.size() + usual_events / 2, usual_events, thins_at_);
    if (entries_.size() <= thins_at_) {
        return 0;
    }

    std::array<size_t, max_players> owed{};
    std::erase_if(entries_, [&](const Entry& entry) {
        const uint32_t player = player_of(entry.event.get().ticket);
        const bool is_owed = player != 0 && player < max_players && places[player] != no_entry &&
                             entry.number >= places[player];
        owed[is_owed ? player : 0] += is_owed ? 1 : 0;
        return !is_owed && entry.number < end_ - static_cast<int64_t>(usual_events / 2);
    });
    thins_at_ = std::max(usual_events, entries_.size() + usual_events / 2);
    const auto* most = std::max_element(owed.data(), owed.data() + owed.size());
    return *most > usual_events ? static_cast<uint32_t>(most - owed.data()) : 0;
}

bool RecentEvents::has(Time time, const Event& event) const {
    const uint64_t mark = mark_of(time, event);
    return index_.find(mark, [&](uint32_t row) { return marks_[row] == mark; }) != no_index;
}

bool RecentEvents::add(Time time, const Event& event) {
    if (has(time, event)) {
        return false;
    }
    uint32_t row = count_of(marks_);
    if (row < capacity) {
        marks_.emplace_back();
    } else {
        row = std::exchange(oldest_, (oldest_ + 1) % capacity);
        index_.erase(marks_[row], row);
    }
    marks_[row] = mark_of(time, event);
    index_.insert(marks_[row], row);
    return true;
}

} // namespace thorp
