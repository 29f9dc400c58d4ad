#pragma once

#include "benchmarks.hpp"

namespace bench {

/// A level of city blocks with room for `people`.
[[nodiscard]] std::string blocks_for(uint32_t people);

/// Birka's file, with city blocks that have room for `people` in place of its own level and places.
[[nodiscard]] thorp::Town great_birka(uint32_t people, const thorp_allocator& allocator = {},
                                      std::string_view more_rules = {});

/// The stretch of the morning that is timed there, in turns. Before it, from 06:00, everyone makes
/// their first plan.
struct Morning {
    static constexpr int64_t warm_up_milliseconds = 90000; // Till 06:30.
    static constexpr int64_t turn_milliseconds = 18000;    // Six minutes on the town's clock.
    static constexpr int turns = 10;
};

} // namespace bench
