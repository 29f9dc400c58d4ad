#include "sim/life/people.hpp"

#include "base/hash.hpp"

#include <functional>

namespace thorp {

namespace {

/// People are most of a town's memory, so their table grows by this share and not by doubling.
constexpr uint32_t people_per_added_slot = 16;
constexpr uint32_t people_per_spare_slot = 256;
constexpr uint32_t fewest_spare_slots = 16;

/// What someone still has when they come back. The rest is as the game adds them.
void recall_stay(Person& person, Person& before) {
    person.tag = before.tag;
    person.is_noted = true;
    person.character.name = before.character.name;
    person.character.descent = before.character.descent;
    person.character.feelings = std::move(before.character.feelings);
    person.character.knowledge = std::move(before.character.knowledge);
    person.character.history = std::move(before.character.history);
}

} // namespace

uint32_t People::find(PersonId id) const {
    const bool found = id.slot < records_.size() && records_[id.slot].alive && id_of(id.slot) == id;
    return found ? id.slot : no_index;
}

uint32_t People::find(std::string_view key) const {
    return by_key_.find(hash_text(key), [&](uint32_t slot) { return records_[slot].key == key; });
}

void People::reserve(uint32_t count) {
    records_.reserve(count + count / people_per_spare_slot + fewest_spare_slots);
    tags_.reserve(records_.capacity());
}

uint32_t People::take_slot() {
    if (!free_slots_.empty()) {
        return free_slots_.take_lowest();
    }
    require(slot_count() < max_people, "too many people: the limit is ", max_people);
    if (records_.size() == records_.capacity()) {
        reserve(slot_count() + slot_count() / people_per_added_slot);
    }
    records_.emplace_back();
    tags_.push_back(PersonTag::nobody);
    return slot_count() - 1;
}

void People::free_slot(uint32_t slot) {
    if (records_[slot].generation < generations_per_slot) {
        free_slots_.add(slot);
    }
}

uint32_t People::add(Person person) {
    require(find(person.key) == no_index, "there is already a person '", person.key, "'");
    const uint32_t kept_slot = find_away(person.key);
    const uint32_t slot = kept_slot != no_index ? kept_slot : take_slot();
    person.generation = std::max(1U, records_[slot].generation + 1);
    person.tag = first_tag_for({slot, person.generation});
    person.alive = true;
    if (kept_slot != no_index) {
        stop_expecting(slot);
        recall_stay(person, records_[slot]);
    }
    roll_.release_key(person.key);
    by_key_.insert(hash_text(person.key), slot);
    namesakes_.add(person.character.name);
    tags_[slot] = person.tag;
    records_[slot] = std::move(person);
    ++alive_count_;
    return slot;
}

void People::remove(uint32_t slot, bool may_come_back) {
    Person& person = records_[slot];
    wake_at(slot, never);
    remind_at(slot, never);
    person.alive = false;
    person.is_away = may_come_back;
    tags_[slot] = PersonTag::nobody;
    by_key_.erase(hash_text(person.key), slot);
    namesakes_.remove(person.character.name);
    --alive_count_;
    note_moved(slot);
    if (!may_come_back) {
        free_slot(slot);
        return;
    }
    if (away_.size() == max_away) {
        const uint32_t forgotten = away_.front();
        stop_expecting(forgotten);
        free_slot(forgotten);
    }
    away_.push_back(slot);
    away_by_key_.insert(hash_text(person.key), slot);
}

void People::stop_expecting(uint32_t slot) {
    records_[slot].is_away = false;
    away_by_key_.erase(hash_text(records_[slot].key), slot);
    std::erase(away_, slot);
}

uint32_t People::find_away(std::string_view key) const {
    return away_by_key_.find(hash_text(key),
                             [&](uint32_t slot) { return records_[slot].key == key; });
}

uint32_t People::find_away(PersonTag tag) const {
    const uint32_t slot = static_cast<uint32_t>(tag) % max_people;
    return slot < records_.size() && records_[slot].is_away && records_[slot].tag == tag ? slot
                                                                                         : no_index;
}

Descent People::descent_of(PersonTag tag) const {
    if (const uint32_t slot = std::min(find(tag), find_away(tag)); slot != no_index) {
        return records_[slot].character.descent;
    }
    const Departed* departed = roll_.find(tag);
    return departed != nullptr ? departed->descent : Descent{};
}

void People::rename(uint32_t slot, Name name) {
    namesakes_.remove(std::exchange(records_[slot].character.name, name));
    namesakes_.add(name);
}

void People::take_due(Time now, Vector<uint32_t>& due) {
    due.clear();
    alarms_.take_due(now, due);
    std::sort(due.begin(), due.end());
    alarms_rung_ += due.size();
    visit_with_hints(
        due.size(), [&](size_t index) { records_[due[index]].wake_at = never; },
        [&](size_t index) { prefetch(&records_[due[index]].wake_at); });
}

void People::take_reminded(Time now, Vector<uint32_t>& due) {
    due.clear();
    reminders_.take_due(now, due);
    std::sort(due.begin(), due.end());
    alarms_rung_ += due.size();
    for (const uint32_t slot : due) {
        records_[slot].remind_at = never;
    }
}

String People::spell(Name name) const {
    return concat(lexicon_[name.given], name.family != Word::none ? " " : "",
                  lexicon_[name.family]);
}

String People::name_of(uint32_t slot) const {
    const Name name = records_[slot].character.name;
    return name.given != Word::none ? spell(name) : records_[slot].key;
}

Name People::lasting_name_of(uint32_t slot) {
    const Name name = records_[slot].character.name;
    return name.given != Word::none ? name : Name{lexicon_.word_for(records_[slot].key)};
}

Event People::event_about(uint32_t slot, Event event) const {
    event.who = id_of(slot);
    event.key = records_[slot].key;
    event.person_number = number_of(records_[slot].labels());
    event.other_key =
        event.other.generation != 0 ? std::string_view(records_[event.other.slot].key) : "";
    return event;
}

void People::note_departure(uint32_t slot, bool is_dead, int64_t today, Vector<PersonTag> kin) {
    const Person& person = records_[slot];
    roll_.add({.id = id_of(slot),
               .tag = person.tag,
               .key = person.key,
               .name = lasting_name_of(slot),
               .sex = person.character.sex,
               .is_dead = is_dead,
               .age_days = person.character.age_days,
               .left_day = static_cast<uint32_t>(today),
               .descent = person.character.descent,
               .kin = std::move(kin)});
}

std::string_view People::why_missing(const PersonRef& who) const {
    return roll_.find_dead(who) != nullptr ? "dead" : "no_such_person";
}

uint32_t People::need(const PersonRef& who) const {
    const uint32_t slot = find(who);
    if (slot == no_index) {
        const String name = who.key.empty() ? String("that person") : concat("'", who.key, "'");
        refuse(name, why_missing(who) == "dead" ? " is dead" : " is not in the town");
    }
    return slot;
}

void People::note_moved(uint32_t slot) {
    whereabouts_.update(slot);
    moved_.push_back(slot);
}

void People::describe_state(Archive& archive, PersonLimits limits) {
    lexicon_.describe_state(archive);
    limits.words = lexicon_.count();
    if (!archive.leaves_gap()) {
        archive.records("people", records_, max_people, limits);
    }
    roll_.describe_state(archive, limits.words);
    if (archive.has_format(2)) {
        archive.list("away", away_, max_away,
                     [&](uint32_t& slot) { archive.index({}, slot, slot_count()); });
    }
}

void People::list_the_away() {
    away_by_key_.clear();
    for (const uint32_t slot : away_) {
        const Person& person = records_[slot];
        require(!person.alive && find_away(person.tag) == slot &&
                    find_away(person.key) == no_index && find(person.key) == no_index,
                "someone who is away is out of place");
        away_by_key_.insert(hash_text(person.key), slot);
    }
    require(std::count_if(records_.begin(), records_.end(),
                          [](const Person& person) { return person.is_away; }) == std::ssize(away_),
            "someone who is away is not listed");
}

void People::reset_caches(Time life_now) {
    free_slots_.clear();
    by_key_.clear();
    lexicon_.reset_caches();
    roll_.reset_caches();
    namesakes_ = {};
    alive_count_ = 0;
    tags_.assign(slot_count(), PersonTag::nobody);
    alarms_ = {};
    reminders_ = {};
    whereabouts_.forget();
    for (uint32_t slot = 0; slot < slot_count(); ++slot) {
        const Person& person = records_[slot];
        if (!person.alive) {
            if (!person.is_away) {
                free_slot(slot);
            }
            continue;
        }
        const auto can_ring = [&](Time time) {
            return time == never || (time >= life_now && time % life_step == 0);
        };
        require(can_ring(person.wake_at) && can_ring(person.remind_at) && person.generation != 0 &&
                    static_cast<uint32_t>(person.tag) % max_people == slot &&
                    person.tag != PersonTag::nobody && find(person.key) == no_index,
                "person '", person.key, "' is out of place");
        by_key_.insert(hash_text(person.key), slot);
        tags_[slot] = person.tag;
        namesakes_.add(person.character.name);
        ++alive_count_;
        alarms_.set(slot, person.wake_at);
        if (person.remind_at != never) {
            reminders_.set(slot, person.remind_at);
        }
    }
    list_the_away();
}

} // namespace thorp
