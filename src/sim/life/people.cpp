#include "sim/life/people.hpp"

#include "base/hash.hpp"

#include <functional>

namespace thorp {

namespace {

constexpr size_t deaths_remembered = 4096;

/// People are most of a town's memory, so their table grows by this share and not by doubling.
constexpr uint32_t people_per_added_slot = 16;
constexpr uint32_t people_per_spare_slot = 256;
constexpr uint32_t fewest_spare_slots = 16;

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

uint32_t People::add(Person person) {
    require(find(person.key) == no_index, "there is already a person '", person.key, "'");
    require(alive_count() < max_people, "too many people: the limit is ", max_people);
    uint32_t slot = slot_count();
    if (free_slots_.empty()) {
        if (records_.size() == records_.capacity()) {
            reserve(slot + slot / people_per_added_slot);
        }
        records_.emplace_back();
    } else {
        slot = free_slots_.take_lowest();
    }
    person.generation = std::max(1U, records_[slot].generation + 1);
    person.alive = true;
    std::erase_if(dead_, [&](const Departed& dead) { return dead.key == person.key; });
    by_key_.insert(hash_text(person.key), slot);
    records_[slot] = std::move(person);
    tags_.resize(slot_count());
    tags_[slot] = thorp::tag_of(id_of(slot));
    return slot;
}

void People::remove(uint32_t slot) {
    wake_at(slot, never);
    remind_at(slot, never);
    records_[slot].alive = false;
    tags_[slot] = PersonTag::nobody;
    by_key_.erase(hash_text(records_[slot].key), slot);
    free_slots_.add(slot);
    note_moved(slot);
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

void People::note_death(uint32_t slot, Vector<PersonTag> kin) {
    if (dead_.size() == deaths_remembered) {
        dead_.erase(dead_.begin());
    }
    dead_.push_back({id_of(slot), records_[slot].key, lasting_name_of(slot), std::move(kin)});
}

const Departed* People::find_departed(const PersonRef& who) const {
    const auto found = std::find_if(dead_.begin(), dead_.end(), [&](const Departed& dead) {
        return who.id.generation != 0 ? dead.id == who.id : dead.key == who.key;
    });
    return found != dead_.end() ? &*found : nullptr;
}

std::string_view People::why_missing(const PersonRef& who) const {
    return find_departed(who) != nullptr ? "dead" : "no_such_person";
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
    archive.list("dead", dead_, deaths_remembered, [&](Departed& dead) {
        archive.begin_record({});
        archive.record("id", dead.id);
        archive.key("key", dead.key);
        archive.record("name", dead.name, limits.words);
        archive.list("kin", dead.kin, max_feelings,
                     [&](PersonTag& tag) { describe(archive, {}, tag); });
        archive.end_record();
    });
}

void People::reset_caches(Time life_now) {
    free_slots_.clear();
    by_key_.clear();
    lexicon_.reset_caches();
    tags_.assign(slot_count(), PersonTag::nobody);
    alarms_ = {};
    reminders_ = {};
    whereabouts_.forget();
    for (uint32_t slot = 0; slot < slot_count(); ++slot) {
        const Person& person = records_[slot];
        if (!person.alive) {
            free_slots_.add(slot);
            continue;
        }
        const auto can_ring = [&](Time time) {
            return time == never || (time >= life_now && time % life_step == 0);
        };
        require(can_ring(person.wake_at) && can_ring(person.remind_at) && person.generation != 0 &&
                    find(person.key) == no_index,
                "person '", person.key, "' is out of place");
        by_key_.insert(hash_text(person.key), slot);
        tags_[slot] = thorp::tag_of(id_of(slot));
        alarms_.set(slot, person.wake_at);
        if (person.remind_at != never) {
            reminders_.set(slot, person.remind_at);
        }
    }
}

} // namespace thorp
