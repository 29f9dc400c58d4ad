#include "sim/life/migration/format_1.hpp"

#include "sim/life/store/kinship.hpp"

namespace thorp {
namespace {

/// Format 1 did not say which memories were written or given. Only those could lengthen the list.
void keep_given_memories(const Person& person, Memories memories) {
    if (person.cast != no_index || memories.size() > usual_memories) {
        for (Memory& memory : memories) {
            memory = Memory::of(memory.kind(), memory.day(), memory.subject, true);
        }
    }
}

void trace_descent(const CharacterRules& rules, People& people, uint32_t slot) {
    for (const Feeling& feeling : people.feelings(slot)) {
        if (const uint32_t other = people.find(feeling.about); other != no_index) {
            note_tie(people, rules, slot, other, feeling.reason, true);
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
void place_the_dead(const CharacterRules& rules, Departed& dead, Person& kin, Memories history) {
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

void trace_the_dead(const CharacterRules& rules, People& people) {
    for (Departed& dead : people.roll().records()) {
        for (const PersonTag tag : dead.kin) {
            if (const uint32_t slot = people.find(tag); slot != no_index) {
                place_the_dead(rules, dead, people[slot], people.memories(slot));
            }
        }
    }
}

/// A grudge could outlast its incident. It stays, as a reason of its own, and the id is free again.
void detach_lost_incidents(Feelings feelings, const Incidents& incidents) {
    for (Feeling& feeling : feelings) {
        feeling.incident =
            incidents.find(feeling.incident) != nullptr ? feeling.incident : IncidentId::none;
    }
}

/// It did not say who came when, nor that a stay ends by the calendar.
void complete(Person& person, const Clock& clock) {
    Character& character = person.character;
    person.is_noted = !person.key.view().starts_with(generated_key_prefix);
    person.systems.set(System::deeds, !person.is_noted && person.systems.has(System::deeds));
    person.systems.set(System::built_in_lines, true);
    person.is_traveller = person.duties->departure.place != no_index && person.home == no_index;
    character.arrival_age_days =
        character.age_days -
        static_cast<uint32_t>(std::min<int64_t>(character.age_days, clock.today()));
    person.wakes_by_calendar = person.is_at_rest() && person.wake_at != never &&
                               person.wake_at == person.chooses_at &&
                               person.membership.until == never;
}

void find_the_queueing(People& people, const Groups& groups) {
    for (uint32_t row = 0; row < groups.row_count(); ++row) {
        for (const uint32_t slot : groups[row].members) {
            if (Person& person = people[slot]; groups[row].kind == RoleKind::queue &&
                                               person.membership.has_arrived &&
                                               person.doing == Doing::staying) {
                person.doing = Doing::queueing;
            }
        }
    }
}

} // namespace

void migrate_from_format_1(const Content& content, const Clock& clock, People& people,
                           const Groups& groups, Opinions& opinions, Incidents& incidents) {
    for (Departed& dead : people.roll().records()) {
        dead.tag = first_tag_for(dead.id);
    }
    for (uint32_t slot = 0; slot < people.slot_count(); ++slot) {
        people[slot].tag = first_tag_for(people.id_of(slot));
        complete(people[slot], clock);
        keep_given_memories(people[slot], people.memories(slot));
    }
    find_the_queueing(people, groups);
    people.reset_caches();
    incidents.reset_caches();
    for (uint32_t slot = 0; slot < people.slot_count(); ++slot) {
        trace_descent(content.rules.character, people, slot);
        people.knowledge(slot).erase_if(
            [&](const Belief& known) { return incidents.find(known.incident) == nullptr; });
        for (Belief& belief : people.knowledge(slot)) {
            belief.culprit = belief.names_culprit() ? incidents.find(belief.incident)->culprit.tag
                                                    : PersonTag::nobody;
            belief.origin = belief.is_first_hand() ? people[slot].tag : belief.from;
            belief.retellings = belief.is_first_hand() ? 0 : 1;
        }
    }
    opinions.for_all_feelings(
        [&](Feelings feelings) { detach_lost_incidents(feelings, incidents); });
    trace_the_dead(content.rules.character, people);
}

} // namespace thorp
