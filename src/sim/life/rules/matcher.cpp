#include "sim/life/rules/matcher.hpp"

#include "sim/life/rules/nature.hpp"
#include "sim/life/rules/needs.hpp"

namespace thorp {
namespace {

bool is_asked(const Clause& clause, const Pattern& pattern, Matcher::Scope scope) {
    if (scope == Matcher::Scope::all) {
        return true;
    }
    if (!clause.names.patterns.empty()) {
        return false; // Those may ask anything.
    }
    return scope == Matcher::Scope::lasting ? clause.test <= Test::sex
                                            : clause.test <= Test::blames || pattern.of.is_given();
}

bool is_within(float value, Range<float> range) {
    return value >= range.low && value <= range.high;
}

bool has_tag_in(const Names& names, const Shared<Labels>& labels) {
    return labels != nullptr && std::ranges::any_of(names.words, [&](const String& word) {
               return has_tag(labels, word);
           });
}

} // namespace

Matcher::Matcher(const Content& content, const Clock& clock, const Places& places,
                 const People& people, const Circumstances& circumstances, const Opinions& opinions,
                 const Incidents& incidents, const Premises& premises)
    : content_(content), rules_(content.rules), clock_(clock), places_(places), people_(people),
      circumstances_(circumstances), opinions_(opinions), incidents_(incidents),
      premises_(premises) {
    for (uint32_t row = 0; row < rules_.patterns.size(); ++row) {
        const String& key = rules_.patterns[row].key;
        const auto is_twin = [&](uint32_t other) { return rules_.patterns[other].key == key; };
        if (!key.empty() && named_.find(hash_text(key), is_twin) == no_index) {
            named_.insert(hash_text(key), row);
        }
    }
}

const Clause* Matcher::misfit(uint32_t pattern, uint32_t slot, uint32_t other, Scope scope) const {
    if (pattern == no_index) {
        return nullptr;
    }
    const Pattern& asked = rules_.patterns[pattern];
    other = other != no_index ? other : anyone;
    other = asked.of.is_given() ? find(asked.of) : other;
    for (const Clause& clause : asked.clauses) {
        if (is_asked(clause, asked, scope) && passes(clause, slot, other) == clause.is_negated) {
            return &clause;
        }
    }
    return nullptr;
}

float Matcher::finding(const Pattern& pattern, const Clause& clause, uint32_t slot,
                       uint32_t other) const {
    other = other != no_index ? other : anyone;
    other = pattern.of.is_given() ? find(pattern.of) : other;
    if (is_measured(clause.test)) {
        return measure(clause, slot, other);
    }
    const auto fitting = std::ranges::find_if(
        clause.alternatives, [&](const Clause& one) { return passes(one, slot, other); });
    return static_cast<float>(fitting - clause.alternatives.begin());
}

const Clause* Matcher::place_misfit(uint32_t pattern, uint32_t place) const {
    for (const Clause& clause :
         pattern != no_index ? rules_.patterns[pattern].clauses : std::span<const Clause>()) {
        const bool holds =
            clause.test == Test::goods
                ? is_within(units_in(amount_of(premises_.stock(place), clause.row)), clause.range)
                : clause.test == Test::is && is_place_among(clause.names, place);
        if (holds == clause.is_negated) {
            return &clause;
        }
    }
    return nullptr;
}

bool Matcher::passes(const Clause& clause, uint32_t slot, uint32_t other) const {
    const Person& person = people_[slot];
    switch (clause.test) {
    case Test::nothing:
        return false;
    case Test::is:
        return is_any_of(clause.names, slot, other);
    case Test::doing:
        return person.activity != no_index && person.began_at != never &&
               clause.rows[person.activity];
    case Test::sex:
        return person.character.sex == static_cast<Sex>(clause.row);
    case Test::employed:
        return person.job != no_index;
    case Test::at_home:
        return person.home != no_index && person.present_at == person.home;
    case Test::at:
        return is_place_among(clause.names, person.present_at);
    case Test::married:
        return opinions_.has_tie(slot, Bond::spouse);
    case Test::knows:
        return knows(clause.rows, slot);
    case Test::blames:
        return other != no_index && blames(clause.rows, slot, other);
    case Test::tie:
        return other < anyone && has_reason(clause.rows, slot, other);
    default:
        return is_within(measure(clause, slot, other), clause.range);
    }
}

float Matcher::measure(const Clause& clause, uint32_t slot, uint32_t other) const {
    const Person& person = people_[slot];
    switch (clause.test) {
    case Test::age:
        return std::floor(people_.years_of(slot)); // Someone is 30 until they are 31.
    case Test::money:
        return to_coins(person.character.money);
    case Test::contentment:
        return person.character.contentment;
    case Test::hunger:
        return person.character.hunger;
    case Test::skill:
        return skill_level(rules_.character, person.character, clause.row);
    case Test::need:
        return needs_of(content_, circumstances_, person, clock_.calendar_now())[clause.row];
    case Test::goods:
        return units_in(amount_of(people_.goods(slot), clause.row));
    default:
        return other < anyone && other != slot ? opinions_.of(slot, other) : 0;
    }
}

bool Matcher::is_any_of(const Names& names, uint32_t slot, uint32_t other) const {
    const Person& person = people_[slot];
    const Character& character = person.character;
    bool is_so = (names.traits & character.traits) != 0 ||
                 (names.statuses & character.statuses) != 0 ||
                 (names.stages >> character.age_stage & 1U) != 0 ||
                 (person.job != no_index && names.jobs[person.job]) ||
                 (character.faction != no_row && names.factions[character.faction]) ||
                 has_tag_in(names, person.labels()) || has_key_in(names, person);
    for_members(names.offices, [&](uint32_t office) {
        is_so = is_so || circumstances_.terms[office].holder == person.tag;
    });
    return is_so || std::ranges::any_of(names.patterns, [&](uint32_t pattern) {
               return fits(pattern, slot, other < anyone ? other : no_index);
           });
}

bool Matcher::has_key_in(const Names& names, const Person& person) const {
    if (!names.may_be_any_key && person.cast == no_index) {
        return false;
    }
    return std::ranges::any_of(names.words, [&](const String& word) {
        const auto is_named = [&](uint32_t place) {
            return place != no_index && places_[place].key == word;
        };
        return person.key == word || is_named(person.home) || is_named(person.workplace);
    });
}

bool Matcher::is_place_among(const Names& names, uint32_t place) const {
    if (place == no_index) {
        return false;
    }
    const Place& it = places_[place];
    return (it.kind != no_index && names.place_kinds[it.kind]) ||
           (names.statuses & set_of(premises_.statuses(place))) != 0 ||
           has_tag_in(names, it.labels) ||
           std::ranges::find(names.words, it.key) != names.words.end() ||
           std::ranges::any_of(names.patterns, [&](uint32_t pattern) {
               return place_misfit(pattern, place) == nullptr;
           });
}

bool Matcher::knows(const RowSet& kinds, uint32_t slot) const {
    return std::ranges::any_of(people_.knowledge(slot), [&](const Belief& known) {
        const Incident* incident = incidents_.find(known.incident);
        return incident != nullptr && kinds[incident->kind];
    });
}

void Matcher::for_blames(uint32_t slot, FunctionRef<void(const Incident&, PersonTag)> visit) const {
    const auto consider = [&](IncidentId id, PersonTag blamed) {
        const Incident* incident = id != IncidentId::none ? incidents_.find(id) : nullptr;
        if (incident != nullptr && !incident->is_settled) {
            visit(*incident, blamed);
        }
    };
    for (const Belief& belief : people_.knowledge(slot)) {
        if (belief.names_culprit() && belief.certainty() >= content_.beliefs.acts_above) {
            consider(belief.incident, belief.culprit);
        }
    }
    for (const Feeling& feeling : opinions_.shared_with(people_[slot].character)) {
        consider(feeling.incident, feeling.about);
    }
}

bool Matcher::blames(const RowSet& kinds, uint32_t slot, uint32_t other) const {
    bool is_so = false;
    for_blames(slot, [&](const Incident& incident, PersonTag blamed) {
        const uint32_t culprit = kinds[incident.kind] ? people_.find(blamed) : no_index;
        is_so = is_so ||
                (culprit != no_index && culprit != slot && (other == anyone || other == culprit));
    });
    return is_so;
}

bool Matcher::has_reason(const RowSet& reasons, uint32_t slot, uint32_t other) const {
    const auto is_one = [&](const Feeling& feeling) {
        return feeling.about == people_.tag_of(other) && reasons[feeling.reason];
    };
    return std::ranges::any_of(people_.feelings(slot), is_one) ||
           std::ranges::any_of(opinions_.shared_with(people_[slot].character), is_one);
}

bool Matcher::has_title(uint32_t slot, std::string_view name) const {
    const Person& person = people_[slot];
    bool is_so = false;
    for_members(person.character.statuses,
                [&](uint32_t status) { is_so = is_so || rules_.statuses[status].key == name; });
    for (uint32_t office = 0; office < rules_.offices.size(); ++office) {
        is_so = is_so || (circumstances_.terms[office].holder == person.tag &&
                          rules_.offices[office].key == name);
    }
    return is_so;
}

bool Matcher::fits_named(uint32_t slot, std::string_view name, uint32_t other) const {
    const uint32_t pattern = named_.find(
        hash_text(name), [&](uint32_t row) { return rules_.patterns[row].key == name; });
    return pattern != no_index && fits(pattern, slot, other);
}

uint32_t Matcher::find(const Somebody& somebody) const {
    return somebody.office != no_index ? people_.find(circumstances_.terms[somebody.office].holder)
                                       : people_.find(std::string_view(somebody.key));
}

uint32_t Matcher::find_place(std::span<const PlaceName> names, uint32_t slot, uint32_t here) const {
    const Person& person = people_[slot];
    for (const PlaceName& name : names) {
        const std::array<uint32_t, 4> known{here, person.home, person.workplace, name.row};
        const uint32_t place =
            name.kind == PlaceName::Kind::nearest
                ? places_.nearest_of_kind(places_.neighbourhood_of(person.position), name.row)[0]
                : known[static_cast<size_t>(name.kind)];
        if (place != no_index && !places_[place].is_removed) {
            return place;
        }
    }
    return no_index;
}

} // namespace thorp
