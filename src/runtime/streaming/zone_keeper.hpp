#pragma once

#include "runtime/session/session.hpp"
#include "runtime/streaming/streamer.hpp"

namespace thorp {

/// Submits the commands that wake each zone which is observed or kept awake, once it is in memory,
/// and put the others to sleep. It can wait for the loading.
void keep_zones_awake(const World& world, Streamer& streamer, bool waits, Session& session);

} // namespace thorp
