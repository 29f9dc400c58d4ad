#pragma once

#include "sim/manners/moment.hpp"

namespace thorp {

/// Someone who stands steps out of the way of whoever comes at them or presses on them, and waits
/// until their spot is free again. Anyone remarks on a bump. It writes only its own body's rows.
[[nodiscard]] std::optional<Report> keep_personal_space(const MannersMoment& moment, uint32_t body);

/// Turns the head to `other`, and marks the body as speaking for a moment.
void address(const MannersMoment& moment, uint32_t body, uint32_t other);

/// Whether they have been quiet for long enough to remark on something again.
[[nodiscard]] bool may_remark(const MannersMoment& moment, uint32_t body);

} // namespace thorp
