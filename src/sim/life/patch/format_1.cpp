#include "sim/life/patch/format_1.hpp"

#include "sim/life/kinship.hpp"

namespace thorp {
namespace {

/// Format 1 did not say which memories were written or given. Only those could lengthen the list.
void keep_given_memories(Person& person) {
    if (person.cast != no_index || person.character.history.size() > History::usual_size) {
        for (Memory& memory : person.character.history) {
            memory = Memory::of(memory.kind(), memory.day(), memory.subject, true);
        }
    }
}

void trace_descent(const LifeParts& life, uint32_t slot) {
    for (const Feeling& feeling : life.people[slot].character.feelings) {
        if (const uint32_t other = life.people.find(feeling.about); other != no_index) {
            note_tie(life.people, life.content.rules.character, slot, other, feeling.reason, true);
        }
    }
}

/// It listed the kin of the dead, but not how they were kin. A child remembers whom it was born to.
void find_dead_mothers(const LifeParts& life) {
    const uint32_t born = life.content.rules.character.row(Milestone::born);
    for (const Departed& dead : life.people.roll().records()) {
        for (const PersonTag tag : dead.kin) {
            const uint32_t slot = life.people.find(tag);
            if (slot == no_index) {
                continue;
            }
            Character& child = life.people[slot].character;
            const auto is_birth = [&](const Memory& memory) {
                return memory.kind() == born && memory.subject == dead.name.given;
            };
            if (child.descent.parents[1] == PersonTag::nobody &&
                std::any_of(child.history.begin(), child.history.end(), is_birth)) {
                child.descent.parents[1] = dead.tag;
            }
        }
    }
}

/// A grudge could outlast its incident. It stays, as a reason of its own, and the id is free again.
void detach_lost_incidents(Feelings& feelings, const Incidents& incidents) {
    for (Feeling& feeling : feelings) {
        feeling.incident =
            incidents.find(feeling.incident) != nullptr ? feeling.incident : IncidentId::none;
    }
}

} // namespace

void migrate_from_format_1(const LifeParts& life, Incidents& incidents) {
    People& people = life.people;
    for (Departed& dead : people.roll().records()) {
        dead.tag = first_tag_for(dead.id);
    }
    for (uint32_t slot = 0; slot < people.slot_count(); ++slot) {
        people[slot].tag = first_tag_for(people.id_of(slot));
        people[slot].is_noted = !people[slot].key.starts_with(generated_key_prefix);
        keep_given_memories(people[slot]);
    }
    people.reset_caches(life.clock.life_now());
    incidents.reset_caches();
    for (uint32_t slot = 0; slot < people.slot_count(); ++slot) {
        Character& character = people[slot].character;
        trace_descent(life, slot);
        detach_lost_incidents(character.feelings, incidents);
        character.knowledge.erase_if(
            [&](const Known& known) { return incidents.find(known.incident) == nullptr; });
    }
    for (Feelings& shared : life.opinions.standings()) {
        detach_lost_incidents(shared, incidents);
    }
    find_dead_mothers(life);
}

} // namespace thorp
