#include "sim/answers/state_events.hpp"

#include "sim/life/life.hpp"

namespace thorp {

void describe_people(const World& world, const World& other, TellEvent tell) {
    const People& people = world.life().people();
    for (uint32_t slot = 0; slot < people.slot_count(); ++slot) {
        const Person& person = people[slot];
        if (!person.alive) {
            continue;
        }
        if (other.life().people().find(people.id_of(slot)) == no_index) {
            tell(people.event_about(slot, {.kind = EventKind::person_added}));
        }
        if (person.is_down()) {
            tell(people.event_about(slot, {.kind = EventKind::knocked_out}));
        }
        if (!person.holds().empty()) {
            tell(people.event_about(
                slot, {.kind = EventKind::held, .text = person.holds().back().owner}));
        }
        for (const Belief& known : people.knowledge(slot)) {
            if (const Incident* incident = world.life().incidents().find(known.incident);
                incident != nullptr && incident->is_the_games()) {
                const uint32_t teller = people.find(known.from);
                tell(people.event_about(
                    slot, {.kind = EventKind::learned,
                           .text = source_names[static_cast<size_t>(known.source)],
                           .other = teller != no_index ? people.id_of(teller) : PersonId{},
                           .subject = incident->key,
                           .value = known.names_culprit() ? 1.0F : 0.0F,
                           .about = people.particulars_of(known.culprit).id,
                           .about_key = people.particulars_of(known.culprit).key}));
            }
        }
    }
}

void describe_gatherings(const World& world, TellEvent tell) {
    for (const Gathering& gathering : world.life().gatherings().called()) {
        if (gathering.has_begun) {
            tell({.kind = EventKind::gathering_began,
                  .text = gathering.key,
                  .place = gathering.place,
                  .place_key = gathering.place != no_index
                                   ? std::string_view(world.places()[gathering.place].key)
                                   : ""});
        }
    }
}

void describe_lost_orders(const World& before, const World& after, TellEvent tell) {
    const People& people = before.life().people();
    for (uint32_t slot = 0; slot < people.slot_count(); ++slot) {
        const Order& order = people[slot].order();
        if (!people[slot].alive || !order.is_the_games()) {
            continue;
        }
        const uint32_t now = after.life().people().find(people.id_of(slot));
        const bool goes_on = now != no_index && after.life().people()[now].order().is_the_games() &&
                             after.life().people()[now].order().ticket == order.ticket;
        if (!goes_on) {
            tell(people.event_about(
                slot,
                {.kind = EventKind::order_failed, .text = "resynced", .ticket = order.ticket}));
        }
    }
}

} // namespace thorp
