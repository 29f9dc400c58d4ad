// What a save of format 1 lacks, worked out from what it has.
#pragma once

#include "sim/life/life_parts.hpp"
#include "sim/life/society/incidents.hpp"

namespace thorp {

/// For a life that has just been read, before its caches are made.
void migrate_from_format_1(const LifeParts& life, Incidents& incidents);

} // namespace thorp
