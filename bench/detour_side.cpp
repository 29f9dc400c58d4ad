// DetourCrowd on the square. Its mesh is one polygon, which is the quickest case for it.
#include "square.hpp"

#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

#include <array>
#include <stdexcept>

namespace bench {
namespace {

constexpr float query_range_m = 2;
constexpr float height_m = 2;

void expect(bool holds, const char* what) {
    if (!holds) {
        throw std::runtime_error(std::string("Detour could not ") + what);
    }
}

std::array<float, 3> to_detour(Point point) {
    return {static_cast<float>(point.real()), 0, static_cast<float>(point.imag())};
}

class DetourSide final : public CrowdSide {
public:
    explicit DetourSide(const Square& square) : count_(static_cast<int>(square.starts.size())) {
        build_mesh(static_cast<float>(square.side_m));
        expect(crowd_.init(count_, Square::radius_m, &mesh_), "make a crowd");
        dtObstacleAvoidanceParams avoidance = *crowd_.getObstacleAvoidanceParams(0);
        avoidance.adaptiveDivs = 5;
        avoidance.adaptiveRings = 2;
        avoidance.adaptiveDepth = 1;
        crowd_.setObstacleAvoidanceParams(0, &avoidance);

        dtCrowdAgentParams agent{};
        agent.radius = Square::radius_m;
        agent.height = height_m;
        agent.maxAcceleration = 8;
        agent.maxSpeed = static_cast<float>(Square::speed_mps);
        agent.collisionQueryRange = query_range_m;
        agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE;
        const dtPolyRef polygon = mesh_.getPolyRefBase(mesh_.getTileAt(0, 0, 0));
        for (int index = 0; index < count_; ++index) {
            expect(crowd_.addAgent(to_detour(square.starts[index]).data(), &agent) == index,
                   "add an agent");
            expect(crowd_.requestMoveTarget(index, polygon, to_detour(square.goals[index]).data()),
                   "set a goal");
        }
    }

    void tick() override { crowd_.update(Square::tick_milliseconds / 1000.0F, nullptr); }

    std::vector<Point> positions() override {
        std::vector<Point> result;
        result.reserve(count_);
        for (int index = 0; index < count_; ++index) {
            result.emplace_back(crowd_.getAgent(index)->npos[0], crowd_.getAgent(index)->npos[2]);
        }
        return result;
    }

private:
    void build_mesh(float side_m) {
        constexpr unsigned short cells = 1000;
        constexpr unsigned short border = 0x800F; // No neighbour, and no portal to another tile.
        constexpr std::array<unsigned short, 12> corners{0,     0, 0,     0,     0, cells,
                                                         cells, 0, cells, cells, 0, 0};
        constexpr std::array<unsigned short, 8> polygon{0, 1, 2, 3, border, border, border, border};
        constexpr unsigned short flags = 1;
        constexpr unsigned char area = 0;
        dtNavMeshCreateParams params{};
        params.verts = corners.data();
        params.vertCount = 4;
        params.polys = polygon.data();
        params.polyFlags = &flags;
        params.polyAreas = &area;
        params.polyCount = 1;
        params.nvp = 4;
        params.bmin[0] = params.bmin[2] = Square::radius_m;
        params.bmax[0] = params.bmax[2] = side_m - static_cast<float>(Square::radius_m);
        params.bmax[1] = params.walkableHeight = height_m;
        params.walkableRadius = params.walkableClimb = Square::radius_m;
        params.cs = params.ch = (params.bmax[0] - params.bmin[0]) / cells;
        params.buildBvTree = true;
        unsigned char* data = nullptr;
        int size = 0;
        expect(dtCreateNavMeshData(&params, &data, &size), "build a mesh");
        expect(dtStatusSucceed(mesh_.init(data, size, DT_TILE_FREE_DATA)), "load its mesh");
    }

    int count_;
    dtNavMesh mesh_;
    dtCrowd crowd_;
};

} // namespace

std::unique_ptr<CrowdSide> make_detour_side(const Square& square) {
    return std::make_unique<DetourSide>(square);
}

} // namespace bench
