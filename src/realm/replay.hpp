#pragma once

#include "realm/town_log.hpp"

#include <functional>

namespace thorp::realm {

/// The town as it was at the end of its log. `show_life` is called now and then, and may throw.
[[nodiscard]] std::string save_after(const History& history,
                                     const std::function<void()>& show_life);

} // namespace thorp::realm
