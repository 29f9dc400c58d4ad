#pragma once

#include "runtime/session/session.hpp"

namespace thorp {

/// Submits the commands that wake each zone with an observer in it, and put the others to sleep.
void keep_observed_zones_awake(const World& world, Session& session);

} // namespace thorp
