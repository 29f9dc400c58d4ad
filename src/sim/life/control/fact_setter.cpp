#include "sim/life/control/fact_setter.hpp"

#include "sim/life/rules/nature.hpp"

namespace thorp {

namespace {

template <class Set> void set_member(Set& set, uint32_t row, bool is_member) {
    set = (set & ~(Set{1} << row)) | Set{is_member} << row;
}

} // namespace

void FactSetter::apply_written(uint32_t slot, std::span<const Fact> applied_before) {
    for (const Fact& fact : content_.cast[people_[slot].cast].facts) {
        if (std::find(applied_before.begin(), applied_before.end(), fact) == applied_before.end()) {
            apply_if_there(slot, fact);
        }
    }
}

void FactSetter::retract_unwritten(uint32_t slot, std::span<const Fact> applied_before) {
    const Vector<Fact>& written = content_.cast[people_[slot].cast].facts;
    for (const Fact& fact : applied_before) {
        if (std::find(written.begin(), written.end(), fact) != written.end()) {
            continue;
        }
        if (const std::optional<Fact> retraction = retraction_of(content_.rules, fact)) {
            apply_if_there(slot, *retraction);
        }
    }
}

void FactSetter::apply_if_there(uint32_t slot, const Fact& fact) {
    if (const uint32_t other = fact.needs_other() ? people_.find(fact.about) : no_index;
        !fact.needs_other() || other != no_index) {
        apply(slot, fact, other);
    }
}

void FactSetter::greet_awaited(uint32_t newcomer) {
    const String key(people_[newcomer].key.view());
    const auto& awaited = content_.awaited;
    for (auto entry = std::lower_bound(awaited.begin(), awaited.end(), std::pair(key, 0U));
         entry != awaited.end() && entry->first == key; ++entry) {
        const CastMember& written = content_.cast[entry->second];
        for (const Fact& fact : written.facts) {
            if (const uint32_t holder = people_.find(written.key);
                fact.topic == Topic::opinion && fact.about == key && holder != no_index) {
                apply(holder, fact, newcomer);
            }
        }
    }
}

void FactSetter::handle(const SetFact& command, Ticket ticket) {
    const Fact& fact = command.fact;
    const uint32_t slot = people_.need(command.who);
    const uint32_t other = fact.needs_other() ? people_.need(command.other) : no_index;
    require(other != slot, "nobody can have a tie with, or an opinion of, themselves");
    apply(slot, fact, other);
    if (other != no_index) {
        opinions_.review(slot);
    }
    cut_off_.look_again();
    if (people_[slot].doing == Doing::travelling && people_[slot].is_held()) {
        journeys_.replan(slot); // The fact may have been their key to a door.
    }
    announcer_.emit(
        slot, {.kind = EventKind::changed,
               .text = topic_names[static_cast<size_t>(fact.topic)],
               .ticket = ticket,
               .other = other != no_index ? people_.id_of(other) : PersonId{},
               .subject = fact.topic == Topic::home ? fact.about : fact.key,
               .value = fact.topic == Topic::opinion ? opinions_.of(slot, other) : fact.value});
}

void FactSetter::handle(const AddStanding& command, Ticket ticket) {
    const uint32_t faction = index_of(command.faction, keys_of(rules_.factions), "faction");
    const uint32_t reason =
        check_fact(content_.rules, {Topic::opinion, command.reason, {}, command.amount});
    const uint32_t about = people_.need(command.about);
    if (command.amount == 0) {
        opinions_.drop_shared(faction, about, reason);
    } else {
        opinions_.add_shared(faction, about, {reason, command.amount});
    }
    announcer_.emit(about, {.kind = EventKind::changed,
                            .text = "standing",
                            .ticket = ticket,
                            .subject = command.faction,
                            .value = command.amount});
}

void FactSetter::apply(uint32_t slot, const Fact& fact, uint32_t other) {
    const uint32_t row = check_fact(content_.rules, fact);
    Person& person = people_[slot];
    Lexicon& lexicon = people_.lexicon();
    const auto days_in = [&](float years) {
        return static_cast<uint32_t>(
            std::min(1e9F, years * static_cast<float>(content_.calendar.days_per_year)));
    };
    switch (fact.topic) {
    case Topic::name:
        require(lexicon.word_for(fact.key) != Word::none, "too many different names: the limit is ",
                max_words);
        people_.rename(slot, {lexicon.word_for(fact.key), lexicon.word_for(fact.about)});
        break;
    case Topic::age:
        static_cast<void>(set_age(content_, person.character,
                                  days_in(fact.value))); // Their speed is the game's to set.
        people_.refresh(slot);
        break;
    case Topic::need:
        routine_.set_need(slot, row, fact.value);
        break;
    case Topic::money:
        livelihood_.set_money(person, to_money(fact.value));
        break;
    case Topic::contentment:
        person.character.contentment = fact.value;
        break;
    case Topic::job:
    case Topic::home:
        set_livelihood(slot, fact, row);
        break;
    case Topic::tie:
    case Topic::opinion:
        set_regard(slot, fact, row, other);
        break;
    case Topic::memory:
        people_.remember(slot, Memory::of(row, clock_.today() - days_in(fact.value),
                                          lexicon.word_for(fact.about), true));
        break;
    default:
        set_nature(person.character, fact, row);
        people_.refresh(slot);
    }
}

void FactSetter::set_nature(Character& character, const Fact& fact, uint32_t row) const {
    constexpr float nearly_perfect = 0.999F;
    if (fact.topic == Topic::sex) {
        character.sex = static_cast<Sex>(row);
    } else if (fact.topic == Topic::faction) {
        character.faction = static_cast<uint8_t>(row);
    } else if (fact.topic == Topic::trait) {
        character.traits &= fact.value > 0 ? ~rules_.traits[row].opposites : UINT32_MAX;
        set_member(character.traits, row, fact.value > 0);
    } else if (fact.topic == Topic::interest) {
        set_member(character.interests, row, fact.value > 0);
    } else if (fact.topic == Topic::like) {
        set_member(character.likes, row, fact.value > 0);
        set_member(character.dislikes, row, fact.value < 0);
    } else if (fact.topic == Topic::ability) {
        character.abilities[row] =
            static_cast<uint8_t>(nearest_whole(fact.value * Character::ability_steps));
    } else {
        const float level = std::min(fact.value, nearly_perfect);
        set_practice(character, row, rules_.skills[row].hours * level / (1 - level));
    }
}

void FactSetter::set_livelihood(uint32_t slot, const Fact& fact, uint32_t job) {
    Person& person = people_[slot];
    uint32_t place = fact.about.empty() ? no_index : places_.find(fact.about);
    require(fact.about.empty() || place != no_index, "there is no place '", fact.about, "'");
    if (job != no_index && place == no_index) {
        place = population_.usual_workplace(person, job);
        require(place != no_index, "there is nowhere to work as '", fact.key, "'");
    }

    const uint32_t before = fact.topic == Topic::home ? person.home : person.workplace;
    const bool was_there = before != no_index && person.place == before;
    if (fact.topic == Topic::home) {
        population_.set_home(person, place);
    } else {
        population_.set_job(person, job, job != no_index ? place : no_index);
    }
    if (was_there) {
        routine_.think_again(slot, Occasion::place_changed);
    }
}

void FactSetter::set_regard(uint32_t slot, const Fact& fact, uint32_t reason, uint32_t other) {
    if (fact.topic == Topic::tie) {
        opinions_.set_tie(slot, other, reason, fact.value > 0);
    } else if (fact.value == 0) {
        opinions_.drop(slot, other, reason);
    } else {
        opinions_.add(slot, other, {reason, fact.value});
    }
}

} // namespace thorp
