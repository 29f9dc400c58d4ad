// Changes that leave an input well formed. libFuzzer's own mostly break the syntax, and so seldom
// reach what lies behind the parser.
#pragma once

#include "fuzz/targets/targets.hpp"

#include <random>

namespace thorp::fuzz {

void mutate(std::string& input, Form form, std::minstd_rand& random);

} // namespace thorp::fuzz
