#include "sim/life/control/place_statuses.hpp"

namespace thorp {
namespace {

/// Nobody who is called to a place stays longer.
constexpr float longest_call_days = 0.5F;

} // namespace

bool PlaceStatuses::can_catch(uint32_t place, uint32_t kind) const {
    return !places_[place].is_removed &&
           (set_of(premises_.statuses(place)) & rules_[kind].bars(kind)) == 0 &&
           matcher_.place_misfit(rules_[kind].who, place) == nullptr;
}

void PlaceStatuses::give(uint32_t place, uint32_t kind, float days, Ticket ticket) {
    const StatusRule& rule = rules_[kind];
    Random random = random_for(place, kind);
    const Status status = draw_status(content_, kind, clock_.calendar_now(), days, random);
    if (Status* known = find_status(premises_.edit_statuses(place), kind)) {
        known->until = std::max(known->until, status.until);
        premises_.note_statuses(place);
        return;
    }
    premises_.edit_statuses(place).push_back(status);
    premises_.note_statuses(place);
    announcer_.emit(
        {.kind = EventKind::status_began, .text = rule.key, .ticket = ticket, .place = place});
    if (rule.effects != no_index) {
        people_.befallings().push_back({Befalling::Kind::status_began, kind, {}, place});
    }
    if (rule.closes) {
        turn_out(place);
    }
    if (rule.call.activity != no_index) {
        call_neighbours(place, status);
    }
}

bool PlaceStatuses::take(uint32_t place, uint32_t kind, Ticket ticket) {
    if ((set_of(premises_.statuses(place)) & status_bit(kind)) == 0) {
        return false;
    }
    premises_.edit_statuses(place).erase_if(
        [&](const Status& status) { return status.kind == kind; });
    premises_.note_statuses(place);
    announcer_.emit({.kind = EventKind::status_ended,
                     .text = rules_[kind].key,
                     .ticket = ticket,
                     .place = place});
    plans_.handle(Dismiss{gathering_for(place, kind)}, 0);
    return true;
}

void PlaceStatuses::turn_out(uint32_t place) {
    Vector<uint32_t> visitors;
    people_.visitors().for_each(place, [&](uint32_t slot) { visitors.push_back(slot); });
    std::sort(visitors.begin(), visitors.end());
    for (const uint32_t slot : visitors) {
        routine_.leave_if_shut_out(slot);
    }
}

String PlaceStatuses::gathering_for(uint32_t place, uint32_t kind) const {
    return String(shortened(concat(rules_[kind].key, " at ", places_[place].key), max_key_bytes));
}

void PlaceStatuses::call_neighbours(uint32_t place, const Status& status) {
    const StatusRule& rule = rules_[status.kind];
    const Position middle = places_[place].position;
    Vector<std::pair<float, uint32_t>> near;
    for (const uint32_t slot : people_.whereabouts().find(
             middle.zone, Box::around(middle.at, rule.call.within_m + chunk_size_m),
             Whereabouts::Trips::left_out)) {
        const Person& person = people_[slot];
        const Position there = positions_.rough_position_of(slot);
        const float metres = distance(there.at, middle.at);
        if (person.alive && person.is_at_rest() && there.zone == middle.zone &&
            metres <= rule.call.within_m && person.decider() < Decider::game && !person.is_down() &&
            (!rule.is_built_in || person.systems.has(System::deeds)) &&
            matcher_.fits(rule.call.who, slot)) {
            near.emplace_back(metres, slot);
        }
    }
    std::sort(near.begin(), near.end());
    Vector<uint32_t> guests;
    for (const auto& [metres, slot] :
         std::span(near).first(std::min<size_t>(near.size(), rule.call.most))) {
        guests.push_back(slot);
    }
    const Time now = clock_.calendar_now();
    plans_.invite(
        {.key = gathering_for(place, status.kind),
         .is_outside = true,
         .place = place,
         .activity = rule.call.activity,
         .begins = now,
         .ends = std::min(status.until, days_after(content_.calendar, now, longest_call_days))},
        guests);
}

void PlaceStatuses::handle(const SetPlaceStatus& command, Ticket ticket) {
    const uint32_t place = places_.need(command.place);
    const uint32_t kind = index_of(command.status, keys_of(rules_), "status");
    require(rules_[kind].is_of_places, "'", command.status, "' is a status of people");
    if (!command.is_on) {
        take(place, kind, ticket);
        return;
    }
    if (Status* known = find_status(premises_.edit_statuses(place), kind)) {
        known->until = 0; // So that it begins anew, even if that is shorter.
    }
    give(place, kind, command.days, ticket);
}

} // namespace thorp
