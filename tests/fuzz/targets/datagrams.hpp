// As much of the UDP transport as needs no socket. Each part is a tag, and what is to be parsed.
#pragma once

#include "fuzz/targets/targets.hpp"

namespace thorp::fuzz {

Objection run_datagrams(std::span<const std::string_view> parts);
Inputs datagram_seeds();

} // namespace thorp::fuzz
