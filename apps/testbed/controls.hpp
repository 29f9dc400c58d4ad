#pragma once

#include "testbed/game.hpp"

namespace testbed {

/// Acts on the keys and the mouse, where the panels do not want them.
void handle_controls(Game& game, double seconds);

} // namespace testbed
