#include "sim/life/growth/families.hpp"

#include "sim/life/rules/nature.hpp"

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

bool Families::is_nursing(uint32_t mother) const {
    const std::span<const Feeling> feelings = people_.feelings(mother);
    return std::any_of(feelings.begin(), feelings.end(), [&](const Feeling& feeling) {
        const uint32_t child = feeling.reason == content_.rules.character.row(Bond::child)
                                   ? people_.find(feeling.about)
                                   : no_index;
        return child != no_index && people_.years_of(child) < tuning_.nursing_years;
    });
}

/// Of wives who are not nursing, in a town where they conceive at this rate.
float Families::expecting_share(float per_year) const {
    const float odds = per_year * tuning_.pregnancy_years;
    return odds / (1 + odds);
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
    const auto year_days = static_cast<float>(content_.calendar.days_per_year);
    const float days = tuning_.pregnancy_years * year_days;
    const bool is_new = mother.character.reviewed_day == no_index;
    if (happens(content_.calendar, random,
                is_new ? expecting_share(per_year) * year_days : per_year) &&
        !is_nursing(slot)) {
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
    news_.tell_kin(Tidings::birth, mother, slot);
}

void Families::die(uint32_t slot, std::string_view cause) {
    news_.tell_kin(Tidings::death, slot, slot);
    control_.kill(slot, cause);
}

void Families::describe_state(Archive& archive) {
    archive.list("in_labour", in_labour_, max_people,
                 [&](PersonTag& tag) { describe(archive, {}, tag); });
}

} // namespace thorp
