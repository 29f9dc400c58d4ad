#include "sim/world/islands.hpp"

namespace thorp {

Vector<Island> list_islands(const Terrain& terrain) {
    const Mesh& mesh = terrain.mesh;
    Vector<Island> islands;
    Vector<float> largest_m2;
    mesh.for_polygons([&](PolygonRef ref) {
        const uint32_t number = terrain.island_of(ref.chunk(), mesh.polygon(ref).region);
        islands.resize(std::max<size_t>(islands.size(), number + 1));
        largest_m2.resize(islands.size());
        const auto area_m2 = static_cast<float>(
            signed_area_m2(mesh.chunks[ref.chunk()]->corners_of(mesh.polygon(ref))));
        islands[number].number = number;
        islands[number].area_m2 += area_m2;
        if (area_m2 > largest_m2[number]) {
            largest_m2[number] = area_m2;
            Vec2 middle;
            for (const Side& side : mesh.sides(ref)) {
                middle += side.start / static_cast<float>(mesh.sides(ref).size());
            }
            islands[number].middle = mesh.footing(ref, middle).position;
        }
    });
    std::erase_if(islands, [](const Island& island) { return island.area_m2 <= 0; });
    std::sort(islands.begin(), islands.end(), [](const Island& a, const Island& b) {
        return std::pair(-a.area_m2, a.number) < std::pair(-b.area_m2, b.number);
    });
    return islands;
}

} // namespace thorp
