// A floor as one tile of a Detour mesh, and routes across it.
#pragma once

#include "floor_mesh.hpp"

#include <DetourNavMeshQuery.h>

#include <array>
#include <optional>
#include <span>

namespace bench {

using DetourPoint = std::array<float, 3>;

[[nodiscard]] inline DetourPoint to_detour(Point point) {
    return {static_cast<float>(point.real()), 0, static_cast<float>(point.imag())};
}

/// Throws "Detour could not `what`".
void expect_of_detour(bool holds, const char* what);

class DetourMesh {
public:
    static constexpr float height_m = 2;

    explicit DetourMesh(const FloorMesh& floor);

    [[nodiscard]] dtNavMesh& mesh() { return mesh_; }
    [[nodiscard]] int polygon_count() const { return mesh_.getTileAt(0, 0, 0)->header->polyCount; }

    /// The polygons on the way, until the next question. Empty if there is no whole way.
    [[nodiscard]] std::span<const dtPolyRef> corridor(Point from, Point to);
    /// Pulls the corridor straight, and measures it.
    [[nodiscard]] std::optional<double> route_length_m(Point from, Point to);

private:
    dtNavMesh mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    std::vector<dtPolyRef> corridor_;
    std::vector<DetourPoint> turns_;
};

} // namespace bench
