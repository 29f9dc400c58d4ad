#include "sim/life/livelihood.hpp"

namespace thorp {

Money Livelihood::means_of(const Person& person) const {
    const Place* home = person.home != no_index ? &life_.places[person.home] : nullptr;
    return person.character.money +
           (home != nullptr ? home->purse / std::max(1U, home->residents) : 0);
}

void Livelihood::set_money(Person& person, Money money) {
    outside_ -= money - std::exchange(person.character.money, money);
}

void Livelihood::begin_activity(uint32_t slot) {
    Person& person = life_.people[slot];
    Money owed = life_.circumstances.runs(System::money, person)
                     ? to_money(life_.content.rules.activities[person.activity].price)
                     : 0;
    const auto pay_from = [&](Money& account) {
        const Money paid = std::min(owed, account);
        account -= paid;
        owed -= paid;
        outside_ += paid;
    };
    pay_from(person.character.money);
    if (person.home != no_index) {
        pay_from(life_.places[person.home].purse);
    }
}

void Livelihood::end_activity(uint32_t slot) {
    Person& person = life_.people[slot];
    if (person.activity == no_index || person.began_at == never) {
        return;
    }
    const Rules& rules = life_.content.rules;
    const uint32_t skill = rules.activities[person.activity].skill;
    const float hours = life_.content.calendar.hours_in(life_.clock.life_now() - person.began_at);
    const float level =
        skill != no_index ? skill_level(rules.character, person.character, skill) : 0.5F;
    if (person.job != no_index && rules.jobs[person.job].activity == person.activity &&
        life_.circumstances.runs(System::money, person)) {
        const Money wage = to_money(rules.jobs[person.job].wage * hours * (0.5F + level));
        const Money shared = person.home != no_index ? wage / 2 : 0;
        outside_ -= wage;
        person.character.money += wage - shared;
        if (shared > 0) {
            life_.places[person.home].purse += shared;
        }
    }
    if (skill != no_index && life_.circumstances.runs(System::skills, person)) {
        practise(rules.character, person.character, skill, hours);
        if (const float mastery = rules.tuning.society.mastery;
            level < mastery && skill_level(rules.character, person.character, skill) >= mastery) {
            life_.note_milestone(
                slot, Milestone::mastered,
                life_.people.lexicon().word_for(rules.character.skills[skill].key));
        }
    }
}

} // namespace thorp
