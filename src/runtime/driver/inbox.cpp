#include "runtime/driver/inbox.hpp"

namespace thorp {
namespace {

Ticket ticket_of(std::span<const uint8_t> command) {
    return command.empty() ? UINT64_MAX : heading_of_command(command).ticket;
}

} // namespace

Ticket Inbox::drain(FunctionRef<void(std::span<const uint8_t>)> submit) {
    // Everything up to this ticket is sure to be in a channel. A later command might be seen before
    // an earlier one in the other channel, so it waits for the next time.
    const Ticket last = last_ticket_.load(std::memory_order_acquire);
    while (true) {
        Ring& channel = ticket_of(channels_[0].front()) < ticket_of(channels_[1].front())
                            ? channels_[0]
                            : channels_[1];
        if (channel.front().empty() || ticket_of(channel.front()) > last) {
            return last;
        }
        submit(channel.front());
        channel.pop();
    }
}

} // namespace thorp
