#include "sim/life/society/particulars.hpp"

namespace thorp {

namespace {

template <class Set> void set_member(Set& set, uint32_t row, bool is_member) {
    set = (set & ~(Set{1} << row)) | Set{is_member} << row;
}

} // namespace

void Particulars::apply_written(uint32_t slot, std::span<const Fact> applied_before) {
    for (const Fact& fact : life_.content.cast[life_.people[slot].cast].facts) {
        if (std::find(applied_before.begin(), applied_before.end(), fact) == applied_before.end()) {
            apply_if_there(slot, fact);
        }
    }
}

void Particulars::retract_unwritten(uint32_t slot, std::span<const Fact> applied_before) {
    const Vector<Fact>& written = life_.content.cast[life_.people[slot].cast].facts;
    for (const Fact& fact : applied_before) {
        if (std::find(written.begin(), written.end(), fact) != written.end()) {
            continue;
        }
        if (const std::optional<Fact> retraction = retraction_of(life_.content.rules, fact)) {
            apply_if_there(slot, *retraction);
        }
    }
}

void Particulars::apply_if_there(uint32_t slot, const Fact& fact) {
    if (const uint32_t other = fact.needs_other() ? life_.people.find(fact.about) : no_index;
        !fact.needs_other() || other != no_index) {
        apply(slot, fact, other);
    }
}

void Particulars::greet_awaited(uint32_t newcomer) {
    const String& key = life_.people[newcomer].key;
    const auto& awaited = life_.content.awaited;
    for (auto entry = std::lower_bound(awaited.begin(), awaited.end(), std::pair(key, 0U));
         entry != awaited.end() && entry->first == key; ++entry) {
        const CastMember& written = life_.content.cast[entry->second];
        for (const Fact& fact : written.facts) {
            if (const uint32_t holder = life_.people.find(written.key);
                fact.topic == Topic::opinion && fact.about == key && holder != no_index) {
                apply(holder, fact, newcomer);
            }
        }
    }
}

void Particulars::handle(const SetFact& command, Ticket ticket) {
    const Fact& fact = command.fact;
    const uint32_t slot = life_.people.need(command.who);
    const uint32_t other = fact.needs_other() ? life_.people.need(command.other) : no_index;
    require(other != slot, "nobody can have a tie with, or an opinion of, themselves");
    apply(slot, fact, other);
    if (other != no_index) {
        life_.opinions.review(slot);
    }
    routine_.mind_keys();
    if (life_.people[slot].stage == Stage::walking && life_.people[slot].is_held()) {
        life_.journeys.replan(slot); // The fact may have been their key to a door.
    }
    life_.emit(slot, {.kind = EventKind::changed,
                      .text = topic_names[static_cast<size_t>(fact.topic)],
                      .ticket = ticket,
                      .other = other != no_index ? life_.people.id_of(other) : PersonId{},
                      .subject = fact.topic == Topic::home ? fact.about : fact.key,
                      .value = fact.topic == Topic::opinion ? life_.opinions.of(slot, other)
                                                            : fact.value});
}

void Particulars::handle(const AddStanding& command, Ticket ticket) {
    const uint32_t faction = index_of(command.faction, keys_of(rules_.factions), "faction");
    const uint32_t reason =
        check_fact(life_.content.rules, {Topic::opinion, command.reason, {}, command.amount});
    const uint32_t about = life_.people.need(command.about);
    if (command.amount == 0) {
        life_.opinions.drop_shared(faction, about, reason);
    } else {
        life_.opinions.add_shared(faction, about, {reason, command.amount});
    }
    life_.emit(about, {.kind = EventKind::changed,
                       .text = "standing",
                       .ticket = ticket,
                       .subject = command.faction,
                       .value = command.amount});
}

void Particulars::apply(uint32_t slot, const Fact& fact, uint32_t other) {
    const uint32_t row = check_fact(life_.content.rules, fact);
    Person& person = life_.people[slot];
    Lexicon& lexicon = life_.people.lexicon();
    const auto days_in = [&](float years) {
        return static_cast<uint32_t>(
            std::min(1e9F, years * static_cast<float>(life_.content.calendar.days_per_year)));
    };
    switch (fact.topic) {
    case Topic::name:
        require(lexicon.word_for(fact.key) != Word::none, "too many different names: the limit is ",
                max_words);
        life_.people.rename(slot, {lexicon.word_for(fact.key), lexicon.word_for(fact.about)});
        break;
    case Topic::age:
        static_cast<void>(set_age(life_.content, person.character,
                                  days_in(fact.value))); // Their speed is the game's to set.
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
        remember(rules_, person.character,
                 Memory::of(row, life_.today() - days_in(fact.value), lexicon.word_for(fact.about),
                            true),
                 life_.today());
        break;
    default:
        set_nature(person.character, fact, row);
    }
}

void Particulars::set_nature(Character& character, const Fact& fact, uint32_t row) const {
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

void Particulars::set_livelihood(uint32_t slot, const Fact& fact, uint32_t job) {
    Person& person = life_.people[slot];
    uint32_t place = fact.about.empty() ? no_index : life_.places.find(fact.about);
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

void Particulars::set_regard(uint32_t slot, const Fact& fact, uint32_t reason, uint32_t other) {
    if (fact.topic == Topic::tie) {
        life_.opinions.set_tie(slot, other, reason, fact.value > 0);
    } else if (fact.value == 0) {
        life_.opinions.drop(slot, other, reason);
    } else {
        life_.opinions.add(slot, other, {reason, fact.value});
    }
}

} // namespace thorp
