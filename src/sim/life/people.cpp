#include "sim/life/people.hpp"

#include "base/hash.hpp"

#include <functional>

namespace thorp {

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
    by_key_.insert(hash_text(person.key), slot);
    records_[slot] = std::move(person);
    return slot;
}

void People::remove(uint32_t slot) {
    wake_at(slot, never);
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

void People::note_moved(uint32_t slot) {
    whereabouts_.update(slot);
    moved_.push_back(slot);
}

void People::describe_state(Archive& archive, const PersonLimits& limits) {
    archive.records("people", records_, max_people, limits);
}

void People::reset_caches(Time life_now) {
    free_slots_.clear();
    by_key_.clear();
    alarms_ = {};
    whereabouts_.forget();
    for (uint32_t slot = 0; slot < slot_count(); ++slot) {
        const Person& person = records_[slot];
        if (!person.alive) {
            free_slots_.push_back(slot); // In rising order, which is a heap.
            continue;
        }
        const bool can_wake = person.wake_at == never ||
                              (person.wake_at >= life_now && person.wake_at % life_step == 0);
        require(can_wake && person.generation != 0 && find(person.key) == no_index, "person '",
                person.key, "' is out of place");
        by_key_.insert(hash_text(person.key), slot);
        alarms_.set(slot, person.wake_at);
    }
}

} // namespace thorp
