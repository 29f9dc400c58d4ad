
#include "sim/life/control/order_intake.hpp"

#include "sim/nav/bake.hpp"
#include "sim/things/pitches.hpp"

#include <algorithm>

namespace thorp {

void OrderIntake::handle(const GiveOrder& command, Ticket ticket) {
    ground_.check_zone(command.terms.goal.zone);
    for (const Position& point : command.terms.points) {
        ground_.check_zone(point.zone);
    }
    const Vector<uint32_t> slots = find_recipients(command, ticket);
    if (slots.empty()) {
        return;
    }
    const uint32_t target = command.has_target() ? people_.find(command.target) : no_index;
    // For the others, the time is that of a pause or a stay.
    const bool is_timed = command.terms.span > 0 && command.what != OrderKind::patrol &&
                          command.what != OrderKind::use && command.what != OrderKind::talk &&
                          command.what != OrderKind::join;
    const Order order{.kind = command.what,
                      .terms = share(on_floor(command.terms, command.what)),
                      .ticket = ticket,
                      .target = target != no_index ? people_.id_of(target) : PersonId{},
                      .leader = slots[0],
                      .ends_at = is_timed ? clock_.after(command.terms.span) : never};
    for (const uint32_t slot : slots) {
        orders_.assign(slot, order);
    }
    if (command.what == OrderKind::talk) {
        talk(slots);
        return;
    }
    for (const uint32_t slot : slots) {
        start(slot, command);
    }
}

/// The zone may sleep by the time that they set off, and then nothing would move a goal out of a
/// wall.
OrderTerms OrderIntake::on_floor(OrderTerms terms, OrderKind kind) const {
    terms.goal = kind == OrderKind::go ? step_from(ground_.mesh(), terms.goal, {}) : terms.goal;
    for (Position& point : terms.points) {
        point = step_from(ground_.mesh(), point, {});
    }
    return terms;
}

void OrderIntake::check_goals_in(uint32_t zone) {
    const std::span<const uint32_t> found = people_.whereabouts().find(
        zone, Box::around({}, max_zone_size_m), Whereabouts::Trips::left_out);
    for (const uint32_t slot : Vector<uint32_t>(found.begin(), found.end())) {
        const Person& person = people_[slot];
        if (const Order& order = person.order();
            order.is_the_games() && order.kind == OrderKind::go && order.terms->goal.zone == zone &&
            !person.is_interrupted && !ground_.terrain().anchor(order.terms->goal, snap_reach_m)) {
            orders_.finish(slot, "off_floor");
        }
    }
}

Vector<uint32_t> OrderIntake::find_recipients(const GiveOrder& command, Ticket ticket) const {
    const std::string_view impossible = why_impossible(command);
    Vector<uint32_t> slots;
    for (const PersonRef& who : command.who) {
        const uint32_t slot = people_.find(who);
        const auto is_them = [&](const PersonRef& earlier) {
            return slot != no_index ? people_.find(earlier) == slot
                                    : earlier.id == who.id && earlier.key == who.key;
        };
        if (std::any_of(command.who.data(), &who, is_them)) {
            continue;
        }
        if (slot == no_index) {
            announcer_.emit(
                {EventKind::order_failed, who.id, who.key, people_.why_missing(who), ticket});
        } else if (const std::string_view failure =
                       impossible.empty() ? why_not_for(slot, command) : impossible;
                   !failure.empty()) {
            announcer_.emit(slot,
                            {.kind = EventKind::order_failed, .text = failure, .ticket = ticket});
        } else {
            slots.push_back(slot);
        }
    }
    // Reminders ring in order of slot, so the leader of a patrol is always the first to set off.
    std::sort(slots.begin(), slots.end());

    return slots;
}

std::string_view OrderIntake::why_impossible(const GiveOrder& command) const {
    const auto is_off_floor = [&](const Position& point) {
        return !ground_.terrain().anchor(point, snap_reach_m);
    };
    const Vector<Position>& points = command.terms.points;
    if ((command.what == OrderKind::go && is_off_floor(command.terms.goal)) ||
        std::any_of(points.begin(), points.end(), is_off_floor)) {
        return "off_floor";
    }
    const uint32_t target = command.has_target() ? people_.find(command.target) : no_index;
    if (command.has_target() && target == no_index) {
        return "no_such_target";
    }
    if (command.what != OrderKind::join) {
        return {};
    }
    const Person& host = people_[target];
    const RoleKind kind = groups_.kind_for(host);
    const bool is_free = kind == RoleKind::alone && host.is_at_rest() &&
                         !host.order().is_active() && !host.is_down() &&
                         host.use().phase == UsePhase::none;
    return is_free || kind == RoleKind::circle ? "" : "busy";
}

uint32_t OrderIntake::verb_of(const GiveOrder& command) const {
    const uint32_t thing = things_.find(command.thing);
    return thing != no_index ? things_.kind_of(thing).find_verb(command.verb) : no_index;
}

std::string_view OrderIntake::why_not_for(uint32_t slot, const GiveOrder& command) const {
    const Person& person = people_[slot];
    if (person.is_down()) {
        return "knocked_out";
    }
    if (person.is_avatar && command.what != OrderKind::talk && command.what != OrderKind::use) {
        return "avatar";
    }
    if (!person.holds().empty() && person.holds().back().owner != command.owner) {
        return "held";
    }
    if (command.has_target() && people_.find(command.target) == slot) {
        return "no_such_target";
    }
    return command.what == OrderKind::use
               ? usage_.why_not(slot, things_.find(command.thing), verb_of(command),
                                command.terms.approaches)
               : "";
}

void OrderIntake::talk(std::span<const uint32_t> slots) {
    if (slots.size() == 1) {
        orders_.finish(slots[0], "alone");
        return;
    }
    company_.gather(slots);
    for (const uint32_t slot : slots) {
        if (people_[slot].is_avatar) {
            orders_.end(slot);
        }
    }
}

void OrderIntake::start(uint32_t slot, const GiveOrder& command) {
    std::string_view failure;
    if (command.what == OrderKind::join) {
        failure = company_.send_to_join(slot, people_.find(command.target)) ? "" : "busy";
    } else if (command.what == OrderKind::use) {
        failure =
            usage_.begin(slot, things_.find(command.thing), verb_of(command), command.terms.span);
    } else {
        if (command.what != OrderKind::go && command.what != OrderKind::patrol) {
            journeys_.stop(slot);
        }
        orders_.pursue(slot);
    }
    if (!failure.empty()) {
        orders_.finish(slot, failure);
    }
}

} // namespace thorp
