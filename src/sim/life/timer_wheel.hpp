#pragma once

#include "base/prefetch.hpp"
#include "sim/protocol/commands.hpp"

#include <array>

namespace thorp {

/// At most one alarm for each person, on life's grid. Setting and cancelling take constant time,
/// and someone asleep costs nothing but a glance each time the wheel comes round.
class TimerWheel {
public:
    TimerWheel();

    /// Replaces the person's alarm; `never` cancels it.
    void set(uint32_t person, Time time);

    /// For someone whose alarm is about to be set.
    void expect(uint32_t person) const {
        prefetch(person < cells_.size() ? &cells_[person] : nullptr);
    }

    /// Appends those whose alarm is at `now`, in no particular order, and cancels their alarms.
    void take_due(Time now, Vector<uint32_t>& due);

    /// A grid line, at or after `from`, before which no alarm rings.
    [[nodiscard]] Time quiet_until(Time from) const;

private:
    struct Alarm {
        uint32_t person = 0;
        uint32_t lap = 0; ///< Of the wheel, on which it rings.
    };

    /// Some of a spoke's alarms, in one cache line. Only a spoke's first page is ever part full.
    struct Page {
        static constexpr uint32_t capacity = 7;

        std::array<Alarm, capacity> alarms{};
        uint32_t next = no_index;
        uint32_t spoke = 0;
    };

    /// A spoke's first page. Its count lies here, so that adding an alarm never waits to read it.
    struct Head {
        uint32_t page = no_index;
        uint32_t count = Page::capacity;
    };

    void add(uint32_t spoke, Alarm alarm);
    void cancel(uint32_t person);
    /// Takes a spoke's first page off it.
    void close_page(uint32_t spoke);

    Vector<Page> pages_;
    uint32_t free_page_ = no_index; // The first of a list.
    Vector<uint32_t> cells_;    // By person: where their alarm lies in the pages, or `no_index`.
    Vector<Head> heads_;        // By spoke.
    Vector<uint64_t> occupied_; // A bit for each head.
    Vector<Alarm> later_;
    uint32_t count_ = 0; // Of pages in use.
};

} // namespace thorp
