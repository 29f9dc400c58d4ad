#include "sim/life/growth/families.hpp"

#include "sim/life/growth/relatives.hpp"

namespace thorp {

void Families::review(uint32_t slot, Random& random) {
    Person& person = life_.people[slot];
    const auto runs = [&](System system) { return life_.circumstances.runs(system, person); };
    const uint32_t spouse = life_.tied_by(slot, Bond::spouse);
    if (person.gives_birth_on <= life_.today()) {
        person.gives_birth_on = no_index;
        in_labour_.push_back(life_.people.tag_of(slot));
    } else if (spouse != no_index && person.character.sex == Sex::female && runs(System::birth)) {
        conceive(slot, spouse, random);
    }
    if (!life_.has_settled()) {
        return;
    }
    if (spouse == no_index && is_single(slot)) {
        const uint32_t sweetheart = life_.tied_by(slot, Bond::sweetheart);
        if (sweetheart == no_index && life_.happens(random, tuning_.courting) &&
            !life_.has_tie(slot, Bond::sweetheart)) {
            court(slot);
        } else if (sweetheart != no_index && life_.happens(random, tuning_.marrying / 2)) {
            marry(slot, sweetheart);
        }
    }
    if (runs(System::death) && life_.happens(random, tuning_.starving * person.character.hunger)) {
        die(slot, "hunger");
    } else if (runs(System::death) &&
               life_.happens(random, tuning_.deaths_by_age.at(life_.years_of(slot)))) {
        die(slot, life_.content.rules.character.ages[person.character.age_stage].works ||
                          !life_.is_grown(slot)
                      ? "illness"
                      : "old_age");
    }
}

bool Families::is_single(uint32_t slot) const {
    const Person& person = life_.people[slot];
    return life_.is_grown(slot) && !life_.has_tie(slot, Bond::spouse) && !person.is_held() &&
           !person.is_leaving() && life_.circumstances.runs(System::marriage, person);
}

/// A family name stands for kinship from before the town began, of which there is no record.
bool Families::are_kin(uint32_t first, uint32_t second) const {
    const Word family = life_.people[first].character.name.family;
    return (family != Word::none && family == life_.people[second].character.name.family) ||
           are_near_kin(life_, first, second);
}

/// The one whom they like best, of those who are free and like them too.
void Families::court(uint32_t slot) {
    const Character& character = life_.people[slot].character;
    std::pair best{tuning_.courting_opinion, no_index};
    for (const Feeling& feeling : character.feelings.items()) {
        const uint32_t other = life_.people.find(feeling.about);
        if (other == no_index || life_.opinions.of(slot, other) <= best.first ||
            life_.opinions.of(other, slot) < 0) {
            continue;
        }
        const bool suits =
            (character.sex == Sex::none || character.sex != life_.people[other].character.sex) &&
            std::abs(life_.years_of(slot) - life_.years_of(other)) <= tuning_.age_gap_years;
        if (suits && is_single(other) && !life_.has_tie(other, Bond::sweetheart) &&
            !are_kin(slot, other)) {
            best = {life_.opinions.of(slot, other), other};
        }
    }
    if (best.second != no_index) {
        life_.opinions.set_tie(slot, best.second,
                               life_.content.rules.character.row(Bond::sweetheart), true);
        life_.announce(slot, "courting", best.second);
    }
}

/// Both families go to the home that has more room, or to the other if only that one may move.
void Families::move_in_together(uint32_t slot, uint32_t other) {
    const auto room = [&](uint32_t one) {
        return life_.people[one].home != no_index
                   ? 1 + peers_.population.room_for(life_.people[one].home, no_index)
                   : 0;
    };
    const auto moves_in = [&](uint32_t guest, uint32_t host) {
        const Vector<uint32_t> family = peers_.housing.family_of(guest);
        const bool moves = room(host) > 0 && peers_.housing.may_move(family);
        if (moves) {
            peers_.housing.move(family, life_.people[host].home);
        }
        return moves;
    };
    const auto [tighter, roomier] =
        room(slot) < room(other) ? std::pair(slot, other) : std::pair(other, slot);
    if (!moves_in(tighter, roomier)) {
        moves_in(roomier, tighter);
    }
}

void Families::marry(uint32_t slot, uint32_t other) {
    if (!is_single(other)) {
        return;
    }
    const CharacterRules& rules = life_.content.rules.character;
    life_.opinions.set_tie(slot, other, rules.row(Bond::sweetheart), false);
    if (are_near_kin(life_, slot, other)) {
        return; // They have become so since they began to court, or were written so.
    }
    move_in_together(slot, other);
    life_.opinions.set_tie(slot, other, rules.row(Bond::spouse), true);
    life_.note_milestone(slot, Milestone::married, life_.people.lasting_name_of(other).given);
    life_.note_milestone(other, Milestone::married, life_.people.lasting_name_of(slot).given);
    for (const uint32_t one : {slot, other}) {
        Character& character = life_.people[one].character;
        character.wedding_age_days = std::min(character.wedding_age_days, character.age_days);
    }
    life_.announce(slot, "married", other);
    spread(Tidings::wedding, slot, other);
}

/// It takes a bed to spare, and enough to eat. Some are already expecting when they are first seen.
void Families::conceive(uint32_t slot, uint32_t spouse, Random& random) {
    Person& mother = life_.people[slot];
    if (mother.gives_birth_on != no_index || mother.home == no_index ||
        life_.people[spouse].home != mother.home ||
        life_.people[spouse].character.sex != Sex::male ||
        life_.places[mother.home].residents >= life_.places.beds(mother.home)) {
        return;
    }
    const float per_year =
        tuning_.births_by_age.at(life_.years_of(slot)) * (1 - mother.character.hunger);
    const float days =
        tuning_.pregnancy_years * static_cast<float>(life_.content.calendar.days_per_year);
    const bool is_new = mother.character.reviewed_day == no_index;
    if (life_.happens(random, is_new ? per_year * days : per_year)) {
        const float left = is_new ? std::max(tuning_.quiet_days, days * random.share()) : days;
        mother.gives_birth_on = static_cast<uint32_t>(life_.today()) + static_cast<uint32_t>(left);
    }
}

void Families::deliver() {
    for (const PersonTag tag : std::exchange(in_labour_, {})) {
        if (const uint32_t mother = life_.people.find(tag);
            mother != no_index && life_.people.alive_count() < max_people &&
            life_.circumstances.runs(System::birth, life_.people[mother])) {
            give_birth(mother);
        }
    }
}

void Families::give_birth(uint32_t mother) {
    Person child = peers_.population.make_newcomer(seed_);
    const uint32_t home = life_.people[mother].home;
    child.position =
        home != no_index ? life_.places[home].position : life_.journeys.stopping_place(mother);
    child.present_at = home;
    child.character.money = 0;
    if (life_.people[mother].is_leaving()) {
        child.duties.edit().departure = {life_.clock.life_now()};
    }
    child.character.contentment = life_.people[mother].character.contentment;
    const uint32_t slot = peers_.control.add(std::move(child));

    const uint32_t spouse = life_.tied_by(mother, Bond::spouse);
    peers_.population.upbringing().bring_forth(slot, mother, spouse != no_index ? spouse : mother,
                                               0);
    Person& born = life_.people[slot];
    born.scale_speed(life_.leaning(slot, Leaning::pace));
    peers_.population.set_home(born, home);
    peers_.population.enrol(born);
    life_.announce(slot, "born", mother);
    spread(Tidings::birth, mother, slot);
}

void Families::die(uint32_t slot, std::string_view cause) {
    spread(Tidings::death, slot, slot);
    peers_.control.kill(slot, cause);
}

void Families::spread(Tidings tidings, uint32_t who, uint32_t about) {
    const Incident& incident = peers_.news.make(tidings, who, about);
    for (const PersonTag kin : life_.opinions.kin_of(who)) {
        peers_.news.learn(life_.people.find(kin), incident, {Source::saw, true});
    }
}

void Families::describe_state(Archive& archive) {
    archive.list("in_labour", in_labour_, max_people,
                 [&](PersonTag& tag) { describe(archive, {}, tag); });
}

} // namespace thorp
