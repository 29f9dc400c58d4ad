// What a world must survive once it has been made: ticks, a skip, questions, and a save.
#pragma once

#include "thorp/thorp.h"

namespace thorp::fuzz {

/// Throws std::logic_error, with thorp's last error, unless `holds`.
void expect(bool holds, const char* what);

/// Steps, and takes the events. False if a recording or a session has ended, or is refused.
bool try_step(thorp_world& world, int64_t milliseconds);
/// Any question may be refused, but none may fail.
void try_questions(thorp_world& world);
/// A few ticks with bodies, and then some minutes without.
void try_living(thorp_world& world);
/// Whatever commands and files have made of a world, it must be saved, and load again.
void try_saving(thorp_world& world);

} // namespace thorp::fuzz
