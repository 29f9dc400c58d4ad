#include "sim/life/growth/families.hpp"

#include "sim/life/rules/nature.hpp"
#include "sim/life/rules/relatives.hpp"

namespace thorp {

void Families::review(uint32_t slot, Random& random) {
    Person& person = people_[slot];
    const auto runs = [&](System system) { return circumstances_.runs(system, person); };
    const uint32_t spouse = opinions_.tied_by(slot, Bond::spouse);
    if (person.gives_birth_on <= clock_.today()) {
        person.gives_birth_on = no_index;
        in_labour_.push_back(people_.tag_of(slot));
    } else if (spouse != no_index && person.character.sex == Sex::female && runs(System::birth)) {
        conceive(slot, spouse, random);
    }
    if (!circumstances_.has_settled()) {
        return;
    }
    if (spouse == no_index && is_single(slot)) {
        const uint32_t sweetheart = opinions_.tied_by(slot, Bond::sweetheart);
        if (sweetheart == no_index && happens(content_.calendar, random, tuning_.courting) &&
            !opinions_.has_tie(slot, Bond::sweetheart)) {
            court(slot);
        } else if (sweetheart != no_index &&
                   happens(content_.calendar, random, tuning_.marrying / 2)) {
            marry(slot, sweetheart);
        }
    }
    if (runs(System::death) &&
        happens(content_.calendar, random, tuning_.starving * person.character.hunger)) {
        die(slot, "hunger");
    } else if (runs(System::death) && happens(content_.calendar, random,
                                              tuning_.deaths_by_age.at(people_.years_of(slot)))) {
        die(slot, content_.rules.character.ages[person.character.age_stage].works ||
                          !people_.is_grown(slot)
                      ? "illness"
                      : "old_age");
    }
}

bool Families::is_single(uint32_t slot) const {
    const Person& person = people_[slot];
    return people_.is_grown(slot) && !opinions_.has_tie(slot, Bond::spouse) && !person.is_held() &&
           !person.is_leaving() && circumstances_.runs(System::marriage, person);
}

/// A family name stands for kinship from before the town began, of which there is no record.
bool Families::are_kin(uint32_t first, uint32_t second) const {
    const Word family = people_[first].character.name.family;
    return (family != Word::none && family == people_[second].character.name.family) ||
           relatives_.are_near_kin(first, second);
}

/// The one whom they like best, of those who are free and like them too.
void Families::court(uint32_t slot) {
    const Character& character = people_[slot].character;
    std::pair best{tuning_.courting_opinion, no_index};
    for (const Feeling& feeling : people_.feelings(slot)) {
        const uint32_t other = people_.find(feeling.about);
        if (other == no_index || opinions_.of(slot, other) <= best.first ||
            opinions_.of(other, slot) < 0) {
            continue;
        }
        const bool suits =
            (character.sex == Sex::none || character.sex != people_[other].character.sex) &&
            std::abs(people_.years_of(slot) - people_.years_of(other)) <= tuning_.age_gap_years;
        if (suits && is_single(other) && !opinions_.has_tie(other, Bond::sweetheart) &&
            !are_kin(slot, other)) {
            best = {opinions_.of(slot, other), other};
        }
    }
    if (best.second != no_index) {
        opinions_.set_tie(slot, best.second, content_.rules.character.row(Bond::sweetheart), true);
        announcer_.announce(slot, "courting", best.second);
    }
}

/// Both families go to the home that has more room, or to the other if only that one may move.
void Families::move_in_together(uint32_t slot, uint32_t other) {
    const auto room = [&](uint32_t one) {
        return people_[one].home != no_index ? 1 + population_.room_for(people_[one].home, no_index)
                                             : 0;
    };
    const auto moves_in = [&](uint32_t guest, uint32_t host) {
        const Vector<uint32_t> family = housing_.family_of(guest);
        const bool moves = room(host) > 0 && housing_.may_move(family);
        if (moves) {
            housing_.move(family, people_[host].home);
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
    const CharacterRules& rules = content_.rules.character;
    opinions_.set_tie(slot, other, rules.row(Bond::sweetheart), false);
    if (relatives_.are_near_kin(slot, other)) {
        return; // They have become so since they began to court, or were written so.
    }
    move_in_together(slot, other);
    opinions_.set_tie(slot, other, rules.row(Bond::spouse), true);
    people_.note_milestone(slot, Milestone::married, people_.lasting_name_of(other).given);
    people_.note_milestone(other, Milestone::married, people_.lasting_name_of(slot).given);
    for (const uint32_t one : {slot, other}) {
        Character& character = people_[one].character;
        character.wedding_age_days = std::min(character.wedding_age_days, character.age_days);
    }
    announcer_.announce(slot, "married", other);
    spread(Tidings::wedding, slot, other);
}

/// It takes a bed to spare, and enough to eat. Some are already expecting when they are first seen.
void Families::conceive(uint32_t slot, uint32_t spouse, Random& random) {
    Person& mother = people_[slot];
    if (mother.gives_birth_on != no_index || mother.home == no_index ||
        people_[spouse].home != mother.home || people_[spouse].character.sex != Sex::male ||
        places_[mother.home].residents >= places_.beds(mother.home)) {
        return;
    }
    const float per_year =
        tuning_.births_by_age.at(people_.years_of(slot)) * (1 - mother.character.hunger);
    const float days =
        tuning_.pregnancy_years * static_cast<float>(content_.calendar.days_per_year);
    const bool is_new = mother.character.reviewed_day == no_index;
    if (happens(content_.calendar, random, is_new ? per_year * days : per_year)) {
        const float left = is_new ? std::max(tuning_.quiet_days, days * random.share()) : days;
        mother.gives_birth_on = static_cast<uint32_t>(clock_.today()) + static_cast<uint32_t>(left);
    }
}

void Families::deliver() {
    for (const PersonTag tag : std::exchange(in_labour_, {})) {
        if (const uint32_t mother = people_.find(tag);
            mother != no_index && people_.alive_count() < max_people &&
            circumstances_.runs(System::birth, people_[mother])) {
            give_birth(mother);
        }
    }
}

void Families::give_birth(uint32_t mother) {
    Person child = population_.make_newcomer(circumstances_.seed);
    const uint32_t home = people_[mother].home;
    child.position = home != no_index ? places_[home].position : positions_.stopping_place(mother);
    child.present_at = home;
    child.character.money = 0;
    if (people_[mother].is_leaving()) {
        child.duties.edit().departure = {clock_.calendar_now()};
    }
    child.character.contentment = people_[mother].character.contentment;
    const uint32_t slot = control_.add(std::move(child));

    const uint32_t spouse = opinions_.tied_by(mother, Bond::spouse);
    upbringing_.bring_forth(slot, mother, spouse != no_index ? spouse : mother, 0);
    Person& born = people_[slot];
    born.character.arrival_age_days = 0;
    born.scale_speed(people_.leaning(slot, Leaning::pace));
    population_.set_home(born, home);
    population_.enrol(born);
    announcer_.announce(slot, "born", mother);
    spread(Tidings::birth, mother, slot);
}

void Families::die(uint32_t slot, std::string_view cause) {
    spread(Tidings::death, slot, slot);
    control_.kill(slot, cause);
}

void Families::spread(Tidings tidings, uint32_t who, uint32_t about) {
    const Incident& incident = news_.make(tidings, who, about);
    for (const PersonTag kin : opinions_.kin_of(who)) {
        news_.learn(people_.find(kin), incident, {Source::saw, true});
    }
}

void Families::describe_state(Archive& archive) {
    archive.list("in_labour", in_labour_, max_people,
                 [&](PersonTag& tag) { describe(archive, {}, tag); });
}

} // namespace thorp
