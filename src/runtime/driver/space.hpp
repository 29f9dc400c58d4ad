// Between the game's axes and units, and the simulation's metres from a zone's origin.
#pragma once

#include "sim/content/level_source.hpp"
#include "thorp/level.h"

namespace thorp {

class Space {
public:
    /// Throws InputError for unknown axes or a scale out of range.
    explicit Space(const thorp_space& space);

    [[nodiscard]] double to_metres(double units) const { return units / units_per_metre_; }
    [[nodiscard]] double to_game(double metres) const { return metres * units_per_metre_; }

    /// Into the axes of town files. Throws InputError for what is not a number, or is too far out.
    [[nodiscard]] thorp_vec3 to_metres(const thorp_vec3& game) const;

    [[nodiscard]] thorp_vec3 to_game(const thorp_vec3& metres) const {
        const double across = to_game(metres.y) * across_sign_;
        return y_is_up_ ? thorp_vec3{to_game(metres.x), to_game(metres.z), across}
                        : thorp_vec3{to_game(metres.x), across, to_game(metres.z)};
    }

    /// `to_game` for a level velocity, in single precision throughout.
    void write_velocity(Vec2 metres_per_second, std::span<float, 3> game) const {
        const float across = metres_per_second.y * across_scale_;
        game[0] = metres_per_second.x * scale_;
        game[1] = y_is_up_ ? 0 : across;
        game[2] = y_is_up_ ? across : 0;
    }

    [[nodiscard]] Point3 to_point(const thorp_vec3& game) const;

private:
    double units_per_metre_;
    bool y_is_up_;
    double across_sign_;
    float scale_ = static_cast<float>(units_per_metre_);
    float across_scale_ = static_cast<float>(units_per_metre_ * across_sign_);
};

/// A space, and the zones that positions in it can name.
class ZoneSpace : public Space {
public:
    ZoneSpace(const Space& space, const LevelSource& level) : Space(space) {
        for (const ZoneSource& zone : level.zones()) {
            origins_.push_back(zone.origin);
            origins_m_.push_back({static_cast<double>(zone.origin.x) / units_per_metre,
                                  static_cast<double>(zone.origin.y) / units_per_metre, 0});
        }
    }

    /// Throws InputError for an unknown zone too.
    [[nodiscard]] Position to_local(const thorp_position& game) const;
    [[nodiscard]] Point origin_of(uint32_t zone) const;
    [[nodiscard]] bool has_origins_of(const ZoneSpace& other) const {
        return origins_ == other.origins_;
    }

    [[nodiscard]] thorp_position to_global(const Position& local) const {
        const thorp_vec3& origin = origins_m_[local.zone];
        return {to_game(thorp_vec3{origin.x + local.at.x, origin.y + local.at.y, local.z}),
                local.zone, 0};
    }

private:
    Vector<Point> origins_;
    Vector<thorp_vec3> origins_m_;
};

} // namespace thorp
