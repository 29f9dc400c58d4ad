#pragma once

#include "sim/content/translation.hpp"
#include "sim/life/person.hpp"

namespace thorp {

void translate(Feelings& feelings, const Translation& translation);

/// For the record of someone who is not in the town.
[[nodiscard]] Person what_is_left_of(Person person, const Translation& translation);

/// Their job, their activity and the zones of their order must not have been dropped, and they must
/// have no path.
void translate(Person& person, const Translation& translation);

} // namespace thorp
