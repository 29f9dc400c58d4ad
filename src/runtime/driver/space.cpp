#include "runtime/driver/space.hpp"

#include "base/error.hpp"

namespace thorp {

Space::Space(const thorp_space& space)
    : units_per_metre_(space.units_per_metre),
      y_is_up_(space.axes == THORP_AXES_Y_UP || space.axes == THORP_AXES_Y_UP_LEFT_HANDED),
      across_sign_(space.axes == THORP_AXES_Y_UP || space.axes == THORP_AXES_Z_UP_LEFT_HANDED ? -1
                                                                                              : 1) {
    require(units_per_metre_ >= 0.001 && units_per_metre_ <= 100000,
            "'units_per_metre' must be from 0.001 to 100000");
    require(space.axes >= THORP_AXES_Z_UP && space.axes <= THORP_AXES_Z_UP_LEFT_HANDED,
            "unknown axes ", space.axes);
}

thorp_vec3 Space::to_metres(const thorp_vec3& game) const {
    // Adding zero turns -0 into 0, which the hash would tell apart.
    const thorp_vec3 metres{to_metres(game.x) + 0.0,
                            to_metres(y_is_up_ ? game.z : game.y) * across_sign_ + 0.0,
                            to_metres(y_is_up_ ? game.y : game.z) + 0.0};
    static_cast<void>(checked_point(metres.x, metres.y, metres.z));
    return metres;
}

Point3 Space::to_point(const thorp_vec3& game) const {
    const thorp_vec3 metres = to_metres(game);
    return checked_point(metres.x, metres.y, metres.z);
}

Point ZoneSpace::origin_of(uint32_t zone) const {
    require(zone < origins_.size(), "there is no zone ", zone);
    return origins_[zone];
}

Position ZoneSpace::to_local(const thorp_position& game) const {
    const Point origin = origin_of(game.zone);
    const thorp_vec3 metres = to_metres(game.at);
    return {{static_cast<float>(metres.x - static_cast<double>(origin.x) / units_per_metre),
             static_cast<float>(metres.y - static_cast<double>(origin.y) / units_per_metre)},
            static_cast<float>(metres.z),
            game.zone};
}

} // namespace thorp
