// Sends a command whose arguments have been checked.
#pragma once

#include "api/command_arguments.hpp"
#include "sim/protocol/translations.hpp"

namespace thorp {

/// The ticket, which is 0 if there was no need to send; or empty if the channel is full.
using Submitted = std::optional<Ticket>;

inline Submitted submitted(Ticket ticket) { return ticket != 0 ? Submitted(ticket) : std::nullopt; }

template <class Command>
Submitted submit(thorp_world& world, ChannelKind channel, Command command) {
    const auto record = record_to_send(std::move(command));
    if constexpr (IsCheckedEarly<decltype(record)>) {
        check_early(world.driver.town()->content, record);
    }
    return submitted(world.driver.send(channel, record));
}

// These two do more than send a record.
Submitted submit(thorp_world& world, ChannelKind channel, const given::Observe& wanted);
Submitted submit(thorp_world& world, ChannelKind channel, const given::Reload& command);

/// The body of a function that sends the command that `make(driver)` gives.
template <class Make>
thorp_status send_made(thorp_world* world, ChannelKind channel, thorp_ticket* ticket,
                       const Make& make) noexcept {
    return with_world(world, [&](Driver& driver) -> thorp_status {
        try {
            const Submitted given = submit(*world, channel, make(driver));
            if (ticket != nullptr) {
                *ticket = given.value_or(0);
            }
            return given ? THORP_OK : fail(THORP_ERROR_BUSY, "the lane of commands is full");
        } catch (const StaleId&) {
            return stale_id();
        }
    });
}

} // namespace thorp
