#include "sim/life/orders.hpp"

#include "sim/nav/bake.hpp"
#include "sim/things/pitches.hpp"

#include <algorithm>

namespace thorp {

void Orders::handle(const GiveOrder& command, Ticket ticket) {
    life_.ground.check_zone(command.goal.zone);
    const Vector<uint32_t> slots = find_recipients(command, ticket);
    if (slots.empty()) {
        return;
    }
    for (const uint32_t slot : slots) {
        begin(slot, command, ticket);
    }
    switch (command.what) {
    case OrderKind::talk:
        talk(slots);
        break;
    case OrderKind::join:
        join(slots, life_.people.find(command.target));
        break;
    default:
        go(slots, command.goal);
    }
}

Vector<uint32_t> Orders::find_recipients(const GiveOrder& command, Ticket ticket) const {
    const std::string_view impossible = why_impossible(command);
    const uint32_t target =
        command.what == OrderKind::join ? life_.people.find(command.target) : no_index;
    Vector<uint32_t> slots;
    for (const PersonRef& who : command.who) {
        const uint32_t slot = life_.people.find(who);
        std::string_view failure = impossible;
        if (slot == no_index) {
            life_.events.emit(life_.clock.now(),
                              {EventKind::order_failed, who.id, who.key, "no_such_person", ticket});
            continue;
        }
        if (life_.people[slot].is_avatar && command.what != OrderKind::talk) {
            failure = "avatar";
        } else if (slot == target) {
            failure = "no_such_target";
        }
        if (!failure.empty()) {
            life_.emit(slot, {.kind = EventKind::order_failed, .text = failure, .ticket = ticket});
        } else if (std::find(slots.begin(), slots.end(), slot) == slots.end()) {
            slots.push_back(slot);
        }
    }
    return slots;
}

std::string_view Orders::why_impossible(const GiveOrder& command) const {
    if (command.what == OrderKind::go &&
        !life_.ground.terrain().anchor(command.goal, snap_reach_m)) {
        return "off_floor";
    }
    if (command.what != OrderKind::join) {
        return {};
    }
    const uint32_t target = life_.people.find(command.target);
    if (target == no_index) {
        return "no_such_target";
    }
    const Person& host = life_.people[target];
    const RoleKind kind = life_.groups.kind_for(host);
    const bool is_free =
        kind == RoleKind::alone && host.stage == Stage::staying && !host.order.is_active();
    return is_free || kind == RoleKind::circle ? "" : "busy";
}

void Orders::begin(uint32_t slot, const GiveOrder& command, Ticket ticket) {
    end(slot, "displaced");
    routine_.break_off(slot);
    life_.people[slot].order = {command.what, command.then_leave, ticket};
    life_.people[slot].timeline.add({life_.clock.life_now()});
}

void Orders::end(uint32_t slot, std::string_view failure) {
    if (const Order order = std::exchange(life_.people[slot].order, {}); order.is_active()) {
        life_.emit(slot, {.kind = failure.empty() ? EventKind::order_done : EventKind::order_failed,
                          .text = failure,
                          .ticket = order.ticket});
    }
}

void Orders::fail(uint32_t slot, std::string_view reason) {
    life_.journeys.stop(slot);
    end(slot, reason);
    routine_.carry_on(slot);
}

void Orders::go(std::span<const uint32_t> slots, const Position& goal) {
    const Position on_floor = step_from(life_.ground.mesh(), goal, {});
    for (const uint32_t slot : slots) {
        life_.journeys.set_off(slot, Errand::order, on_floor);
        if (slot != slots[0]) {
            company_.walk_together(slots[0], slot);
        }
    }
}

void Orders::talk(std::span<const uint32_t> slots) {
    if (slots.size() == 1) {
        fail(slots[0], "alone");
        return;
    }
    company_.gather(slots);
    for (const uint32_t slot : slots) {
        if (life_.people[slot].is_avatar) {
            end(slot);
        }
    }
}

void Orders::join(std::span<const uint32_t> slots, uint32_t host) {
    for (const uint32_t slot : slots) {
        if (!company_.send_to_join(slot, host)) {
            fail(slot, "busy");
        }
    }
}

} // namespace thorp
