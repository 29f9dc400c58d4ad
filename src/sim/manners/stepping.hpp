#pragma once

#include "sim/manners/moment.hpp"

namespace thorp {

/// Leads someone who stands to a spot near them, unless they are giving way, and has them face
/// along `facing` there. Reports it if they stay too far off to walk there without a route. It
/// writes only its own body's rows.
[[nodiscard]] std::optional<Report> step_to(const MannersMoment& moment, uint32_t body, Vec2 spot,
                                            Vec2 facing);

/// Brings someone exactly onto a thing's slot, or as near as the floor goes.
void settle_on(const MannersMoment& moment, uint32_t body, Vec2 spot, Vec2 facing);

} // namespace thorp
