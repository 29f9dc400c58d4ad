// thorp_reader_map's answer, parsed.
#pragma once

#include "common/town_loader.hpp"

#include <complex>

namespace app {

/// On the ground, in metres.
using Spot = std::complex<double>;

inline Spot spot_of(const thorp_vec3& at) { return {at.x, at.y}; }
inline thorp_position position_at(Spot spot, uint32_t zone, double z = 0) {
    return {{spot.real(), spot.imag(), z}, zone, 0};
}

struct Extent {
    Spot low{1e300, 1e300};
    Spot high{-1e300, -1e300};

    void include(Spot spot) {
        low = {std::min(low.real(), spot.real()), std::min(low.imag(), spot.imag())};
        high = {std::max(high.real(), spot.real()), std::max(high.imag(), spot.imag())};
    }
    [[nodiscard]] Spot middle() const { return (low + high) / 2.0; }
    [[nodiscard]] Spot size() const { return high - low; }
    [[nodiscard]] bool overlaps(const Extent& other, double margin = 0) const {
        return low.real() - margin <= other.high.real() &&
               other.low.real() <= high.real() + margin &&
               low.imag() - margin <= other.high.imag() && other.low.imag() <= high.imag() + margin;
    }
};

struct MapShape {
    /// In the order of drawing.
    enum class Kind : uint8_t { floor, water, area, wall, obstacle };

    Kind kind = Kind::floor;
    uint32_t zone = 0;
    double z = 0;
    uint32_t colour = 0; ///< 0xRRGGBB.
    std::string look;
    std::vector<Spot> points;
    Extent extent;
};

struct MapPlace {
    std::string key;
    std::string kind;
    uint32_t colour = 0;
    uint32_t zone = 0;
    Spot at;
    double z = 0;
    double radius = 0;
    bool indoors = false;
    std::vector<Spot> building;
    bool is_removed = false;
    std::vector<Spot> plot; ///< While nothing stands on it.
    std::string state;      ///< Empty unless it is a plot.
    uint32_t improvements = 0;
    std::string name;
    std::string kind_name;
};

struct TownMap {
    std::vector<MapShape> shapes; ///< In the order of drawing.
    std::vector<MapPlace> places;

    explicit TownMap(thorp::Reader& reader);
    [[nodiscard]] Extent extent_of(uint32_t zone) const;
    /// Where the places are, or else the whole zone.
    [[nodiscard]] Extent settled_part_of(uint32_t zone) const;
};

} // namespace app
