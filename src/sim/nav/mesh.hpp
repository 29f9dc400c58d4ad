// Questions about the walk mesh. They only read, so any number of threads may ask at once.
#pragma once

#include "base/assert.hpp"
#include "base/function_ref.hpp"
#include "sim/nav/chunk_mesh.hpp"

#include <optional>

namespace thorp {

/// A position on the mesh.
struct Footing {
    Position position;
    PolygonRef polygon;
};

/// What a straight walk comes to.
struct Trace {
    Vec2 reached;
    PolygonRef polygon;         ///< The one that `reached` is in.
    const Side* wall = nullptr; ///< What stopped it short, if anything did.
    float cost = 0;
    uint32_t steps = 0;

    /// For budgets. Four of its steps take about as long as one step of a search.
    [[nodiscard]] uint32_t work() const { return 1 + steps / 4; }
};

class Mesh {
public:
    ChunkGrid grid;
    Vector<Shared<ChunkMesh>> chunks; ///< Null where there is no floor, and in zones that sleep.
    const Mesh* uncut = nullptr;      ///< The same mesh without its obstacles, if it can have any.

    [[nodiscard]] bool has(PolygonRef ref) const {
        return ref.chunk() < chunks.size() && chunks[ref.chunk()] != nullptr &&
               ref.index() < chunks[ref.chunk()]->polygons.size();
    }

    [[nodiscard]] const Polygon& polygon(PolygonRef ref) const {
        THORP_ASSERT(has(ref));
        return chunks[ref.chunk()]->polygons[ref.index()];
    }

    [[nodiscard]] std::span<const Side> sides(PolygonRef ref) const {
        return chunks[ref.chunk()]->sides_of(polygon(ref));
    }

    [[nodiscard]] Footing footing(PolygonRef ref, Vec2 at) const {
        return {{at, polygon(ref).plane.z_at(at), grid.zone_of(ref.chunk())}, ref};
    }

    template <class Visit> void for_polygons(const Visit& visit) const {
        for (uint32_t chunk = 0; chunk < chunks.size(); ++chunk) {
            for (uint32_t index = 0; has(PolygonRef::make(chunk, index)); ++index) {
                visit(PolygonRef::make(chunk, index));
            }
        }
    }

    /// How far inside its polygon a point is; negative outside.
    [[nodiscard]] float depth_in(PolygonRef ref, Vec2 at) const {
        float outside = -far_away;
        for (const Side& side : sides(ref)) {
            outside = std::max(outside, side.distance_outside(at));
        }
        return -outside;
    }

    [[nodiscard]] Vec2 nearest_in(PolygonRef ref, Vec2 at) const;

    /// The nearest floor that is within `reach_m` seen from above. Height only picks the storey.
    /// From under an obstacle, it prefers floor that is not beyond a wall.
    [[nodiscard]] std::optional<Footing> locate(const Position& position, float reach_m) const;

    /// Walks straight from a point in `start` until it arrives or meets a wall.
    [[nodiscard]] Trace trace(PolygonRef start, Vec2 from, Vec2 to) const;
    /// How many metres of `reach` can be walked.
    [[nodiscard]] float room_along(const Footing& from, Vec2 reach) const {
        const Vec2 start = from.position.at;
        return distance(start, trace(from.polygon, start, start + reach).reached);
    }

    /// Like `trace`, but slides along the walls that it meets. The result is always on the floor.
    [[nodiscard]] Trace slide(PolygonRef start, Vec2 from, Vec2 to) const;

    /// Visits the walls within `reach_m` that face `at` and are on its own floor.
    void for_walls_near(PolygonRef start, Vec2 at, float reach_m,
                        FunctionRef<void(const Side&)> visit) const;

    /// Whether two people who stand there see each other, past walls and floors.
    [[nodiscard]] bool can_see(const Position& from, const Position& to) const;

private:
    [[nodiscard]] std::optional<Footing> nearest_within(const Position& position, float reach_m,
                                                        PolygonRef uncut_start = {}) const;
};

} // namespace thorp
