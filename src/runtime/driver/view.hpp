#pragma once

#include "runtime/driver/space.hpp"
#include "sim/world/world.hpp"
#include "thorp/view.h"

namespace thorp {

/// One tick as the game will see it. It is put into the public form here, on the simulation's
/// thread, so that the game's has only to copy it.
struct ViewFrame {
    thorp_view view{};
    Vector<thorp_body> bodies;
};

void fill_view(ViewFrame& frame, const World& world, const ZoneSpace& space, Jobs& jobs);

} // namespace thorp
