#pragma once

#include "base/prefetch.hpp"
#include "sim/protocol/commands.hpp"

namespace thorp {

/// Says whom to look at on each line of life's grid. A person's record says when they truly wake,
/// so nothing is ever cancelled here: an entry may be out of date, a lap early, or there twice.
/// Someone asleep costs nothing but a glance each time the wheel comes round.
class TimerWheel {
public:
    /// It has been read up to, but not including, the grid line `now`.
    explicit TimerWheel(Time now = 0);

    /// A time that has passed stands for the next that is read.
    void add(uint32_t person, Time time) {
        const uint32_t spoke = spoke_of(std::max(time, unread_));
        Head& head = heads_[spoke];
        if (head.count == Page::capacity) {
            open_page(spoke);
        }
        pages_[head.page].people[head.count++] = person;
    }

    /// Appends and removes the entries for all grid lines up to `now`, in no particular order.
    void take_until(Time now, Vector<uint32_t>& people);

    /// A grid line before which there is no entry.
    [[nodiscard]] Time quiet_until() const;

private:
    static constexpr uint32_t spoke_count = 16384; // Nearly an hour.
    static constexpr uint32_t word_bits = 64;

    /// Some of a spoke's entries, in one cache line. Only a spoke's first page is ever part full.
    struct Page {
        static constexpr uint32_t capacity = 15;
        std::array<uint32_t, capacity> people{};
        uint32_t next = no_index;
    };
    /// A spoke's first page. Its count lies here, so that adding an entry never waits to read it.
    struct Head {
        uint32_t page = no_index;
        uint32_t count = Page::capacity;
    };

    static uint32_t spoke_of(Time time) {
        return static_cast<uint32_t>(static_cast<uint64_t>(time) / life_step % spoke_count);
    }
    void open_page(uint32_t spoke);
    void take_spoke(uint32_t spoke, Vector<uint32_t>& people);

    Vector<Page> pages_;
    uint32_t free_page_ = no_index; // The first of a list.
    Vector<Head> heads_;            // By spoke.
    Vector<uint64_t> occupied_;     // A bit for each head.
    uint32_t pages_in_use_ = 0;
    Time unread_;
};

} // namespace thorp
