// The town in which routes and the crowd in the streets are measured.
#pragma once

#include "benchmarks.hpp"
#include "square.hpp"

#include <optional>

namespace bench {

/// The `[level]` table of a generated town 500 m across.
[[nodiscard]] std::string street_level();

/// The level that the options name, or else that one. `more_rules` are added
/// to its own.
[[nodiscard]] thorp::Town street_town(const Options& options, const thorp_allocator& allocator = {},
                                      std::string_view more_rules = {});

[[nodiscard]] inline std::optional<double> route_length_m(thorp::Reader& reader, Point from,
                                                          Point to) {
    thorp_route route{};
    if (reader.find_route({{from.real(), from.imag(), 0}, 0, 0}, {{to.real(), to.imag(), 0}, 0, 0},
                          route) != THORP_OK) {
        return std::nullopt;
    }
    return route.length;
}

} // namespace bench
