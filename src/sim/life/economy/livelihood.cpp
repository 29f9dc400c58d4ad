#include "sim/life/economy/livelihood.hpp"

#include "sim/life/rules/nature.hpp"

namespace thorp {
/// Those who are in the town, fostered or not.
Livelihood::Heirs Livelihood::children_of(const Person& parent) const {
    const CharacterRules& rules = content_.rules.character;
    Heirs children;
    for (const Feeling& feeling : people_.feelings(slot_of(parent.tag))) {
        if ((feeling.reason == rules.row(Bond::child) ||
             feeling.reason == rules.row(Bond::foster_child)) &&
            people_.find(feeling.about) != no_index) {
            children.push_back(people_.find(feeling.about));
        }
    }
    return children;
}

bool Livelihood::is_retired(const Person& person) const {
    const Rules& rules = content_.rules;
    return !rules.character.ages[person.character.age_stage].works && person.job == no_index &&
           person.character.years(content_.calendar) >= rules.tuning.upbringing.grown_years;
}

Money Livelihood::spare_money(const Person& person) const {
    const Money kept =
        is_retired(person) ? to_money(content_.rules.tuning.market.nest_egg_coins) / 2 : 0;
    return std::max<Money>(0, person.character.money - kept);
}

Money Livelihood::spend(Person& person, Money& to, Money amount) {
    return economy_.pay(person.character.money, to,
                        std::clamp<Money>(amount, 0, spare_money(person)));
}

Money Livelihood::means_of(const Person& person) const {
    const Place* home = person.home != no_index ? &places_[person.home] : nullptr;
    return spare_money(person) +
           (home != nullptr ? home->purse / std::max(1U, home->residents) : 0);
}

void Livelihood::set_money(Person& person, Money money) {
    economy_.pay(person.character.money, economy_.outside, person.character.money);
    economy_.pay(economy_.outside, person.character.money, money);
}

void Livelihood::begin_activity(uint32_t slot) {
    Person& person = people_[slot];
    const ActivityRule& activity = content_.rules.activities[person.activity];
    if ((activity.price == 0 && !activity.buys_goods) ||
        !circumstances_.runs(System::money, person)) {
        return;
    }
    Economy& economy = economy_;
    const Money price = to_money(activity.price);
    const Money paid = spend(person, economy.till(), price);
    if (person.home != no_index) {
        economy.pay(places_[person.home].purse, economy.till(), price - paid);
    }
    if (person.home != no_index && activity.buys_goods) {
        fill_larder(person);
    }
}

float Livelihood::buy(Person& person, uint32_t good, float units) {
    const float shared =
        person.home != no_index ? economy_.sell(good, units, places_[person.home].purse) : 0;
    const float affordable = to_coins(spare_money(person)) / economy_.stall(good).price;
    return shared +
           economy_.sell(good, std::min(units - shared, affordable), person.character.money);
}

/// What is scarce is bought for fewer days ahead.
void Livelihood::fill_larder(Person& person) {
    const Rules& rules = content_.rules;
    Place& home = places_[person.home];
    for (uint32_t good = 0; good < rules.goods.size(); ++good) {
        if (rules.goods[good].daily_use == 0) {
            continue;
        }
        const float days =
            rules.tuning.market.larder_days * std::min(1.0F, economy_.plenty_of(good));
        home.larder[good] +=
            buy(person, good,
                days * rules.goods[good].daily_use * static_cast<float>(home.residents) -
                    home.larder[good]);
    }
}

/// Nobody keeps their own money while their household runs short.
void Livelihood::fill_purse(Person& person) {
    const Rules& rules = content_.rules;
    Place& home = places_[person.home];
    float coins = 0;
    for (uint32_t good = 0; good < rules.goods.size(); ++good) {
        coins += rules.goods[good].daily_use * economy_.stall(good).price;
    }
    const Money wanted =
        to_money(coins * rules.tuning.market.larder_days * static_cast<float>(home.residents));
    spend(person, home.purse, wanted - home.purse);
}

float Livelihood::relieve(const Person& person, uint32_t good, float units) {
    Economy& economy = economy_;
    const FactionKindRule* kind = circumstances_.faction_kind_of(person);
    const float alms = kind != nullptr ? economy.sell(good, units * kind->alms,
                                                      economy.funds[person.character.faction])
                                       : 0;
    const float rations =
        std::min(units - alms, units * economy.dial(content_.growth.policy.rations));
    return alms + economy.sell(good, rations, economy.treasury);
}

float Livelihood::use_goods(Person& person, bool are_vital) {
    const Vector<GoodRule>& goods = content_.rules.goods;
    float wanted_coins = 0;
    float lacking_coins = 0;
    for (uint32_t good = 0; good < goods.size(); ++good) {
        if (goods[good].is_vital != are_vital || goods[good].daily_use == 0) {
            continue;
        }
        float lacking = goods[good].daily_use;
        wanted_coins += lacking * goods[good].price;
        if (person.home != no_index) {
            float& stored = places_[person.home].larder[good];
            const float taken = std::min(stored, lacking);
            stored -= taken;
            lacking -= taken;
        }
        lacking -= lacking > 0 ? buy(person, good, lacking) : 0;
        lacking -= lacking > 0 && are_vital ? relieve(person, good, lacking) : 0;
        if (lacking > 0 && are_vital && is_retired(person)) {
            lacking -= economy_.sell(good, lacking, person.character.money);
        }
        lacking_coins += lacking * goods[good].price;
    }
    return wanted_coins > 0 ? saturate(lacking_coins / wanted_coins) : 0;
}

/// From their share of the household's purse, then from their children, and then as a pension.
void Livelihood::make_up_nest_egg(Person& person) {
    const Rules& rules = content_.rules;
    Economy& economy = economy_;
    Money& own = person.character.money;
    const Money nest_egg = to_money(rules.tuning.market.nest_egg_coins);
    const auto draw_on = [&](Money& account, Money most) {
        return economy.pay(account, own, std::max<Money>(0, std::min(most, nest_egg - own)));
    };
    if (person.home != no_index) {
        Place& home = places_[person.home];
        draw_on(home.purse, home.purse / std::max(1U, home.residents));
    }
    for (const uint32_t slot : children_of(person)) {
        // No child is left with less than they make up.
        if (Person& child = people_[slot]; people_.is_grown(slot) && !child.is_avatar &&
                                           circumstances_.runs(System::money, child)) {
            draw_on(child.character.money, child.character.money - nest_egg);
        }
    }
    // In a town without goods it comes from outside, as wages do.
    draw_on(rules.goods.empty() ? economy.outside : economy.treasury,
            to_money(rules.tuning.market.pension_coins));
}

Livelihood::Lack Livelihood::live_a_day(uint32_t slot) {
    Person& person = people_[slot];
    if (!circumstances_.runs(System::money, person)) {
        return {};
    }
    const Lack lack = content_.rules.goods.empty() ? Lack{} : use_a_days_goods(person);
    if (is_retired(person) && !person.is_leaving()) {
        make_up_nest_egg(person);
    }
    return lack;
}

Livelihood::Lack Livelihood::use_a_days_goods(Person& person) {
    if (person.home != no_index) {
        fill_purse(person);
    }
    const Lack lack{use_goods(person, true), use_goods(person, false)};
    const auto trifles = [&](Money account, uint32_t owners) {
        return to_money(to_coins(account) * content_.rules.tuning.market.spending /
                        static_cast<float>(std::max(1U, owners)));
    };
    spend(person, economy_.market, trifles(person.character.money, 1));
    if (person.home != no_index) {
        Place& home = places_[person.home];
        economy_.pay(home.purse, economy_.market, trifles(home.purse, home.residents));
    }
    return lack;
}

void Livelihood::earn(Person& person, float skilled_hours) {
    Economy& economy = economy_;
    const JobRule& job = content_.rules.jobs[person.job];
    for (const auto& [good, units] : job.makes) {
        economy.take_in(good, units * skilled_hours);
    }
    Money wage = 0;
    const Money due = to_money(economy.pay_for(job) * skilled_hours);
    if (!job.recipes.empty() && !job.is_public) {
        economy.pay(estates_.till_of(person.workplace), wage, due);
    }
    economy.pay(job.is_public ? economy.treasury : economy.till(), wage, due - wage);
    economy.pay(wage, economy.treasury,
                to_money(to_coins(wage) * economy.dial(content_.growth.policy.tax)));
    if (const FactionKindRule* kind = circumstances_.faction_kind_of(person)) {
        economy.pay(wage, economy.funds[person.character.faction],
                    to_money(to_coins(wage) * kind->dues));
    }
    estates_.take_rent(person, wage);
    if (person.home != no_index) {
        economy.pay(wage, places_[person.home].purse, wage / 2);
    }
    economy.pay(wage, person.character.money, wage);
}

/// To their spouse, or else their children, or else the treasury.
void Livelihood::bequeath(uint32_t slot) {
    const uint32_t spouse = opinions_.tied_by(slot, Bond::spouse);
    Heirs heirs = spouse != no_index ? Heirs() : children_of(people_[slot]);
    if (spouse != no_index) {
        heirs.push_back(spouse);
    }
    Money& estate = people_[slot].character.money;
    for (size_t index = 0; index < heirs.size() && estate > 0; ++index) {
        economy_.pay(estate, people_[heirs[index]].character.money,
                     estate / static_cast<Money>(heirs.size() - index));
        people_.note_milestone(heirs[index], Milestone::inherited,
                               people_.lasting_name_of(slot).given);
        announcer_.announce(heirs[index], "inherited", slot);
    }
    economy_.pay(estate, economy_.treasury, estate);
}

void Livelihood::check_accounts() const {
    Money sum = 0;
    const auto add = [&](Money account) {
        sum += account;
        require(sum <= money_range.high, "the town holds more money than there can be");
    };
    add(economy_.market);
    add(economy_.treasury);
    std::for_each(economy_.funds.begin(), economy_.funds.end(), add);
    for (uint32_t place = 0; place < places_.count(); ++place) {
        add(places_[place].purse);
    }
    for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
        add(people_[slot].alive ? people_[slot].character.money : 0);
    }
}

uint32_t Livelihood::skill_practised_by(const Person& person) const {
    const Rules& rules = content_.rules;
    const ActivityRule& activity = rules.activities[person.activity];
    for (const PersonTag tag : person.character.descent.parents) {
        const uint32_t parent = activity.site == Site::parents_work ? people_.find(tag) : no_index;
        if (parent != no_index && people_[parent].job != no_index &&
            people_[parent].workplace == person.place) {
            return rules.activities[rules.jobs[people_[parent].job].activity].skill;
        }
    }
    return activity.skill;
}

void Livelihood::end_activity(uint32_t slot) {
    Person& person = people_[slot];
    if (person.activity == no_index || person.began_at == never) {
        return;
    }
    const Rules& rules = content_.rules;
    if (const Time due_at = person.duties->craft.due_at; due_at != never) {
        Craft& craft = person.duties.edit().craft;
        craft.left =
            craft.recipe != no_index ? std::max(life_step, due_at - clock_.calendar_now()) : 0;
        craft.due_at = never;
    }
    const uint32_t skill = skill_practised_by(person);
    const float hours = content_.calendar.hours_in(clock_.calendar_now() - person.began_at);
    const float level =
        skill != no_index ? skill_level(rules.character, person.character, skill) : 0.5F;
    if (person.job != no_index &&
        (rules.jobs[person.job].activity == person.activity ||
         rules.jobs[person.job].otherwise == person.activity) &&
        circumstances_.runs(System::money, person)) {
        earn(person, hours * (0.5F + level));
    }
    if (skill != no_index && circumstances_.runs(System::skills, person)) {
        practise(rules.character, person.character, skill,
                 hours * person.leanings[Leaning::learning]);
        if (const float mastery = rules.tuning.society.mastery;
            level < mastery && skill_level(rules.character, person.character, skill) >= mastery) {
            people_.note_milestone(slot, Milestone::mastered,
                                   people_.lexicon().word_for(rules.character.skills[skill].key));
        }
    }
}

} // namespace thorp
