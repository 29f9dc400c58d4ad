#pragma once

#include "runtime/session/owned_event.hpp"
#include "sim/world/world.hpp"

namespace thorp {

/// Brings a game that knew one world to know a later one. It passes on the events that were missed,
/// and then makes up from the state whatever those leave untold: who has come, died or gone, who is
/// down or held, what people have learned, and what has become of orders, things, buildings and
/// gatherings. Every body is hidden before, and shown after.
void tell_differences(const World& before, const World& after, std::span<const OwnedEvent> missed,
                      EventSink& events);

} // namespace thorp
