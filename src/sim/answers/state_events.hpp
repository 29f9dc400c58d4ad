// Events that are made up from the state, for a game that has missed the real ones.
#pragma once

#include "base/function_ref.hpp"
#include "sim/world/world.hpp"

namespace thorp {

using TellEvent = FunctionRef<void(const Event&)>;

/// Who is down or held, what each has learned, and the arrival of whoever is not in `other`.
void describe_people(const World& world, const World& other, TellEvent tell);
/// Those that have begun.
void describe_gatherings(const World& world, TellEvent tell);
/// The failure of each of the game's orders that is under way in `before`, and not in `after`.
void describe_lost_orders(const World& before, const World& after, TellEvent tell);

} // namespace thorp
