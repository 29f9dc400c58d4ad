#pragma once

#include "sim/content/translation.hpp"
#include "sim/life/lexicon.hpp"
#include "sim/life/person.hpp"

namespace thorp {

void translate(Feelings& feelings, const Translation& translation);

/// For memories that are of the new kinds already, and whose subjects may be renamed keys.
void rename_subjects(History& history, Lexicon& lexicon, const Translation& translation);

/// For the record of someone who is not in the town.
[[nodiscard]] Person what_is_left_of(Person person, const Translation& translation);

/// Their job, their activity and the zones of their order must not have been dropped, and they must
/// have no path.
void translate(Person& person, const Translation& translation);

} // namespace thorp
