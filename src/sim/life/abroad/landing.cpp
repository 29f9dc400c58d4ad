#include "sim/life/abroad/landing.hpp"

#include "sim/life/rules/nature.hpp"
#include "sim/life/society/forgetting.hpp"

namespace thorp {

namespace {

/// The key that an incident has in `town`.
std::string_view key_in(std::string_view town, std::string_view key) {
    const String ending = concat("@", town);
    return key.ends_with(ending) ? key.substr(0, key.size() - ending.size()) : key;
}

} // namespace

template <class Rule>
uint32_t Landing::fit(const Vector<Rule>& rules, const String& key, std::string_view what) {
    const uint32_t row = row_of(rules, key);
    if (const String line = concat(what, " '", key, "'");
        row == no_index && !key.empty() && std::ranges::find(dropped_, line) == dropped_.end()) {
        dropped_.push_back(line);
    }
    return row;
}

template <class Set, class Rule>
Set Landing::fit_set(const Vector<Rule>& rules, const Vector<String>& keys, std::string_view what) {
    Set set = 0;
    for (const String& key : keys) {
        const uint32_t row = fit(rules, key, what);
        set |= row != no_index ? Set{1} << row : 0;
    }
    return set;
}

Vector<uint32_t> Landing::land(const Passage& passage, const Quay& quay, Ticket ticket) {
    Vector<uint32_t> slots;
    Vector<Vector<String>> dropped;
    for (const Passage::Traveller& traveller : passage.travellers) {
        dropped_.clear();
        Person person =
            make_person(passage, traveller, strangers_.expect(passage.identities[traveller.who]));
        person.position = quay.position;
        person.present_at = quay.place;
        slots.push_back(control_.add(std::move(person)));
        dropped.push_back(dropped_);
    }
    const Rows rows = hear(passage, quay);
    for (size_t index = 0; index < slots.size(); ++index) {
        const Passage::Traveller& traveller = passage.travellers[index];
        const uint32_t slot = slots[index];
        dropped_ = dropped[index];
        strangers_.keep_systems(people_.tag_of(slot), traveller.systems);
        give_feelings(slot, traveller, rows);
        give_past(slot, traveller, rows);
        give_belongings(slot, traveller);
        take_up_old_life(slot);
        String report;
        for (const String& line : dropped_) {
            report = concat(report, report.empty() ? "" : ", ", line);
        }
        announcer_.emit(slot, {.kind = EventKind::admitted,
                               .text = report,
                               .ticket = ticket,
                               .subject = passage.from,
                               .value = passage.is_turned_back ? 1.0F : 0.0F});
    }
    return slots;
}

Person Landing::make_person(const Passage& passage, const Passage::Traveller& traveller,
                            const String& key) {
    const Passage::Identity& identity = passage.identities[traveller.who];
    const bool is_native = identity.town == strangers_.town();
    Person person = population_.make_person(circumstances_.seed, key);
    Character& character = person.character;
    character.sex = identity.sex;
    character.money = traveller.money;
    character.contentment = traveller.contentment;
    character.hunger = traveller.hunger;
    give_nature(character, traveller);
    const uint64_t age_days =
        uint64_t{traveller.age_days} * content_.calendar.days_per_year / passage.days_per_year;
    static_cast<void>(set_age(content_, character,
                              static_cast<uint32_t>(std::min<uint64_t>(INT32_MAX, age_days))));
    // They come back under their old name, which may have changed since.
    people_[people_.find_away(key)].character.name = {
        people_.lexicon().word_for(identity.given_name),
        people_.lexicon().word_for(identity.family_name)};

    const uint32_t culture = fit(content_.rules.cultures, traveller.culture, "culture");
    person.culture = culture != no_index ? culture : person.culture;
    person.cast = is_native ? row_of(content_.cast, key) : no_index;
    person.speed_mps = traveller.speed_mps;
    person.clock_offset_hours = traveller.clock_offset_hours;
    person.systems = traveller.systems;
    if (!is_native) { // What was written for them lies in another town.
        person.systems.set(System::housing, passage.stay_days == 0);
        person.systems.set(System::job_changes, passage.stay_days == 0);
    }
    for (const Passage::Measure& need : traveller.needs) {
        if (const uint32_t row = fit(content_.rules.needs, need.key, "need"); row != no_index) {
            person.situation.needs[row] = need.value;
        }
    }
    if (traveller.days_to_birth >= 0) {
        person.gives_birth_on = static_cast<uint32_t>(clock_.today() + traveller.days_to_birth);
    }
    if (traveller.labels != nullptr || traveller.radius_m > 0 || traveller.is_protected) {
        Duties& duties = person.duties.edit();
        duties.labels = traveller.labels;
        duties.radius_m = traveller.radius_m;
        duties.is_protected = traveller.is_protected;
    }
    return person;
}

void Landing::give_nature(Character& character, const Passage::Traveller& traveller) {
    character.faction = static_cast<uint8_t>(fit(rules_.factions, traveller.faction, "faction"));
    character.traits = fit_set<uint32_t>(rules_.traits, traveller.traits, "trait");
    character.interests = fit_set<uint32_t>(rules_.interests, traveller.interests, "interest");
    character.likes = fit_set<ActivitySet>(content_.rules.activities, traveller.likes, "activity");
    character.dislikes =
        fit_set<ActivitySet>(content_.rules.activities, traveller.dislikes, "activity");
    for (const Passage::Measure& ability : traveller.abilities) {
        if (const uint32_t row = fit(rules_.abilities, ability.key, "ability"); row != no_index) {
            character.abilities[row] =
                static_cast<uint8_t>(nearest_whole(ability.value * Character::ability_steps));
        }
    }
    character.skills.fill(no_row);
    character.practice_hours = {};
    for (const Passage::Measure& skill : traveller.skills) {
        if (const uint32_t row = fit(rules_.skills, skill.key, "skill"); row != no_index) {
            set_practice(character, row, skill.value);
        }
    }
}

Landing::Rows Landing::hear(const Passage& passage, const Quay& quay) {
    Rows rows;
    for (const Passage::Identity& identity : passage.identities) {
        rows.people.push_back(strangers_.hear_of(identity));
    }
    for (const Passage::News& news : passage.news) {
        add_news(passage, news, rows, quay);
    }
    // Only now, since one may have made way for the next.
    for (const Passage::News& news : passage.news) {
        rows.incidents.push_back(find_news(news, rows));
        rows.kinds.push_back(news.kind);
    }
    return rows;
}

/// Everyday news is the same news if it is the same deed between the same two.
IncidentId Landing::find_news(const Passage::News& news, const Rows& rows) const {
    if (!news.key.empty()) {
        const Incident* incident = incidents_.find(key_in(strangers_.town(), news.key));
        return incident != nullptr ? incident->id : IncidentId::none;
    }
    const uint32_t kind = row_of(content_.rules.incident_kinds, news.kind);
    const Incident* latest = nullptr;
    for (const Incident& incident : incidents_.of_the_town()) {
        if (incident.kind == kind && incident.culprit.tag == rows.person(news.culprit) &&
            incident.victim.tag == rows.person(news.victim) &&
            (latest == nullptr || incident.time > latest->time)) {
            latest = &incident;
        }
    }
    return latest != nullptr ? latest->id : IncidentId::none;
}

void Landing::add_news(const Passage& passage, const Passage::News& news, const Rows& rows,
                       const Quay& quay) {
    const uint32_t kind = row_of(content_.rules.incident_kinds, news.kind);
    const bool is_of_this_town = key_in(strangers_.town(), news.key) != news.key;
    if (kind == no_index || is_of_this_town || find_news(news, rows) != IncidentId::none) {
        return;
    }
    const auto party = [&](uint32_t row) -> Incident::Party {
        if (row == no_index) {
            return {};
        }
        const Passage::Identity& identity = passage.identities[row];
        Lexicon& lexicon = people_.lexicon();
        return {rows.person(row),
                {lexicon.word_for(identity.given_name.empty() ? identity.key : identity.given_name),
                 lexicon.word_for(identity.family_name)}};
    };
    Incident incident{.looks = news.looks,
                      .kind = kind,
                      .time =
                          std::max(time_range.low, clock_.calendar_now() -
                                                       content_.calendar.span_of(news.hours_ago)),
                      .position = quay.position,
                      .culprit = party(news.culprit),
                      .victim = party(news.victim),
                      .is_disguised = news.is_disguised,
                      .is_settled = news.is_settled,
                      .is_unprompted = !news.key.empty()};
    incident.key = news.key;
    make_room_for(incident, content_, incidents_, people_, opinions_);
    incidents_.add(std::move(incident));
}

void Landing::give_feelings(uint32_t slot, const Passage::Traveller& traveller, const Rows& rows) {
    const auto hour =
        static_cast<uint32_t>(content_.calendar.hours_passed_at(clock_.calendar_now()));
    people_[slot].character.descent = {
        {rows.person(traveller.descent[0]), rows.person(traveller.descent[1])},
        rows.person(traveller.descent[2])};
    people_.feelings(slot).clear();
    for (const Passage::Regard& regard : traveller.feelings) {
        const uint32_t reason = fit(rules_.reasons, regard.reason, "reason");
        const PersonTag about = rows.person(regard.about);
        if (reason != no_index && about != PersonTag::nobody && about != people_.tag_of(slot)) {
            people_.feelings(slot).push_back(
                {about, (hour - regard.hours_ago) & Feeling::hour_mask,
                 regard.is_everyday ? 1U : 0U, static_cast<uint8_t>(reason), regard.steps,
                 regard.incident != no_index ? rows.incidents[regard.incident] : IncidentId::none});
        }
    }
}

/// Someone who has been here before still knows what they knew of this town, and where it happened.
void Landing::give_past(uint32_t slot, const Passage::Traveller& traveller, const Rows& rows) {
    people_.memories(slot).clear();
    for (const Passage::Recollection& memory : traveller.memories) {
        if (const uint32_t kind = fit(rules_.memories, memory.kind, "memory"); kind != no_index) {
            people_.memories(slot).push_back(Memory::of(kind, clock_.today() - memory.days_ago,
                                                        people_.lexicon().word_for(memory.subject),
                                                        memory.is_kept));
        }
    }
    people_.update_moods(slot);
    for (const Passage::Account& account : traveller.beliefs) {
        Belief belief = account.belief;
        belief.incident = rows.incidents[account.incident];
        belief.from = rows.person(account.from);
        belief.culprit = rows.person(account.culprit);
        belief.origin = rows.person(account.origin);
        const Belief* before = people_.find_belief(slot, belief.incident);
        belief.has_place = before != nullptr && before->has_place;
        people_.knowledge(slot).erase_if(
            [&](const Belief& known) { return known.incident == belief.incident; });
        if (belief.incident == IncidentId::none) {
            fit(content_.rules.incident_kinds, rows.kinds[account.incident], "kind of incident");
        } else if (people_.knowledge(slot).size() < max_known) {
            people_.knowledge(slot).push_back(belief);
        }
    }
}

void Landing::give_belongings(uint32_t slot, const Passage::Traveller& traveller) {
    for (const Passage::Goods& goods : traveller.goods) {
        if (const uint32_t good = fit(content_.rules.goods, goods.good, "good"); good != no_index) {
            stores_.move({}, Stores::of_person(slot), good, goods.amount);
        }
    }
    for (const Passage::Measure& status : traveller.statuses) {
        const uint32_t kind = fit(content_.rules.statuses, status.key, "status");
        if (kind != no_index && !content_.rules.statuses[kind].is_of_places) {
            statuses_.give(slot, kind, status.value);
        }
    }
}

/// Someone who has lived here moves back in, and has their old work if nobody has taken it.
void Landing::take_up_old_life(uint32_t slot) {
    Person& person = people_[slot];
    if (const Departed* before = people_.roll().find(person.tag)) {
        const Lexicon& lexicon = people_.lexicon();
        person.character.arrival_age_days =
            std::min(before->arrival_age_days, person.character.age_days);
        const uint32_t home = population_.if_standing(places_.find(lexicon[before->home]));
        if (home != no_index && places_.beds(home) > 0) {
            population_.set_home(person, home);
        }
        const uint32_t job = row_of(content_.rules.jobs, lexicon[before->job]);
        const uint32_t workplace = job != no_index && population_.can_take(person, job)
                                       ? population_.usual_workplace(person, job)
                                       : no_index;
        if (workplace != no_index &&
            (person.cast != no_index || population_.room_for(workplace, job) > 0)) {
            population_.set_job(person, job, workplace);
        }
    }
    population_.update_minding(person);
    if (person.character.faction == no_row && person.systems.has(System::housing)) {
        population_.enrol(person);
    }
    people_.refresh(slot);
}

} // namespace thorp
