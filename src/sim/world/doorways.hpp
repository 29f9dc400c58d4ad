#pragma once

#include "sim/crowd/crowd.hpp"
#include "sim/life/life.hpp"

namespace thorp {

/// Has each walker who is about to reach a door open it, wait until it is open, and keep it so
/// while they pass. Call it after each step of manners, whose guidance it adds to.
///
/// Those without bodies pass an unlocked door unseen, and leave it as it was.
void mind_doorways(Bodies& bodies, Things& things, Usage& usage);

} // namespace thorp
