// Giving, interrupting and ending orders. orders_pursuit.cpp carries them out.
#include "sim/life/orders.hpp"

#include "sim/nav/bake.hpp"
#include "sim/things/pitches.hpp"

#include <algorithm>

namespace thorp {
namespace {

constexpr float hours_between_looks_at_needs = 0.2F;

bool is_on_the_move(OrderKind kind) {
    return kind == OrderKind::go || kind == OrderKind::patrol || kind == OrderKind::follow ||
           kind == OrderKind::flee;
}

} // namespace

void Orders::handle(const GiveOrder& command, Ticket ticket) {
    life_.ground.check_zone(command.terms.goal.zone);
    for (const Position& point : command.terms.points) {
        life_.ground.check_zone(point.zone);
    }
    const Vector<uint32_t> slots = find_recipients(command, ticket);
    if (slots.empty()) {
        return;
    }
    const uint32_t target = command.has_target() ? life_.people.find(command.target) : no_index;
    // For the others, the time is that of a pause or a stay.
    const bool is_timed = command.terms.span > 0 && command.what != OrderKind::patrol &&
                          command.what != OrderKind::use && command.what != OrderKind::talk &&
                          command.what != OrderKind::join;
    const Order order{.kind = command.what,
                      .terms = share(on_floor(command.terms, command.what)),
                      .ticket = ticket,
                      .target = target != no_index ? life_.people.id_of(target) : PersonId{},
                      .leader = slots[0],
                      .ends_at = is_timed ? life_.after(command.terms.span) : never};
    for (const uint32_t slot : slots) {
        end(slot, "displaced");
        routine_.break_off(slot);
        life_.people[slot].is_interrupted = false;
        life_.people[slot].duties.edit().order = order;
        life_.people[slot].timeline.add({life_.clock.life_now()});
        life_.tell_doing(slot);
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
OrderTerms Orders::on_floor(OrderTerms terms, OrderKind kind) const {
    terms.goal =
        kind == OrderKind::go ? step_from(life_.ground.mesh(), terms.goal, {}) : terms.goal;
    for (Position& point : terms.points) {
        point = step_from(life_.ground.mesh(), point, {});
    }
    return terms;
}

void Orders::check_goals_in(uint32_t zone) {
    const std::span<const uint32_t> found =
        life_.people.whereabouts().find(zone, Box::around({}, max_zone_size_m));
    for (const uint32_t slot : Vector<uint32_t>(found.begin(), found.end())) {
        const Person& person = life_.people[slot];
        if (const Order& order = person.order();
            order.is_the_games() && order.kind == OrderKind::go && order.terms->goal.zone == zone &&
            !person.is_interrupted &&
            !life_.ground.terrain().anchor(order.terms->goal, snap_reach_m)) {
            finish(slot, "off_floor");
        }
    }
}

void Orders::give_own(uint32_t slot, const Order& order) {
    cut_short(slot, {});
    life_.people[slot].duties.edit().order = order;
    life_.people[slot].timeline.add({life_.clock.life_now()});
    life_.tell_doing(slot);
    pursue(slot);
}

Vector<uint32_t> Orders::find_recipients(const GiveOrder& command, Ticket ticket) const {
    const std::string_view impossible = why_impossible(command);
    Vector<uint32_t> slots;
    for (const PersonRef& who : command.who) {
        const uint32_t slot = life_.people.find(who);
        const auto is_them = [&](const PersonRef& earlier) {
            return slot != no_index ? life_.people.find(earlier) == slot
                                    : earlier.id == who.id && earlier.key == who.key;
        };
        if (std::any_of(command.who.data(), &who, is_them)) {
            continue;
        }
        if (slot == no_index) {
            life_.events.emit(life_.clock.now(), {EventKind::order_failed, who.id, who.key,
                                                  life_.people.why_missing(who), ticket});
        } else if (const std::string_view failure =
                       impossible.empty() ? why_not_for(slot, command) : impossible;
                   !failure.empty()) {
            life_.emit(slot, {.kind = EventKind::order_failed, .text = failure, .ticket = ticket});
        } else {
            slots.push_back(slot);
        }
    }
    // Reminders ring in order of slot, so the leader of a patrol is always the first to set off.
    std::sort(slots.begin(), slots.end());

    return slots;
}

std::string_view Orders::why_impossible(const GiveOrder& command) const {
    const auto is_off_floor = [&](const Position& point) {
        return !life_.ground.terrain().anchor(point, snap_reach_m);
    };
    const Vector<Position>& points = command.terms.points;
    if ((command.what == OrderKind::go && is_off_floor(command.terms.goal)) ||
        std::any_of(points.begin(), points.end(), is_off_floor)) {
        return "off_floor";
    }
    const uint32_t target = command.has_target() ? life_.people.find(command.target) : no_index;
    if (command.has_target() && target == no_index) {
        return "no_such_target";
    }
    if (command.what != OrderKind::join) {
        return {};
    }
    const Person& host = life_.people[target];
    const RoleKind kind = life_.groups.kind_for(host);
    const bool is_free = kind == RoleKind::alone && host.stage == Stage::staying &&
                         !host.order().is_active() && !host.is_down &&
                         host.use().phase == UsePhase::none;
    return is_free || kind == RoleKind::circle ? "" : "busy";
}

uint32_t Orders::verb_of(const GiveOrder& command) const {
    const uint32_t thing = life_.things.find(command.thing);
    return thing != no_index ? life_.things.kind_of(thing).find_verb(command.verb) : no_index;
}

std::string_view Orders::why_not_for(uint32_t slot, const GiveOrder& command) const {
    const Person& person = life_.people[slot];
    if (person.is_down) {
        return "knocked_out";
    }
    if (person.is_avatar && command.what != OrderKind::talk && command.what != OrderKind::use) {
        return "avatar";
    }
    if (!person.holds().empty() && person.holds().back().owner != command.owner) {
        return "held";
    }
    if (command.has_target() && life_.people.find(command.target) == slot) {
        return "no_such_target";
    }
    return command.what == OrderKind::use
               ? usage_.why_not(slot, life_.things.find(command.thing), verb_of(command),
                                command.terms.approaches)
               : "";
}

void Orders::talk(std::span<const uint32_t> slots) {
    if (slots.size() == 1) {
        finish(slots[0], "alone");
        return;
    }
    company_.gather(slots);
    for (const uint32_t slot : slots) {
        if (life_.people[slot].is_avatar) {
            end(slot);
        }
    }
}

void Orders::start(uint32_t slot, const GiveOrder& command) {
    std::string_view failure;
    if (command.what == OrderKind::join) {
        failure = company_.send_to_join(slot, life_.people.find(command.target)) ? "" : "busy";
    } else if (command.what == OrderKind::use) {
        failure = usage_.begin(slot, life_.things.find(command.thing), verb_of(command),
                               command.terms.span);
    } else {
        if (command.what != OrderKind::go && command.what != OrderKind::patrol) {
            life_.journeys.stop(slot);
        }
        pursue(slot);
    }
    if (!failure.empty()) {
        finish(slot, failure);
    }
}

void Orders::end(uint32_t slot, std::string_view failure) {
    Person& person = life_.people[slot];
    if (person.order().is_active()) {
        const Order order = std::exchange(person.duties.edit().order, {});
        if (person.use().phase == UsePhase::none) {
            life_.people.remind_at(slot, never);
        }
        life_.tell_doing(slot);
        if (order.is_the_games()) {
            life_.emit(slot,
                       {.kind = failure.empty() ? EventKind::order_done : EventKind::order_failed,
                        .text = failure,
                        .ticket = order.ticket});
        } else {
            life_.people.note_recast(slot);
        }
    }
}

void Orders::finish(uint32_t slot, std::string_view failure) {
    if (life_.people[slot].stage != Stage::staying) {
        life_.journeys.stop(slot);
        company_.leave(slot);
    }
    end(slot, failure);
    resume(slot);
}

void Orders::cut_short(uint32_t slot, std::string_view failure) {
    end(slot, failure);
    routine_.break_off(slot);
    life_.journeys.stop(slot);
    life_.people[slot].is_interrupted = false;
}

void Orders::resume(uint32_t slot) {
    life_.tell_doing(slot);
    Person& person = life_.people[slot];
    if (person.is_down || person.stage != Stage::staying) {
        return;
    }
    if (person.activity != no_index) {
        routine_.carry_on(slot);
    } else if (person.use().phase != UsePhase::none) {
        return;
    } else if (person.membership.group != no_index) {
        company_.set_alarm(slot);
    } else if (std::exchange(person.is_interrupted, false) &&
               !is_on_the_move(person.order().kind)) {
        life_.journeys.set_off(slot, Errand::order, person.duties->post);
    } else if (person.order().is_active()) {
        pursue(slot);
    } else if (person.is_held()) {
        stand_by(slot);
    } else {
        person.next_occasion =
            person.next_occasion == Occasion::finished && person.situation.number > 0
                ? Occasion::given_back
                : person.next_occasion;
        routine_.carry_on(slot);
    }
}

void Orders::stand_by(uint32_t slot) {
    Person& person = life_.people[slot];
    const bool minds_needs =
        !person.holds().empty() && person.holds().back().allows_needs && !person.is_avatar;
    person.chooses_at =
        minds_needs ? life_.after(life_.content.calendar.span_of(hours_between_looks_at_needs))
                    : never;
    company_.set_alarm(slot);
}

bool Orders::may_stop_for_friend(const Person& person) {
    const OrderKind kind = person.order().kind;
    return !person.holds().empty() && person.holds().back().allows_friends && !person.is_avatar &&
           (kind == OrderKind::none || kind == OrderKind::wait || kind == OrderKind::go ||
            kind == OrderKind::patrol);
}

void Orders::interrupt(uint32_t slot) {
    Person& person = life_.people[slot];
    if (!person.holds().empty() && !std::exchange(person.is_interrupted, true)) {
        person.duties.edit().post =
            person.stage == Stage::staying ? life_.position_of(slot) : person.journey.goal;
        person.chooses_at = never;
        life_.people.remind_at(slot, never);
    }
}

bool Orders::leave_for_need(uint32_t slot) {
    Person& person = life_.people[slot];
    const Position post = life_.position_of(slot);
    if (person.holds().empty() || !person.holds().back().allows_needs ||
        !routine_.meet_urgent_need(slot)) {
        return false;
    }
    person.is_interrupted = true;
    person.duties.edit().post = post;
    life_.people.remind_at(slot, never);
    return true;
}

void Orders::mind_needs(uint32_t slot) {
    const Person& person = life_.people[slot];
    if (person.activity != no_index) {
        routine_.break_off(slot);
        resume(slot);
    } else if (person.membership.group != no_index || !leave_for_need(slot)) {
        stand_by(slot);
    }
}

} // namespace thorp
