#include "sim/life/control/holds.hpp"

namespace thorp {

void Holds::handle(const TakeHold& command, Ticket ticket) {
    const uint32_t slot = people_.need(command.who);
    const Vector<Hold>& held = people_[slot].holds();
    const auto is_theirs = [&](const Hold& hold) { return hold.owner == command.hold.owner; };
    require(!people_[slot].is_avatar, "'", people_[slot].key, "' is an avatar, and cannot be held");
    require(held.size() < max_holds || std::any_of(held.begin(), held.end(), is_theirs),
            "too many holds on one person: the limit is ", max_holds);

    Vector<Hold>& holds = people_[slot].duties.edit().holds;
    const std::optional<String> before =
        holds.empty() ? std::nullopt : std::optional(holds.back().owner);
    std::erase_if(holds, is_theirs);
    holds.insert(std::partition_point(
                     holds.begin(), holds.end(),
                     [&](const Hold& hold) { return hold.priority <= command.hold.priority; }),
                 command.hold);

    const Person& person = people_[slot];
    if (before != holds.back().owner) {
        change_hands(slot, "displaced", ticket);
    } else if (!person.order().is_active() && is_theirs(holds.back())) {
        // The same owner again: perhaps with other interruptions, or to get them out of a seat.
        orders_.cut_short(slot, {});
        orders_.resume(slot);
    }
}

void Holds::handle(const Release& command, Ticket ticket) {
    const uint32_t slot = people_.need(command.who);
    const Person& person = people_[slot];
    Vector<Hold>& holds = people_[slot].duties.edit().holds;
    const bool is_ordered = person.order().is_the_games() || person.membership.is_bound ||
                            (person.use().phase != UsePhase::none && person.activity == no_index);
    const bool was_in_effect = holds.empty() ? is_ordered : holds.back().owner == command.owner;
    std::erase_if(holds, [&](const Hold& hold) { return hold.owner == command.owner; });
    if (was_in_effect) {
        change_hands(slot, "released", ticket);
    }
}

void Holds::change_hands(uint32_t slot, std::string_view failure, Ticket ticket) {
    const Vector<Hold>& holds = people_[slot].holds();
    orders_.cut_short(slot, failure);
    announcer_.emit(slot, {.kind = holds.empty() ? EventKind::released : EventKind::held,
                           .text = holds.empty() ? std::string_view() : holds.back().owner,
                           .ticket = ticket});
    orders_.resume(slot);
}

} // namespace thorp
