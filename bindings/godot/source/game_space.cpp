#include "game_space.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace thorp::godot {

thorp_space GameSpace::for_thorp() const {
    const int32_t flat_axes = y_is_up ? THORP_AXES_Z_UP_LEFT_HANDED : THORP_AXES_Z_UP;
    return {units_per_metre, is_flat ? flat_axes : THORP_AXES_Y_UP, 0};
}

Variant GameSpace::vector_of(const thorp_vec3& point) const {
    std::array parts{static_cast<float>(point.x), static_cast<float>(point.y),
                     static_cast<float>(point.z)};
    return Variant::of(is_flat ? Type::vector2 : Type::vector3, parts.data());
}

thorp_vec3 GameSpace::point_of(const Variant& vector) const {
    const Type wanted = is_flat ? Type::vector2 : Type::vector3;
    if (vector.type() != wanted) {
        vector.refuse_for(is_flat ? "in a 2D town, a Vector2" : "in a 3D town, a Vector3");
    }
    const auto [x, y, z] = vector.as<std::array<float, 3>>(wanted);
    return {x, y, z};
}

double GameSpace::rotation_of(double facing) const {
    if (is_flat) {
        return y_is_up ? -facing : facing;
    }
    return std::remainder(facing - std::numbers::pi / 2, 2 * std::numbers::pi);
}

double GameSpace::facing_of(double rotation) const {
    return is_flat ? rotation_of(rotation) : rotation + std::numbers::pi / 2;
}

double GameSpace::turn_of(double difference) const {
    const double turn = std::remainder(difference, 2 * std::numbers::pi);
    return is_flat && y_is_up ? -turn : turn;
}

void GameSpace::write_transform(const thorp_vec3& at, float rotation, std::span<float> rows) const {
    const float cosine = std::cos(rotation);
    const float sine = std::sin(rotation);
    const auto x = static_cast<float>(at.x);
    const auto y = static_cast<float>(at.y);
    const auto z = static_cast<float>(at.z);
    if (is_flat) {
        std::ranges::copy(std::array<float, 8>{cosine, -sine, 0, x, sine, cosine, 0, y},
                          rows.begin());
    } else {
        std::ranges::copy(
            std::array<float, 12>{cosine, 0, sine, x, 0, 1, 0, y, -sine, 0, cosine, z},
            rows.begin());
    }
}

Variant GameSpace::transform_of(const thorp_vec3& at, float rotation) const {
    std::array<float, 12> rows{};
    write_transform(at, rotation, rows);
    if (is_flat) {
        std::array columns{rows[0], rows[4], rows[1], rows[5], rows[3], rows[7]};
        return Variant::of(Type::transform2, columns.data());
    }
    std::array basis_and_origin{rows[0], rows[1], rows[2],  rows[4], rows[5], rows[6],
                                rows[8], rows[9], rows[10], rows[3], rows[7], rows[11]};
    return Variant::of(Type::transform3, basis_and_origin.data());
}

} // namespace thorp::godot
