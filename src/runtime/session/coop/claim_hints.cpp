#include "runtime/session/coop/claim_hints.hpp"

#include "sim/answers/people.hpp"
#include "sim/protocol/control_commands.hpp"

#include <algorithm>

namespace thorp {

void ClaimHints::announce(std::span<const uint8_t> command, const World& world, EventSink& events) {
    if (const std::optional<GiveOrder> order = command_as<GiveOrder>(command);
        order && order->what == OrderKind::use && !order->terms.approaches) {
        const Shared<Bytes> hint = encode(ClaimHint{heading_of_command(command).ticket,
                                                    order->who[0], order->thing, order->verb});
        if (hear(*hint, world, events)) {
            transport_.flood(*hint);
        }
    }
}

bool ClaimHints::hear(std::span<const uint8_t> message, const World& world, EventSink& events) {
    ClaimHint hint;
    try {
        hint = decode<ClaimHint>(message);
    } catch (const InputError&) {
        return false; // A flood has no link to blame.
    }
    const uint32_t slot = find_person(world, hint.who);
    if (slot == no_index || !is_avatar(world, slot) ||
        world.things().find(hint.thing) == no_index ||
        hint.ticket <= last_sealed_[player_of(hint.ticket)] ||
        std::find(lately_heard_.begin(), lately_heard_.end(), hint.ticket) != lately_heard_.end() ||
        !allowance_.has_any(transport_.now())) {
        return false;
    }
    allowance_.spend(1);
    lately_heard_[heard_count_++ % lately_heard_.size()] = hint.ticket;
    events.emit(world.clock().now(), event_about(world, slot,
                                                 {.kind = EventKind::claim_heard,
                                                  .text = hint.verb,
                                                  .ticket = hint.ticket,
                                                  .subject = hint.thing}));
    return true;
}

void ClaimHints::note_sealed(std::span<const Bytes> commands) {
    for (const Bytes& command : commands) {
        if (const Ticket ticket = heading_of_command(command).ticket;
            player_of(ticket) < max_players) {
            last_sealed_[player_of(ticket)] = std::max(last_sealed_[player_of(ticket)], ticket);
        }
    }
}

} // namespace thorp
