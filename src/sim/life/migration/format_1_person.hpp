#pragma once

#include "sim/life/store/person_tables.hpp"

namespace thorp {

/// Reads one person as a save of format 1 has them.
void read_person_of_format_1(Archive& archive, PersonTables& tables, uint32_t slot,
                             const PersonLimits& limits);

} // namespace thorp
