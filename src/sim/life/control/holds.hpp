#pragma once

#include "sim/life/control/orders.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/people.hpp"

namespace thorp {

/// The game's holds, which take someone from their own life. The one of highest priority is in
/// effect.
class Holds {
public:
    Holds(People& people, const Announcer& announcer, Orders& orders)
        : people_(people), announcer_(announcer), orders_(orders) {}

    void handle(const TakeHold& command, Ticket ticket);
    void handle(const Release& command, Ticket ticket);

private:
    void change_hands(uint32_t slot, std::string_view failure, Ticket ticket);

    People& people_;
    const Announcer& announcer_;
    Orders& orders_;
};

} // namespace thorp
