#pragma once

#include "sim/nav/mesh.hpp"

#include <array>

namespace thorp {

/// The part of one polygon that lies round a body. While the body keeps to it, a step need not read
/// the mesh. It is a cache: it holds a point only if the mesh would say the same.
class Room {
public:
    Room() = default;
    Room(const Mesh& mesh, PolygonRef polygon, Vec2 centre);

    [[nodiscard]] bool holds(PolygonRef polygon, Vec2 at, float margin_m = 0) const {
        const Vec2 offset = at - centre_;
        int edges_passed = 0; // Counted, and not branched on, so that the four are one vector.
        for (size_t edge = 0; edge < edge_count; ++edge) {
            const float towards_m = offset.x * outwards_x_[edge] + offset.y * outwards_y_[edge];
            edges_passed += towards_m + margin_m < gap_m_[edge] ? 0 : 1;
        }
        return edges_passed == 0 && polygon == polygon_ && radius_m_ > margin_m &&
               length_squared(offset) < square(radius_m_ - margin_m);
    }

    /// Whether it is still worth keeping for a point that may be hard by an edge.
    [[nodiscard]] bool is_round(PolygonRef polygon, Vec2 at) const {
        return polygon == polygon_ && length_squared(at - centre_) < square(radius_m_);
    }

    /// How far one who is at a point of it can go in any direction, at the same height.
    [[nodiscard]] float leeway_at(Vec2 at) const {
        const Vec2 offset = at - centre_;
        float least_m = radius_m_ - length(offset);
        for (size_t edge = 0; edge < edge_count; ++edge) {
            least_m = std::min(least_m, gap_m_[edge] - (offset.x * outwards_x_[edge] +
                                                        offset.y * outwards_y_[edge]));
        }
        // A height of -0 would come out of `z_at` with either sign.
        const bool is_level =
            plane_.gradient == Vec2{} && (plane_.z != 0 || !std::signbit(plane_.z));
        return is_level ? std::max(0.0F, least_m) : 0;
    }

    [[nodiscard]] float z_at(Vec2 at) const { return plane_.z_at(at); }

private:
    static constexpr size_t edge_count = 4;

    void bound_by(Vec2 outwards, float gap_m);

    // The nearest edges bound it, and a disc keeps it from the rest.
    std::array<float, edge_count> outwards_x_{};
    std::array<float, edge_count> outwards_y_{};
    std::array<float, edge_count> gap_m_{far_away, far_away, far_away, far_away};
    Vec2 centre_;
    float radius_m_ = chunk_size_m;
    PolygonRef polygon_;
    Plane plane_;
};

} // namespace thorp
