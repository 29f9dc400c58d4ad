// What a save of format 1 lacks, worked out from what it has.
#pragma once

#include "sim/life/store/groups.hpp"
#include "sim/life/store/incidents.hpp"
#include "sim/life/store/opinions.hpp"
#include "sim/life/store/people.hpp"

namespace thorp {

/// For a life that has just been read, before its caches are made.
void migrate_from_format_1(const Content& content, const Clock& clock, People& people,
                           const Groups& groups, Opinions& opinions, Incidents& incidents);

} // namespace thorp
