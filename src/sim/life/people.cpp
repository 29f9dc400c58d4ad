#include "sim/life/people.hpp"

#include "base/hash.hpp"

#include <functional>

namespace thorp {

namespace {

constexpr size_t deaths_remembered = 4096;

} // namespace

uint32_t People::find(PersonId id) const {
    const bool found = id.slot < records_.size() && records_[id.slot].alive && id_of(id.slot) == id;
    return found ? id.slot : no_index;
}

uint32_t People::find(std::string_view key) const {
    return by_key_.find(hash_text(key), [&](uint32_t slot) { return records_[slot].key == key; });
}

uint32_t People::add(Person person) {
    require(find(person.key) == no_index, "there is already a person '", person.key, "'");
    require(alive_count() < max_people, "too many people: the limit is ", max_people);
    uint32_t slot = slot_count();
    if (free_slots_.empty()) {
        records_.emplace_back();
    } else {
        std::pop_heap(free_slots_.begin(), free_slots_.end(), std::greater());
        slot = free_slots_.back();
        free_slots_.pop_back();
    }
    person.generation = std::max(1U, records_[slot].generation + 1);
    person.alive = true;
    std::erase_if(dead_, [&](const PersonRef& dead) { return dead.key == person.key; });
    by_key_.insert(hash_text(person.key), slot);
    records_[slot] = std::move(person);
    return slot;
}

void People::remove(uint32_t slot) {
    wake_at(slot, never);
    remind_at(slot, never);
    records_[slot].alive = false;
    by_key_.erase(hash_text(records_[slot].key), slot);
    free_slots_.push_back(slot);
    std::push_heap(free_slots_.begin(), free_slots_.end(), std::greater());
    note_moved(slot);
}

void People::take_due(Time now, Vector<uint32_t>& due) {
    due.clear();
    alarms_.take_due(now, due);
    std::sort(due.begin(), due.end());
    for (const uint32_t slot : due) {
        records_[slot].wake_at = never;
    }
}

void People::take_reminded(Time now, Vector<uint32_t>& due) {
    due.clear();
    reminders_.take_due(now, due);
    std::sort(due.begin(), due.end());
    for (const uint32_t slot : due) {
        records_[slot].remind_at = never;
    }
}

void People::note_death(uint32_t slot) {
    if (dead_.size() == deaths_remembered) {
        dead_.erase(dead_.begin());
    }
    dead_.push_back({id_of(slot), records_[slot].key});
}

std::string_view People::why_missing(const PersonRef& who) const {
    const auto is_them = [&](const PersonRef& dead) {
        return who.id.generation != 0 ? dead.id == who.id : dead.key == who.key;
    };
    return std::any_of(dead_.begin(), dead_.end(), is_them) ? "dead" : "no_such_person";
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

void People::describe_state(Archive& archive, const PersonLimits& limits) {
    archive.records("people", records_, max_people, limits);
    archive.list("dead", dead_, deaths_remembered, [&](PersonRef& dead) {
        archive.begin_record({});
        archive.record("id", dead.id);
        archive.key("key", dead.key);
        archive.end_record();
    });
}

void People::reset_caches(Time life_now) {
    free_slots_.clear();
    by_key_.clear();
    alarms_ = {};
    reminders_ = {};
    whereabouts_.forget();
    for (uint32_t slot = 0; slot < slot_count(); ++slot) {
        const Person& person = records_[slot];
        if (!person.alive) {
            free_slots_.push_back(slot); // In rising order, which is a heap.
            continue;
        }
        const auto can_ring = [&](Time time) {
            return time == never || (time >= life_now && time % life_step == 0);
        };
        require(can_ring(person.wake_at) && can_ring(person.remind_at) && person.generation != 0 &&
                    find(person.key) == no_index,
                "person '", person.key, "' is out of place");
        by_key_.insert(hash_text(person.key), slot);
        alarms_.set(slot, person.wake_at);
        if (person.remind_at != never) {
            reminders_.set(slot, person.remind_at);
        }
    }
}

} // namespace thorp
