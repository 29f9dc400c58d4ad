#pragma once

#include "base/jobs.hpp"
#include "sim/life/store/person.hpp"

namespace thorp {

/// All the state that there is one of for each person, by slot.
struct PersonTables {
    PagedTable<Person> records;
    FeelingTable feelings;
    KnowledgeTable knowledge;
    MemoryTable memories;
    StatusTable statuses;
    HoldingTable goods;

    [[nodiscard]] uint32_t size() const { return records.size(); }
    void grow_to(uint32_t slots);

    void copy_from(const PersonTables& other, Jobs& jobs);
};

/// Describes everything of one slot.
using DescribePerson = void (*)(Archive&, PersonTables&, uint32_t slot, const PersonLimits&);
void describe_person(Archive& archive, PersonTables& tables, uint32_t slot,
                     const PersonLimits& limits);
void describe_lists(Archive& archive, PersonTables& tables, uint32_t slot,
                    const PersonLimits& limits);
void describe_people(Archive& archive, PersonTables& tables, const PersonLimits& limits,
                     DescribePerson describe_one = describe_person);

} // namespace thorp
