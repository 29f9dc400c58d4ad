#include "sim/life/patch/translate_person.hpp"

#include "sim/life/rules/nature.hpp"

namespace thorp {

namespace {

void translate_memories(Memories memories, const Translation& translation) {
    memories.erase_if(
        [&](const Memory& memory) { return translation.memories.drops(memory.kind()); });
    for (Memory& memory : memories) {
        memory = Memory::of(translation.memories(memory.kind()),
                            memory.day() + translation.day_shift, memory.subject, memory.is_kept());
    }
}

void translate_character(Character& character, const Translation& translation) {
    character.traits = translation.traits.of_set(character.traits);
    character.interests = translation.interests.of_set(character.interests);
    character.likes = translation.activities.of_set(character.likes);
    character.dislikes = translation.activities.of_set(character.dislikes);
    character.abilities =
        translation.abilities.of_values(character.abilities, Character().abilities);
    character.faction = static_cast<uint8_t>(translation.factions(character.faction));
    for (size_t index = 0; index < skills_per_person; ++index) {
        character.skills[index] = static_cast<uint8_t>(translation.skills(character.skills[index]));
        character.practice_hours[index] =
            character.skills[index] != no_row ? character.practice_hours[index] : 0;
    }

    const auto in_new_days = [&](uint32_t old_days) {
        return static_cast<uint32_t>(std::min<uint64_t>(
            INT32_MAX, uint64_t{old_days} * translation.after.calendar.days_per_year /
                           translation.before.calendar.days_per_year));
    };
    const uint32_t arrival_age_days = in_new_days(character.arrival_age_days);
    character.age_stage = 0;
    static_cast<void>(set_age(translation.after, character, in_new_days(character.age_days)));
    character.arrival_age_days = arrival_age_days;
    character.wedding_age_days =
        character.wedding_age_days != no_index ? in_new_days(character.wedding_age_days) : no_index;
    character.reviewed_day = translation.day(character.reviewed_day);
}

void translate_constraints(Constraints& constraints, const Translation& translation) {
    translation.needs.apply(constraints.urgent_need);
    translation.places.apply(constraints.confined_to);

    constraints.unreachable = translation.activities.of_set(constraints.unreachable);
    if (constraints.appointment != nullptr) {
        Appointment appointment = *constraints.appointment;
        translation.activities.apply(appointment.activity);
        translation.places.apply(appointment.place);
        appointment.spot =
            appointment.spot ? std::optional(translation(*appointment.spot)) : std::nullopt;
        constraints.appointment = share(appointment);
    }
}

void translate_situation(Situation& situation, const Translation& translation) {
    situation.position = translation(situation.position);
    situation.needs = translation.needs.of_values(situation.needs);
    for (uint8_t* activity : {&situation.previous_activity, &situation.invited_to}) {
        *activity = static_cast<uint8_t>(translation.activities(index_of_row(*activity)));
    }
    situation.full = translation.activities.of_set(situation.full);
    for (uint32_t* place : {&situation.place, &situation.friend_at, &situation.rival_at,
                            &situation.parent_at, &situation.invited_at}) {
        translation.places.apply(*place);
    }
    if (situation.constraints.is_edited()) {
        translate_constraints(situation.constraints.edit(), translation);
    }
}

void translate_duties(Duties& duties, const Translation& translation) {
    if (duties.order.terms != nullptr) {
        OrderTerms terms = *duties.order.terms;
        terms.goal = translation(terms.goal);
        for (Position& point : terms.points) {
            point = translation(point);
        }
        duties.order.terms = share(std::move(terms));
    }
    duties.post = translation(duties.post);
    duties.fear.position = translation(duties.fear.position);
    translation.places.apply(duties.departure.place);
    duties.pose.animation = no_index;
    Craft& craft = duties.craft;
    translation.recipes.apply(craft.recipe);
    if (craft.recipe == no_index ||
        craft.step >= translation.after.rules.recipes[craft.recipe].steps.size()) {
        craft.step = 0;
    }
}

Timeline translated(const Timeline& timeline, const Translation& translation) {
    Timeline result;
    for (const Timeline::Entry& entry : timeline.entries()) {
        if (!translation.activities.drops(entry.activity) && entry.time >= 0) {
            result.add({entry.time, translation.activities(entry.activity),
                        translation.places(entry.place)});
        }
    }
    return result;
}

void translate_feelings(Feelings feelings, const Translation& translation) {
    feelings.erase_if(
        [&](const Feeling& feeling) { return translation.reasons.drops(feeling.reason); });
    for (Feeling& feeling : feelings) {
        feeling.reason = static_cast<uint8_t>(translation.reasons(feeling.reason));
        feeling.hour =
            static_cast<uint32_t>(feeling.hour + translation.hour_shift) & Feeling::hour_mask;
    }
}

/// For memories that are of the new kinds already, and whose subjects may be renamed keys.
void rename_subjects(Memories history, Lexicon& lexicon, const Translation& translation) {
    if (!translation.jobs.renames_any() && !translation.skills.renames_any() &&
        !translation.places.renames_any() && !translation.cast.renames_any()) {
        return;
    }
    const CharacterRules& rules = translation.after.rules.character;
    for (Memory& memory : history) {
        const String subject(lexicon[memory.subject]);
        String now = memory.is_kept() ? translation.subject_after(subject) : subject;
        for (const auto& [milestone, map] : {std::pair{Milestone::new_job, &translation.jobs},
                                             std::pair{Milestone::mastered, &translation.skills},
                                             std::pair{Milestone::moved, &translation.places}}) {
            now = memory.kind() == rules.row(milestone) ? map->key_after(subject) : now;
        }
        if (const Word word = now != subject ? lexicon.word_for(now) : Word::none;
            word != Word::none) {
            memory.subject = word;
        }
    }
}

/// For the record of someone who is not in the town.
Person what_is_left_of(Person person, const Translation& translation) {
    Person left;
    left.generation = person.generation;
    if (person.is_away) {
        left.is_away = true;
        left.is_noted = person.is_noted;
        left.tag = person.tag;
        left.key = std::move(person.key);
        left.character = person.character;
        translate_character(left.character, translation);
    }
    return left;
}

void translate(Person& person, const Translation& translation) {
    person.position = translation(person.position);
    person.journey.goal = translation(person.journey.goal);
    person.culture =
        translation.cultures.drops(person.culture) ? 0 : translation.cultures(person.culture);
    person.gives_birth_on = translation.day(person.gives_birth_on);
    translation.cast.apply(person.cast);
    person.tempted_to = static_cast<uint8_t>(translation.deeds(index_of_row(person.tempted_to)));
    translation.jobs.apply(person.job);
    translation.activities.apply(person.activity);
    for (uint32_t* place : {&person.home, &person.workplace, &person.place, &person.present_at}) {
        translation.places.apply(*place);
    }
    translate_situation(person.situation, translation);
    translate_character(person.character, translation);
    if (person.duties.is_edited()) {
        translate_duties(person.duties.edit(), translation);
    }
    person.timeline = translated(person.timeline, translation);
}

} // namespace

void translate_people(People& people, Opinions& opinions, const Translation& translation) {
    opinions.for_all_feelings(
        [&](Feelings feelings) { translate_feelings(feelings, translation); });
    for (uint32_t slot = 0; slot < people.slot_count(); ++slot) {
        Person& person = people[slot];
        if (person.alive) {
            translate(person, translation);
            translate(people.goods(slot), translation);
            translate(people.statuses(slot), false, translation);
        } else {
            person = what_is_left_of(std::move(person), translation);
        }
        if (person.alive || person.is_away) {
            translate_memories(people.memories(slot), translation);
            rename_subjects(people.memories(slot), people.lexicon(), translation);
            const uint32_t day = person.character.reviewed_day;
            person.character.moods = moods_from(translation.after.rules.character,
                                                people.memories(slot), day != no_index ? day : 0);
        }
    }
}

} // namespace thorp
