#pragma once

#include "thorp/thorp.hpp"
#include "variant.hpp"

namespace thorp::godot {

/// Between Godot's vectors and rotations, in 2D or 3D, and thorp's.
struct GameSpace {
    bool is_flat = false;
    /// In 2D: a town file's y runs up the screen. Otherwise it runs down, as a tile map's rows do.
    bool y_is_up = false;
    double units_per_metre = 1;

    [[nodiscard]] thorp_space for_thorp() const;

    [[nodiscard]] Variant vector_of(const thorp_vec3& point) const;
    [[nodiscard]] thorp_vec3 point_of(const Variant& vector) const;

    /// A rotation is a Node2D's, or a Node3D's about y, which at 0 faces along -z.
    [[nodiscard]] double rotation_of(double facing) const;
    [[nodiscard]] double facing_of(double rotation) const;
    /// The difference of two facings, as one of rotations.
    [[nodiscard]] double turn_of(double difference) const;

    /// Writes 8 or 12 numbers, in the order of a MultiMesh's buffer.
    void write_transform(const thorp_vec3& at, float rotation, std::span<float> rows) const;
    [[nodiscard]] size_t transform_size() const { return is_flat ? 8 : 12; }
    [[nodiscard]] Variant transform_of(const thorp_vec3& at, float rotation) const;
};

} // namespace thorp::godot
