#pragma once

#include "sim/protocol/commands.hpp"

namespace thorp {

/// At most one alarm for each person, on life's grid. Setting and cancelling take constant time,
/// and someone asleep costs nothing but a glance each time the wheel comes round.
class TimerWheel {
public:
    TimerWheel();

    /// Replaces the person's alarm; `never` cancels it.
    void set(uint32_t person, Time time);

    /// Appends those whose alarm is at `now`, in no particular order, and cancels their alarms.
    void take_due(Time now, Vector<uint32_t>& due);

    /// A grid line, at or after `from`, before which no alarm rings.
    [[nodiscard]] Time quiet_until(Time from) const;

private:
    struct Alarm {
        Time time = never;
        uint32_t previous = no_index;
        uint32_t next = no_index;
    };

    void unlink(uint32_t person);

    Vector<Alarm> alarms_;
    Vector<uint32_t> heads_;
    Vector<uint64_t> occupied_; // A bit for each head.
    uint32_t count_ = 0;        // Of alarms that are set.
};

} // namespace thorp
