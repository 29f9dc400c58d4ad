#include "sim/nav/zone_detail.hpp"

#include "sim/nav/gate_index.hpp"

#include <algorithm>

namespace thorp {

namespace {

template <class Item> uint64_t bytes_in(const Vector<Item>& items) {
    constexpr uint64_t block_overhead_bytes = 48;
    return items.empty() ? 0 : block_overhead_bytes + items.size() * sizeof(Item);
}

uint64_t bytes_in(const ChunkMesh& mesh) {
    return sizeof mesh + bytes_in(mesh.polygons) + bytes_in(mesh.sides) +
           bytes_in(mesh.open_edges) + bytes_in(mesh.screens);
}

uint64_t bytes_in(const ChunkSummary& summary) {
    return sizeof summary + bytes_in(summary.gates) + bytes_in(summary.strides) +
           bytes_in(summary.landmarks) + bytes_in(summary.ways);
}

template <class Part>
uint64_t bytes_in_both(const Vector<Shared<Part>>& first, const Vector<Shared<Part>>& second) {
    uint64_t total = bytes_in(first) + bytes_in(second);
    for (size_t chunk = 0; chunk < first.size(); ++chunk) {
        total += first[chunk] != nullptr ? bytes_in(*first[chunk]) : 0;
        total += second[chunk] != nullptr && second[chunk] != first[chunk]
                     ? bytes_in(*second[chunk])
                     : 0;
    }
    return total;
}

} // namespace

const BuildingLand* ZoneDetail::land_at(uint32_t chunk) const {
    const auto found = std::partition_point(
        land.begin(), land.end(), [&](const BuildingLand& other) { return other.chunk < chunk; });
    return found != land.end() && found->chunk == chunk ? &*found : nullptr;
}

uint64_t ZoneDetail::bytes() const {
    uint64_t total = bytes_in_both(as_begun.meshes, built_up.meshes) +
                     bytes_in_both(as_begun.summaries, built_up.summaries) +
                     bytes_in(source.shapes) + bytes_in(source.polygons);
    total += as_begun.index != nullptr ? as_begun.index->bytes() : 0;
    total +=
        built_up.index != nullptr && built_up.index != as_begun.index ? built_up.index->bytes() : 0;
    total += distances != nullptr ? distances->bytes() : 0;
    for (const Shape& shape : source.shapes) {
        total += bytes_in(shape.outline);
    }
    for (const FloorPolygon& polygon : source.polygons) {
        total += bytes_in(polygon.corners);
    }
    for (const BuildingLand& plots : land) {
        total += bytes_in(plots.bare);
    }
    return total;
}

} // namespace thorp
