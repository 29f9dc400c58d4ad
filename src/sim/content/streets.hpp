// A designer draws a street as a few points. It becomes a curved strip of road with buildings along
// both sides, wherever there is room for them.
#pragma once

#include "sim/content/content.hpp"

namespace thorp {

constexpr uint32_t max_street_points = 256;
constexpr uint32_t max_street_buildings = 20000;

struct Street {
    String key;
    String name; ///< For players. Its buildings are named by it and their numbers.
    uint32_t zone = 0;
    int32_t z = 0;
    Outline points;
    float width_m = 3;
    String area = "road";
    Vector<float> share_by_kind; ///< How often each kind of place is built on it. May be empty.
    float empty_share = 0;       ///< Of those that the town can build, which begin as empty plots.
    String defined_at;
};

/// Adds the streets' areas, walls and places to `content`. The result depends on no seed.
void lay_streets(std::span<const Street> streets, Content& content);

} // namespace thorp
