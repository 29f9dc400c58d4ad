#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace bench {

struct CommandCost {
    double processor_s = 0;
    double wall_s = 0;
    int64_t peak_bytes = 0; ///< Resident. It is never less than that of the calling process.
};

/// Runs a program to its end, and drops what it prints. Throws Failure unless it succeeds.
[[nodiscard]] CommandCost cost_of_command(std::vector<std::string> words);

} // namespace bench
