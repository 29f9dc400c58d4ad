#pragma once

#include "sim/life/store/chronicle.hpp"
#include "sim/life/store/opinions.hpp"

namespace thorp {

/// Begins a new town's chronicle with the decades that its first people remember: their weddings,
/// births and mishaps. It takes up to a quarter of the room.
void write_backstory(const Content& content, const People& people, const Opinions& opinions,
                     Chronicle& chronicle);

} // namespace thorp
