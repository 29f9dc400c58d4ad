#include "sim/life/population/upbringing.hpp"

#include "sim/life/rules/nature.hpp"

namespace thorp {

namespace {

constexpr float ability_deviation = 0.16F;
constexpr float years_between_spouses = 3;
/// Children are born at least this long after a parent has grown up, and have left home this long
/// after growing up themselves.
constexpr float years_to_first_child = 3;
constexpr float years_at_home = 4;
constexpr float working_hours_per_year = 1200;
constexpr float inherited_share = 0.5F;
constexpr float years_between_siblings = 1.3F;
constexpr int most_tries = 16;
/// So many given names are tried, in the order of their list, for one that is free.
constexpr uint32_t most_names_tried = 128;

uint32_t draw_set(const Vector<TraitRule>& rules, std::span<const uint64_t> key_hashes,
                  uint64_t seed) {
    uint32_t set = 0;
    for (uint32_t row = 0; row < rules.size(); ++row) {
        const bool is_drawn =
            Random(seed ^ key_hashes[row], Purpose::nature).share() < rules[row].chance;
        set |= (static_cast<uint32_t>(is_drawn) &
                static_cast<uint32_t>((set & rules[row].opposites) == 0))
               << row;
    }
    return set;
}

/// The curve says how many there are of each age.
float draw_years(const Curve& ages, Random& random) {
    float most = 0;
    for (const Vec2 point : ages.points) {
        most = std::max(most, point.y);
    }
    float years = 0;
    for (int attempt = 0; attempt < most_tries; ++attempt) {
        years = random.between(ages.points.front().x, ages.points.back().x);
        if (random.share() * most <= ages.at(years)) {
            break;
        }
    }
    return years;
}

} // namespace

void Upbringing::set_years(Person& person, float years) const {
    const float days = std::max(0.0F, years) * static_cast<float>(content_.calendar.days_per_year);
    const uint8_t stage = person.character.age_stage;
    static_cast<void>(set_age(content_, person.character, static_cast<uint32_t>(days)));
    if (person.alive && person.character.age_stage != stage) {
        people_.refresh(slot_of(person.tag));
    }
}

void Upbringing::draw_tastes(Character& character, Random& random) const {
    const Vector<ActivityRule>& activities = content_.rules.activities;
    for (const auto& [set, usual] : {std::pair{&character.likes, tuning_.likes},
                                     std::pair{&character.dislikes, tuning_.dislikes}}) {
        for (auto count = static_cast<uint32_t>(usual + random.share()); count > 0; --count) {
            const uint32_t drawn = random.by_weight(
                activities, [](const ActivityRule& rule) { return rule.is_pastime ? 1.0F : 0.0F; });
            *set |= drawn < activities.size() ? activity_bit(drawn) : 0;
        }
    }
    character.dislikes &= ~character.likes;
}

void Upbringing::draw_nature(Person& person) const {
    Character& character = person.character;
    Random random(person.random_seed, Purpose::nature);
    character.sex = random.below(2) == 0 ? Sex::female : Sex::male;
    set_years(person, draw_years(tuning_.adults_by_age, random));
    character.traits = draw_set(rules_.traits, trait_hashes_, person.random_seed);
    character.interests = draw_set(rules_.interests, interest_hashes_, ~person.random_seed);
    for (size_t row = 0; row < rules_.abilities.size(); ++row) {
        character.abilities[row] = static_cast<uint8_t>(
            saturate(random.around(0.5F, ability_deviation)) * Character::ability_steps);
    }
    draw_tastes(character, random);
}

void Upbringing::draw_name(uint32_t slot, Word family, uint64_t attempt) const {
    const Person& person = people_[slot];
    const Rules& rules = content_.rules;
    Random random(person.random_seed, Purpose::name, attempt);
    Lexicon& lexicon = people_.lexicon();
    const Vector<String>& given = rules.given_names[person.character.sex == Sex::male ? 1 : 0];
    const Vector<String>& families = rules.family_names;
    // Once there are more people than names, a search would cost much and find little.
    const size_t names =
        (rules.given_names[0].size() + rules.given_names[1].size()) * families.size();
    const uint32_t most =
        people_.alive_count() < names ? std::min(most_names_tried, count_of(given)) : 1;
    const uint32_t first = random.below(count_of(given));
    Name name;
    for (uint32_t tried = 0; tried == 0 || (tried < most && people_.is_taken(name)); ++tried) {
        name.given = lexicon.word_for(given[(first + tried) % given.size()]);
        name.family = family != Word::none
                          ? family
                          : lexicon.word_for(families[random.below(count_of(families))]);
    }
    people_.rename(slot, name);
}

void Upbringing::recall(uint32_t slot, uint32_t kind, float years_ago, Word subject) const {
    const auto days_ago =
        static_cast<int64_t>(years_ago * static_cast<float>(content_.calendar.days_per_year));
    people_.remember(slot, Memory::of(kind, clock_.today() - days_ago, subject));
}

void Upbringing::wed(uint32_t slot, uint32_t head, Random& random) const {
    Person& person = people_[slot];
    const Character& other = people_[head].character;
    person.character.sex = other.sex == Sex::male ? Sex::female : Sex::male;
    set_years(person, std::max(tuning_.grown_years + 1,
                               random.around(years_of(head), years_between_spouses)));
    draw_name(slot, other.name.family);
    opinions_.set_tie(slot, head, rules_.row(Bond::spouse), true);
    const float years_ago =
        std::max(0.0F, std::min(years_of(slot), years_of(head)) - tuning_.grown_years -
                           random.between(0, years_to_first_child));
    recall(slot, rules_.row(Milestone::married), years_ago, other.name.given);
    recall(head, rules_.row(Milestone::married), years_ago, person.character.name.given);
}

bool Upbringing::has_child(uint32_t parent, FunctionRef<bool(const Character&)> is_like) const {
    const std::span<const Feeling> feelings = people_.feelings(parent);
    return std::any_of(feelings.begin(), feelings.end(), [&](const Feeling& feeling) {
        const uint32_t child =
            feeling.reason == rules_.row(Bond::child) ? people_.find(feeling.about) : no_index;
        return child != no_index && is_like(people_[child].character);
    });
}

void Upbringing::bring_forth(uint32_t slot, uint32_t mother, uint32_t father, float years) const {
    Person& child = people_[slot];
    set_years(child, years);
    const auto is_namesake = [&](const Character& other) {
        return other.name.given == child.character.name.given;
    };
    for (int attempt = 0;
         attempt == 0 || (attempt < most_tries && (has_child(mother, is_namesake) ||
                                                   is_namesake(people_[mother].character) ||
                                                   is_namesake(people_[father].character)));
         ++attempt) {
        draw_name(slot, people_[mother].character.name.family, attempt);
    }
    child.culture = people_[mother].culture;
    for (size_t row = 0; row < rules_.abilities.size(); ++row) {
        const float inherited = (people_[mother].character.ability(static_cast<uint32_t>(row)) +
                                 people_[father].character.ability(static_cast<uint32_t>(row))) /
                                2;
        child.character.abilities[row] = static_cast<uint8_t>(
            mix(child.character.ability(static_cast<uint32_t>(row)), inherited, inherited_share) *
            Character::ability_steps);
    }
    people_.refresh(slot);
    for (const uint32_t parent : {mother, father}) {
        opinions_.set_tie(slot, parent, rules_.row(Bond::parent), true);
        recall(parent, rules_.row(Milestone::had_child), years, child.character.name.given);
    }
    recall(slot, rules_.row(Milestone::born), years, people_[mother].character.name.given);
}

void Upbringing::join_household(uint32_t slot, Household& household) const {
    Person& person = people_[slot];
    Random random(person.random_seed, Purpose::household, 1);
    if (household.head == no_index) {
        household.head = slot;
    } else if (household.spouse == no_index && random.share() < tuning_.married_share) {
        wed(slot, household.head, random);
        household.spouse = slot;
        return;
    } else if (household.spouse != no_index && random.share() < tuning_.child_share) {
        const float parents = std::min(years_of(household.head), years_of(household.spouse));
        const float youngest = std::max(0.0F, parents - tuning_.last_child_years);
        const float oldest = std::min(parents - tuning_.grown_years - years_to_first_child,
                                      tuning_.grown_years + years_at_home);
        const float years = random.between(youngest, oldest);
        const auto is_as_old = [&](const Character& other) {
            return std::abs(other.years(content_.calendar) - years) < years_between_siblings;
        };
        if (youngest < oldest && !has_child(household.head, is_as_old)) {
            const bool head_is_mother = people_[household.head].character.sex == Sex::female;
            bring_forth(slot, head_is_mother ? household.head : household.spouse,
                        head_is_mother ? household.spouse : household.head, years);
            return;
        }
    }

    // A lodger who is old enough is the head's parent.
    const bool is_parent =
        years_of(slot) >= years_of(household.head) + tuning_.grown_years + years_to_first_child &&
        opinions_.tied_by(household.head, Bond::parent) == no_index;
    draw_name(slot, is_parent ? people_[household.head].character.name.family : Word::none);
    if (is_parent) {
        opinions_.set_tie(household.head, slot, rules_.row(Bond::parent), true);
        recall(slot, rules_.row(Milestone::had_child), years_of(household.head),
               people_[household.head].character.name.given);
    }
}

void Upbringing::draw_past(uint32_t slot) const {
    Person& person = people_[slot];
    const Rules& rules = content_.rules;
    const float years = years_of(slot);
    if (person.job != no_index) {
        const float worked = std::max(0.0F, years - tuning_.grown_years) *
                             Random(person.random_seed, Purpose::past).between(0.3F, 1);
        recall(slot, rules_.row(Milestone::new_job), worked,
               people_.lexicon().word_for(rules.jobs[person.job].key));
        if (const uint32_t skill = rules.activities[rules.jobs[person.job].activity].skill;
            skill != no_index) {
            practise(rules_, person.character, skill,
                     worked * working_hours_per_year * person.leanings[Leaning::learning]);
        }
    }
    for (uint32_t kind = 0; kind < rules_.memories.size(); ++kind) {
        const MemoryRule& rule = rules_.memories[kind];
        if (rule.chance == 0 || years <= rule.from_years) {
            continue;
        }
        if (Random random(person.random_seed ^ memory_hashes_[kind], Purpose::past);
            random.share() < rule.chance) {
            const Word subject = rule.subjects.empty()
                                     ? Word::none
                                     : people_.lexicon().word_for(
                                           rule.subjects[random.below(count_of(rule.subjects))]);
            recall(slot, kind, (years - rule.from_years) * random.share(), subject);
        }
    }
}

} // namespace thorp
