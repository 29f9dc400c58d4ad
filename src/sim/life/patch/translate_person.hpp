#pragma once

#include "sim/life/store/opinions.hpp"

namespace thorp {

/// For tables that have been taken over from the world before a patch: puts every row and position
/// in them in the terms of the new files. Nobody's job, activity or order may be of a row or zone
/// that was dropped, and nobody may be travelling.
void translate_people(People& people, Opinions& opinions, const Translation& translation);

} // namespace thorp
