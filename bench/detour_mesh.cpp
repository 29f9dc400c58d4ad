#include "detour_mesh.hpp"

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>

#include <stdexcept>

namespace bench {
namespace {

constexpr size_t corners_in_a_row = DT_VERTS_PER_POLYGON;
constexpr unsigned short no_corner = 0xFFFF;
constexpr unsigned short no_neighbour = 0x800F; // And no portal to another tile.
constexpr size_t most_tile_polygons = 0x7FFF;
constexpr float cells_across_tile = 65000;
/// The ends of routes are on the floor, so a small box is enough, and quickest.
constexpr DetourPoint locating_reach_m{0.1F, 1, 0.1F};

/// For each polygon its corners, clockwise, and then its neighbours.
std::vector<unsigned short> polygon_rows(const FloorMesh& floor) {
    const std::map<FloorMesh::Edge, uint32_t> owners = floor.edge_owners();
    std::vector<unsigned short> rows;
    for (const FloorMesh::Polygon& polygon : floor.polygons) {
        const FloorMesh::Polygon clockwise(polygon.rbegin(), polygon.rend());
        const size_t row = rows.size();
        rows.resize(row + 2 * corners_in_a_row, no_corner);
        for (size_t side = 0; side < clockwise.size(); ++side) {
            const auto beyond = owners.find(FloorMesh::edge(clockwise, side));
            rows[row + side] = static_cast<unsigned short>(clockwise[side]);
            rows[row + corners_in_a_row + side] =
                beyond != owners.end() ? static_cast<unsigned short>(beyond->second) : no_neighbour;
        }
    }
    return rows;
}

/// Sets the tile's bounds and the size of its cells, and gives the corners in those cells.
std::vector<unsigned short> fit_to_cells(const FloorMesh& floor, dtNavMeshCreateParams& params) {
    dtVcopy(params.bmin, to_detour(floor.corners[0]).data());
    dtVcopy(params.bmax, params.bmin);
    for (const Point corner : floor.corners) {
        dtVmin(params.bmin, to_detour(corner).data());
        dtVmax(params.bmax, to_detour(corner).data());
    }
    params.bmax[1] = DetourMesh::height_m;
    params.cs = params.ch = dtVdist(params.bmin, params.bmax) / cells_across_tile;
    std::vector<unsigned short> cells;
    for (const Point corner : floor.corners) {
        const DetourPoint at = to_detour(corner);
        for (size_t axis = 0; axis < at.size(); ++axis) {
            cells.push_back(static_cast<unsigned short>(
                std::lround((at[axis] - params.bmin[axis]) / params.cs)));
        }
    }
    return cells;
}

void build_tile(const FloorMesh& floor, dtNavMesh& mesh) {
    expect_of_detour(floor.polygons.size() <= most_tile_polygons &&
                         floor.corners.size() < no_corner,
                     "hold so large a level in one tile");
    dtNavMeshCreateParams params{};
    const std::vector<unsigned short> cells = fit_to_cells(floor, params);
    const std::vector<unsigned short> rows = polygon_rows(floor);
    const std::vector<unsigned short> flags(floor.polygons.size(), 1);
    const std::vector<unsigned char> areas(floor.polygons.size(), 0);
    params.verts = cells.data();
    params.vertCount = static_cast<int>(floor.corners.size());
    params.polys = rows.data();
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.polyCount = static_cast<int>(floor.polygons.size());
    params.nvp = corners_in_a_row;
    params.walkableHeight = DetourMesh::height_m;
    params.walkableRadius = params.walkableClimb = Square::radius_m;
    params.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    expect_of_detour(dtCreateNavMeshData(&params, &data, &size), "build a mesh");
    expect_of_detour(dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)), "load its mesh");
    // The builder takes whole cells only, so the corners are put back exactly where thorp has them.
    for (size_t corner = 0; corner < floor.corners.size(); ++corner) {
        dtVcopy(mesh.getTileAt(0, 0, 0)->verts + 3 * corner,
                to_detour(floor.corners[corner]).data());
    }
}

} // namespace

void expect_of_detour(bool holds, const char* what) {
    if (!holds) {
        throw std::runtime_error(std::string("Detour could not ") + what);
    }
}

DetourMesh::DetourMesh(const FloorMesh& floor) {
    constexpr int spare = 8;
    build_tile(merged(floor, corners_in_a_row), mesh_);
    // With a node for every polygon, no search is cut short.
    const int room = polygon_count() + spare;
    expect_of_detour(dtStatusSucceed(query_.init(&mesh_, room)), "make a query");
    corridor_.resize(room);
    turns_.resize(room);
}

std::span<const dtPolyRef> DetourMesh::corridor(Point from, Point to) {
    const DetourPoint start = to_detour(from);
    const DetourPoint end = to_detour(to);
    dtPolyRef first = 0;
    dtPolyRef last = 0;
    query_.findNearestPoly(start.data(), locating_reach_m.data(), &filter_, &first, nullptr);
    query_.findNearestPoly(end.data(), locating_reach_m.data(), &filter_, &last, nullptr);
    int count = 0;
    const dtStatus status =
        query_.findPath(first, last, start.data(), end.data(), &filter_, corridor_.data(), &count,
                        static_cast<int>(corridor_.size()));
    return {corridor_.data(), status == DT_SUCCESS ? static_cast<size_t>(count) : 0};
}

std::optional<double> DetourMesh::route_length_m(Point from, Point to) {
    const std::span<const dtPolyRef> polygons = corridor(from, to);
    int count = 0;
    if (polygons.empty() ||
        query_.findStraightPath(to_detour(from).data(), to_detour(to).data(), polygons.data(),
                                static_cast<int>(polygons.size()), turns_[0].data(), nullptr,
                                nullptr, &count, static_cast<int>(turns_.size())) != DT_SUCCESS) {
        return std::nullopt;
    }
    double length_m = 0;
    for (int turn = 1; turn < count; ++turn) {
        length_m += dtVdist(turns_[turn - 1].data(), turns_[turn].data());
    }
    return length_m;
}

} // namespace bench
