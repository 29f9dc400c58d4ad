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

void add_parent(Descent& descent, PersonTag parent) {
    if (const auto unknown =
            std::find(descent.parents.begin(), descent.parents.end(), PersonTag::nobody);
        unknown != descent.parents.end()) {
        *unknown = parent;
    }
}

/// It listed the kin of the dead, but not how they were kin. Memories tell a parent and a spouse.
/// That of one's birth is lost before either, so whoever else still has it was their child.
void place_the_dead(const CharacterRules& rules, Departed& dead, Person& kin) {
    const History& history = kin.character.history;
    const auto recalls = [&](Milestone milestone, bool is_of_the_dead) {
        return std::any_of(history.begin(), history.end(), [&](const Memory& memory) {
            return memory.kind() == rules.row(milestone) &&
                   (!is_of_the_dead || memory.subject == dead.name.given);
        });
    };
    if (recalls(Milestone::had_child, true) && !recalls(Milestone::born, true)) {
        add_parent(dead.descent, kin.tag);
    } else if (recalls(Milestone::born, false) && !recalls(Milestone::married, true)) {
        add_parent(kin.character.descent, dead.tag);
    }
}

void trace_the_dead(const LifeParts& life) {
    for (Departed& dead : life.people.roll().records()) {
        for (const PersonTag tag : dead.kin) {
            if (const uint32_t slot = life.people.find(tag); slot != no_index) {
                place_the_dead(life.content.rules.character, dead, life.people[slot]);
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
        Character& character = people[slot].character;
        character.arrival_age_days =
            character.age_days - std::min(character.age_days, static_cast<uint32_t>(life.today()));
        people[slot].is_traveller =
            people[slot].duties->departure.place != no_index && people[slot].home == no_index;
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
    trace_the_dead(life);
}

} // namespace thorp
