#include "sim/life/abroad/boarding.hpp"

namespace thorp {

namespace {

/// For the two towns' names and the serial number, and for each traveller's share of a purse.
constexpr size_t room_for_address_bytes = 4 * max_key_bytes;
constexpr size_t room_for_purse_bytes = 16;

template <class Set, class Rule> Vector<String> keys_in(Set set, const Vector<Rule>& rules) {
    Vector<String> keys;
    for_members(set, [&](uint32_t row) { keys.push_back(rules[row].key); });
    return keys;
}

bool leaves_room(const Passage& passage) {
    return text_of(passage).size() + room_for_address_bytes +
               room_for_purse_bytes * passage.travellers.size() <=
           max_passage_bytes;
}

} // namespace

Vector<Passage> Boarding::pack(std::span<const uint32_t> slots) const {
    Vector<Passage> passages;
    while (!slots.empty()) {
        size_t count = slots.size();
        size_t longest_list = max_feelings;
        Passage passage = pack_together(slots, longest_list);
        while (!leaves_room(passage)) {
            require(longest_list > 0, "'", people_[slots[0]].key, "' has too much to travel with");
            if (count > 1) {
                count /= 2;
            } else {
                longest_list = longest_list * 3 / 4;
            }
            passage = pack_together(slots.first(count), longest_list);
        }
        passages.push_back(std::move(passage));
        slots = slots.subspan(count);
    }
    return passages;
}

Passage Boarding::pack_together(std::span<const uint32_t> slots, size_t longest_list) const {
    Draft draft;
    draft.longest_list = longest_list;
    draft.passage.from = draft.passage.to = strangers_.town();
    draft.passage.days_per_year = content_.calendar.days_per_year;
    for (const uint32_t slot : slots) {
        const Person& person = people_[slot];
        const Descent& descent = person.character.descent;
        Passage::Traveller traveller;
        traveller.who = row_for(draft, person.tag);
        traveller.descent = {row_for(draft, descent.parents[0]), row_for(draft, descent.parents[1]),
                             row_for(draft, descent.brood)};
        pack_nature(person, traveller);
        pack_condition(slot, traveller);
        pack_feelings(draft, slot, traveller);
        pack_past(draft, slot, traveller);
        draft.passage.travellers.push_back(std::move(traveller));
    }
    return std::move(draft.passage);
}

uint32_t Boarding::row_for(Draft& draft, PersonTag tag) const {
    if (const auto known = std::ranges::find(draft.people, tag); known != draft.people.end()) {
        return static_cast<uint32_t>(known - draft.people.begin());
    }
    Passage::Identity identity = strangers_.identity_of(tag);
    if (identity.key.empty()) {
        return no_index;
    }
    draft.people.push_back(tag);
    draft.passage.identities.push_back(std::move(identity));
    return count_of(draft.people) - 1;
}

uint32_t Boarding::row_for(Draft& draft, IncidentId id) const {
    if (const auto known = std::ranges::find(draft.incidents, id); known != draft.incidents.end()) {
        return static_cast<uint32_t>(known - draft.incidents.begin());
    }
    const Incident* incident = id != IncidentId::none ? incidents_.find(id) : nullptr;
    if (incident == nullptr) {
        return no_index;
    }
    String key(incident->key.view());
    if (!key.empty() && key.find('@') == String::npos) {
        key = concat(key, "@", strangers_.town());
    }
    const float hours_ago = content_.calendar.hours_in(clock_.calendar_now() - incident->time);
    draft.incidents.push_back(id);
    draft.passage.news.push_back({.kind = incidents_.rule_of(*incident).key,
                                  .key = is_key(key) ? key : String(),
                                  .culprit = row_for(draft, incident->culprit.tag),
                                  .victim = row_for(draft, incident->victim.tag),
                                  .hours_ago = std::clamp(hours_ago, 0.0F, oldest_news_hours),
                                  .looks = incident->looks,
                                  .is_disguised = incident->is_disguised,
                                  .is_settled = incident->is_settled});
    return count_of(draft.incidents) - 1;
}

void Boarding::pack_nature(const Person& person, Passage::Traveller& traveller) const {
    const Character& character = person.character;
    traveller.age_days = std::min<uint32_t>(character.age_days, INT32_MAX);
    traveller.speed_mps = std::clamp(person.speed_mps / person.status_pace, speed_range_mps.low,
                                     speed_range_mps.high);
    traveller.clock_offset_hours =
        std::clamp(person.clock_offset_hours, -hours_per_day, hours_per_day);
    traveller.radius_m = person.duties->radius_m;
    traveller.is_protected = person.duties->is_protected;
    traveller.systems = strangers_.own_systems_of(person);
    traveller.labels = person.labels();
    traveller.culture = content_.rules.cultures[person.culture].key;
    traveller.faction = character.faction != no_row ? rules_.factions[character.faction].key : "";
    traveller.traits = keys_in(character.traits, rules_.traits);
    traveller.interests = keys_in(character.interests, rules_.interests);
    traveller.likes = keys_in(character.likes, content_.rules.activities);
    traveller.dislikes = keys_in(character.dislikes, content_.rules.activities);
    for (uint32_t row = 0; row < rules_.abilities.size(); ++row) {
        traveller.abilities.push_back({rules_.abilities[row].key, character.ability(row)});
    }
    for (size_t index = 0; index < skills_per_person; ++index) {
        if (const uint8_t skill = character.skills[index]; skill != no_row) {
            traveller.skills.push_back({rules_.skills[skill].key, character.practice_hours[index]});
        }
    }
}

void Boarding::pack_condition(uint32_t slot, Passage::Traveller& traveller) const {
    const Person& person = people_[slot];
    const Rules& rules = content_.rules;
    traveller.contentment = person.character.contentment;
    traveller.hunger = person.character.hunger;
    if (person.gives_birth_on != no_index) {
        traveller.days_to_birth = static_cast<int32_t>(
            std::clamp<int64_t>(person.gives_birth_on - clock_.today(), 0, INT16_MAX));
    }
    for (size_t need = 0; need < rules.needs.size(); ++need) {
        traveller.needs.push_back({rules.needs[need].key, saturate(person.situation.needs[need])});
    }
    for (const Status& status : people_.statuses(slot)) {
        const Time left = std::max(life_step, status.until - clock_.calendar_now());
        traveller.statuses.push_back(
            {rules.statuses[status.kind].key,
             status.until != never ? content_.calendar.hours_in(left) / hours_per_day : 0});
    }
    for (const Holding& holding : people_.goods(slot)) {
        traveller.goods.push_back({rules.goods[holding.good].key, holding.amount});
    }
}

void Boarding::pack_feelings(Draft& draft, uint32_t slot, Passage::Traveller& traveller) const {
    const auto hour =
        static_cast<uint32_t>(content_.calendar.hours_passed_at(clock_.calendar_now()));
    for (const bool are_ties : {true, false}) {
        for (const Feeling& feeling : people_.feelings(slot)) {
            const ReasonRule& reason = rules_.reasons[feeling.reason];
            if (reason.is_tie != are_ties || traveller.feelings.size() >= draft.longest_list) {
                continue;
            }
            if (const uint32_t about = row_for(draft, feeling.about); about != no_index) {
                traveller.feelings.push_back(
                    {about, reason.key, (hour - feeling.hour) & Feeling::hour_mask, feeling.steps,
                     feeling.is_everyday != 0, row_for(draft, feeling.incident)});
            }
        }
    }
}

void Boarding::pack_past(Draft& draft, uint32_t slot, Passage::Traveller& traveller) const {
    for (const Memory& memory : people_.memories(slot)) {
        if (traveller.memories.size() < draft.longest_list) {
            traveller.memories.push_back(
                {rules_.memories[memory.kind()].key, String(people_.lexicon()[memory.subject]),
                 static_cast<int32_t>(
                     std::clamp<int64_t>(clock_.today() - memory.day(), 0, INT32_MAX)),
                 memory.is_kept()});
        }
    }
    for (Belief belief : people_.knowledge(slot)) {
        const uint32_t incident = traveller.beliefs.size() < draft.longest_list
                                      ? row_for(draft, belief.incident)
                                      : no_index;
        if (incident != no_index) {
            belief.incident = IncidentId::none;
            Passage::Account account{
                .incident = incident,
                .from = row_for(draft, std::exchange(belief.from, PersonTag::nobody)),
                .culprit = row_for(draft, std::exchange(belief.culprit, PersonTag::nobody)),
                .origin = row_for(draft, std::exchange(belief.origin, PersonTag::nobody)),
                .belief = belief};
            traveller.beliefs.push_back(account);
        }
    }
}

} // namespace thorp
