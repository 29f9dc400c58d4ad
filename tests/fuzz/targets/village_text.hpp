// Apart from village.hpp, for the target that must not see the simulation's types.
#pragma once

#include <string>

namespace thorp::fuzz {

[[nodiscard]] std::string village_text();

} // namespace thorp::fuzz
