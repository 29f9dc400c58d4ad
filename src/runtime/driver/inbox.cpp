#include "runtime/driver/inbox.hpp"

namespace thorp {
namespace {

Ticket ticket_of(std::span<const uint8_t> command) {
    return command.empty() ? UINT64_MAX : heading_of_command(command).ticket;
}

} // namespace

Ticket Inbox::drain(FunctionRef<void(std::span<const uint8_t>)> submit) {
    // Everything up to this ticket is sure to be in a lane. A later command might be seen before
    // an earlier one in the other lane, so it waits for the next time.
    const Ticket last = last_ticket_.load(std::memory_order_acquire);
    while (true) {
        Ring& lane =
            ticket_of(lanes_[0].front()) < ticket_of(lanes_[1].front()) ? lanes_[0] : lanes_[1];
        if (lane.front().empty() || ticket_of(lane.front()) > last) {
            return last;
        }
        submit(lane.front());
        lane.pop();
    }
}

} // namespace thorp
