#pragma once

#include "sim/manners/moment.hpp"

namespace thorp {

/// Keeps a party side by side, in as many ranks as the way is wide enough for. Each member still
/// follows a route of their own; this only pulls them towards their place about the middle.
[[nodiscard]] std::optional<Report> direct_party(const MannersMoment& moment,
                                                 std::span<const uint32_t> members);

} // namespace thorp
