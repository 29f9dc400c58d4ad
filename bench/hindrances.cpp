#include "hindrances.hpp"

#include "dice.hpp"

#include <set>

namespace bench {
namespace {

constexpr Point half_a_cart{1.3, 0.7};
constexpr double narrowest_gate_m = 1;
constexpr double widest_gate_m = 8;
constexpr double gates_apart_m = 12;

/// The sides of polygons that run across a way, from one wall to another.
std::vector<std::pair<Point, Point>> ways_across(const FloorMesh& floor) {
    const std::map<FloorMesh::Edge, uint32_t> owners = floor.edge_owners();
    std::set<uint32_t> on_walls;
    for (const auto& [edge, owner] : owners) {
        if (!owners.contains(FloorMesh::reversed(edge))) {
            on_walls.insert(edge.first);
        }
    }
    std::vector<std::pair<Point, Point>> ways;
    for (const auto& [edge, owner] : owners) {
        const double metres = std::abs(floor.corners[edge.first] - floor.corners[edge.second]);
        if (edge.first < edge.second && owners.contains(FloorMesh::reversed(edge)) &&
            on_walls.contains(edge.first) && on_walls.contains(edge.second) &&
            metres >= narrowest_gate_m && metres <= widest_gate_m) {
            ways.emplace_back(floor.corners[edge.first], floor.corners[edge.second]);
        }
    }
    return ways;
}

} // namespace

void put_cart(thorp::World& world, const std::string& key, Point middle, double radians) {
    std::vector<thorp_vec3> outline;
    for (const Point corner :
         {half_a_cart, -std::conj(half_a_cart), -half_a_cart, std::conj(half_a_cart)}) {
        const Point at = middle + corner * std::polar(1.0, radians);
        outline.push_back({at.real(), at.imag(), 0});
    }
    thorp::ObstacleDef def;
    def.key = thorp::text(key);
    def.points = outline.data();
    def.point_count = static_cast<uint32_t>(outline.size());
    check(world.block(def));
}

std::string locked_door(size_t number, Point from, Point to) {
    return fmt::format("[[thing]]\nkey = 'gate-{}'\nkind = 'push_door'\nlocked_to = ['guard']\n"
                       "span = [[{:.3f}, {:.3f}], [{:.3f}, {:.3f}]]\n",
                       number, from.real(), from.imag(), to.real(), to.imag());
}

std::string locked_gates(const FloorMesh& floor, size_t count) {
    std::vector<std::pair<Point, Point>> ways = ways_across(floor);
    std::vector<Point> gates;
    std::string doors;
    Dice dice;
    while (gates.size() < count) {
        if (ways.empty()) {
            app::fail("the level has no room for {} gates", count);
        }
        std::swap(ways[static_cast<size_t>(dice.between(0, static_cast<double>(ways.size())))],
                  ways.back());
        const Point from = ways.back().first;
        const Point to = ways.back().second;
        ways.pop_back();
        if (std::ranges::none_of(
                gates, [&](Point gate) { return std::abs(gate - from) < gates_apart_m; })) {
            // The mesh ends a body's radius short of each wall.
            const Point to_wall = (to - from) / std::abs(to - from) * Square::radius_m;
            doors += locked_door(gates.size(), from - to_wall, to + to_wall);
            gates.push_back(from);
        }
    }
    return doors;
}

} // namespace bench
