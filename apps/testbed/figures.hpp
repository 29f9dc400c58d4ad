#pragma once

#include "testbed/game.hpp"
#include "testbed/painter.hpp"

namespace testbed {

/// Draws the people in view, and returns how many that was.
size_t draw_figures(const Painter& painter, const Game& game);

} // namespace testbed
