// DetourCrowd, with every path found before its first tick.
#include "detour_mesh.hpp"

#include <DetourCommon.h>
#include <DetourCrowd.h>

namespace bench {
namespace {

constexpr float query_range_m = 2;
/// All that an agent has room for. It plans the rest as it nears the end of these.
constexpr size_t most_corridor_polygons = 255;

class DetourSide final : public CrowdSide {
public:
    DetourSide(DetourMesh& mesh, const Walks& walks)
        : count_(static_cast<int>(walks.starts.size())) {
        expect_of_detour(crowd_.init(count_, Square::radius_m, &mesh.mesh()), "make a crowd");
        dtObstacleAvoidanceParams avoidance = *crowd_.getObstacleAvoidanceParams(0);
        avoidance.adaptiveDivs = 5;
        avoidance.adaptiveRings = 2;
        avoidance.adaptiveDepth = 1;
        crowd_.setObstacleAvoidanceParams(0, &avoidance);

        dtCrowdAgentParams agent{};
        agent.radius = Square::radius_m;
        agent.height = DetourMesh::height_m;
        agent.maxAcceleration = 8;
        agent.maxSpeed = static_cast<float>(Square::speed_mps);
        agent.collisionQueryRange = query_range_m;
        agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE;
        for (int index = 0; index < count_; ++index) {
            expect_of_detour(crowd_.addAgent(to_detour(walks.starts[index]).data(), &agent) ==
                                 index,
                             "add an agent");
            send(*crowd_.getEditableAgent(index), mesh, walks.goals[index]);
        }
    }

    void tick(int milliseconds) override {
        crowd_.update(static_cast<float>(milliseconds) / 1000, nullptr);
    }

    std::vector<Point> positions() override {
        std::vector<Point> result;
        result.reserve(count_);
        for (int index = 0; index < count_; ++index) {
            result.emplace_back(crowd_.getAgent(index)->npos[0], crowd_.getAgent(index)->npos[2]);
        }
        return result;
    }

private:
    /// Leaves the agent as the crowd's own queue would. That takes 100 steps of search in a tick,
    /// so in a town most agents would stand waiting for hours.
    void send(dtCrowdAgent& agent, DetourMesh& mesh, Point goal) const {
        const std::span<const dtPolyRef> polygons =
            mesh.corridor({agent.npos[0], agent.npos[2]}, goal);
        expect_of_detour(!polygons.empty(), "find a path");
        const size_t count = std::min(polygons.size(), most_corridor_polygons);
        agent.targetRef = polygons.back();
        dtVcopy(agent.targetPos, to_detour(goal).data());
        DetourPoint end{};
        crowd_.getNavMeshQuery()->closestPointOnPoly(polygons[count - 1], agent.targetPos,
                                                     end.data(), nullptr);
        agent.corridor.setCorridor(end.data(), polygons.data(), static_cast<int>(count));
        agent.targetState = DT_CROWDAGENT_TARGET_VALID;
    }

    int count_;
    dtCrowd crowd_;
};

} // namespace

std::unique_ptr<CrowdSide> make_detour_side(DetourMesh& mesh, const Walks& walks) {
    return std::make_unique<DetourSide>(mesh, walks);
}

} // namespace bench
