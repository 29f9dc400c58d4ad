#include "sim/life/store/person_tables.hpp"

namespace thorp {

void PersonTables::grow_to(uint32_t slots) {
    records.grow_to(slots);
    feelings.grow_to(slots);
    knowledge.grow_to(slots);
    memories.grow_to(slots);
    statuses.grow_to(slots);
    goods.grow_to(slots);
}

void PersonTables::copy_from(const PersonTables& other, Jobs& jobs) {
    constexpr uint32_t people_per_job = 4096;
    if (size() > other.size()) {
        *this = PersonTables();
    }
    grow_to(other.size());
    jobs.for_ranges(size(), people_per_job, [&](uint32_t first, uint32_t end) {
        for (uint32_t slot = first; slot < end; ++slot) {
            records[slot] = other.records[slot];
        }
        feelings.copy_rows(other.feelings, first, people_per_job);
        knowledge.copy_rows(other.knowledge, first, people_per_job);
        memories.copy_rows(other.memories, first, people_per_job);
        statuses.copy_rows(other.statuses, first, people_per_job);
        goods.copy_rows(other.goods, first, people_per_job);
    });
}

void describe_lists(Archive& archive, PersonTables& tables, uint32_t slot,
                    const PersonLimits& limits) {
    tables.feelings.describe_row(archive, "feelings", slot, max_feelings, limits.rules);
    tables.knowledge.describe_row(archive, "knowledge", slot, max_known);
    tables.memories.describe_row(archive, "history", slot, max_memories, limits.rules,
                                 limits.words);
}

void describe_person(Archive& archive, PersonTables& tables, uint32_t slot,
                     const PersonLimits& limits) {
    Person& person = tables.records[slot];
    describe(archive, person, limits);
    if (person.alive || person.is_away) {
        describe_lists(archive, tables, slot, limits);
    }
    if (person.alive) {
        tables.statuses.describe_row(archive, "statuses", slot, max_statuses, limits.rules,
                                     limits.places);
        tables.goods.describe_row(archive, "goods", slot, max_goods, limits.rules);
    }
}

void describe_people(Archive& archive, PersonTables& tables, const PersonLimits& limits,
                     DescribePerson describe_one) {
    size_t count = tables.size();
    archive.begin_list("people", count, max_people);
    for (uint32_t slot = 0; slot < count; ++slot) {
        if (archive.is_reading()) {
            tables.grow_to(slot + 1); // One by one, so that a false count claims no memory.
        }
        archive.begin_record({});
        describe_one(archive, tables, slot, limits);
        archive.end_record();
    }
    archive.end_list();
}

} // namespace thorp
