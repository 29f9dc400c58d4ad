// What the options of an import may be, whether a game sets them or a town file does.
#pragma once

namespace thorp::import {

/// Both ends are included.
struct OptionRange {
    double low;
    double high;
};

constexpr OptionRange cell_range_m{0.05, 100};
constexpr OptionRange units_per_metre_range{0.001, 100000};
constexpr OptionRange body_radius_range_m{0.05, 2};
constexpr OptionRange body_height_range_m{0.2, 5};
constexpr OptionRange step_range_m{0.05, 1};
constexpr OptionRange slope_range_degrees{1, 80};
constexpr OptionRange voxel_range_m{0.05, 0.5};

} // namespace thorp::import
