#include "sim/nav/stitch.hpp"

#include "base/disjoint_sets.hpp"

#include <tuple>

namespace thorp {
namespace {

constexpr float narrowest_portal_m = 0.0015F;
constexpr float facing_cosine = -0.7F;
/// A wall is not divided for a shorter stretch than this that is open, or that is not.
constexpr float shortest_stretch_m = 0.05F;

/// Part of an edge, in metres from its start, and the polygon beyond.
struct Overlap {
    float from = 0;
    float to = 0;
    float gap = 0;
    PolygonRef neighbour;
};

/// The whole edge that a side begins, however it was divided.
Side edge_from(std::span<const Side> sides, size_t first) {
    Side edge = sides[first];
    for (++first; first < sides.size() && !sides[first].starts_edge; ++first) {
        edge.end = sides[first].end;
    }
    return edge;
}

bool begins_edge(std::span<const Side> sides, size_t index) {
    return index == 0 || sides[index].starts_edge;
}

/// Lists that each edge uses in turn.
struct StitchScratch {
    Vector<Overlap> found;
    Vector<Overlap> claimed;
};

Border border_faced(Vec2 outwards) {
    if (std::abs(outwards.x) > std::abs(outwards.y)) {
        return outwards.x > 0 ? Border::east : Border::west;
    }
    return outwards.y > 0 ? Border::north : Border::south;
}

/// Divides one edge into sides.
class EdgeStitcher {
public:
    EdgeStitcher(const Mesh& mesh, PolygonRef owner, const Side& edge, StitchScratch& scratch)
        : mesh_(mesh), owner_(owner), edge_(edge), along_(left_of(edge.outwards)),
          length_(distance(edge.start, edge.end)), found_(scratch.found),
          claimed_(scratch.claimed) {
        claimed_.clear();
        reach_.include(edge.start);
        reach_.include(edge.end);
        reach_ = reach_.grown(weld_m);
    }

    void add_sides(ChunkMesh& result) {
        claim_from(owner_.chunk());
        claim_from(mesh_.grid.neighbour(owner_.chunk(), border_faced(edge_.outwards)));
        std::sort(claimed_.begin(), claimed_.end(),
                  [](const Overlap& a, const Overlap& b) { return a.from < b.from; });
        // A wall shorter than the weld is only rounding: the portal next to it takes it over.
        float done = 0;
        for (size_t index = 0; index < claimed_.size(); ++index) {
            const Overlap& portal = claimed_[index];
            if (portal.from - done > weld_m) {
                add_wall(result, std::exchange(done, portal.from), portal.from);
            }
            const bool last = index + 1 == claimed_.size() && length_ - portal.to <= weld_m;
            const float end = last ? length_ : portal.to;
            add_side(result, std::exchange(done, end), end, portal.neighbour, false);
        }
        if (done < length_) {
            add_wall(result, done, length_);
        }
    }

private:
    [[nodiscard]] Vec2 point_at(float metres) const {
        return metres >= length_ ? edge_.end : edge_.start + along_ * metres;
    }

    /// Gives whatever is still unclaimed of the edge to a chunk's polygons, the nearest first.
    void claim_from(uint32_t chunk) {
        if (chunk == no_index || mesh_.chunks[chunk] == nullptr ||
            !mesh_.grid.bounds(chunk).overlaps(reach_)) {
            return;
        }
        found_.clear();
        const ChunkMesh& there = *mesh_.chunks[chunk];
        for (uint32_t index = 0; index < there.polygons.size(); ++index) {
            const PolygonRef other = PolygonRef::make(chunk, index);
            if (there.polygons[index].bounds.overlaps(reach_) && other != owner_) {
                add_overlaps(other, there.sides_of(there.polygons[index]));
            }
        }
        std::sort(found_.begin(), found_.end(), [](const Overlap& a, const Overlap& b) {
            return std::tie(a.gap, a.neighbour.bits, a.from, a.to) <
                   std::tie(b.gap, b.neighbour.bits, b.from, b.to);
        });
        for (const Overlap& overlap : found_) {
            claim(overlap, 0);
        }
    }

    void add_overlaps(PolygonRef other, std::span<const Side> sides) {
        for (size_t index = 0; index < sides.size(); ++index) {
            if (dot(sides[index].outwards, edge_.outwards) <= facing_cosine &&
                begins_edge(sides, index)) {
                add_overlap(other, edge_from(sides, index));
            }
        }
    }

    void add_overlap(PolygonRef other, const Side& edge) {
        const float from = std::max(0.0F, dot(edge.end - edge_.start, along_));
        const float to = std::min(length_, dot(edge.start - edge_.start, along_));
        if (to - from < narrowest_portal_m) {
            return;
        }
        float gap = 0;
        for (const Vec2 end : {point_at(from), point_at(to)}) {
            gap = std::max(gap, std::abs(edge.distance_outside(end)));
            if (std::abs(mesh_.polygon(other).plane.z_at(end) -
                         mesh_.polygon(owner_).plane.z_at(end)) > step_height_m) {
                return;
            }
        }
        if (gap <= weld_m) {
            found_.push_back({from, to, gap, other});
        }
    }

    /// Claims the parts of `wanted` that the claims from `first` on leave free.
    void claim(Overlap wanted, size_t first) {
        if (wanted.to - wanted.from < narrowest_portal_m) {
            return;
        }
        for (size_t index = first; index < claimed_.size(); ++index) {
            if (const Overlap taken = claimed_[index];
                taken.from < wanted.to && wanted.from < taken.to) {
                claim({wanted.from, taken.from, wanted.gap, wanted.neighbour}, index + 1);
                claim({taken.to, wanted.to, wanted.gap, wanted.neighbour}, index + 1);
                return;
            }
        }
        claimed_.push_back(wanted);
    }

    [[nodiscard]] bool is_open_at(const ChunkMesh& mesh, float metres) const {
        const Vec2 at = point_at(metres);
        const float z = mesh_.polygon(owner_).plane.z_at(at);
        return std::any_of(
            mesh.open_edges.begin(), mesh.open_edges.end(), [&](const OpenEdge& open) {
                return z >= open.low_z && z <= open.high_z &&
                       distance(nearest_on_segment(open.start, open.end, at), at) <= weld_m;
            });
    }

    /// Adds a side for each stretch that is open or is not, as where a counter continues a wall.
    void add_wall(ChunkMesh& result, float from, float to) const {
        Vector<float> marks;
        for (const OpenEdge& open : result.open_edges) {
            for (const Vec2 end : {open.start, open.end}) {
                if (const float metres = dot(end - edge_.start, along_);
                    std::abs(edge_.distance_outside(end)) <= weld_m &&
                    metres > from + shortest_stretch_m && metres < to - shortest_stretch_m) {
                    marks.push_back(metres);
                }
            }
        }
        std::sort(marks.begin(), marks.end());
        const auto mark_at = [&](size_t index) { return index < marks.size() ? marks[index] : to; };
        bool is_open = is_open_at(result, (from + mark_at(0)) / 2);
        for (size_t index = 0; index < marks.size(); ++index) {
            if (mark_at(index + 1) - marks[index] >= shortest_stretch_m &&
                is_open_at(result, (marks[index] + mark_at(index + 1)) / 2) != is_open) {
                add_side(result, from, marks[index], {}, !is_open);
                from = marks[index];
                is_open = !is_open;
            }
        }
        add_side(result, from, to, {}, !is_open);
    }

    void add_side(ChunkMesh& result, float from, float to, PolygonRef neighbour,
                  bool blocks_sight) const {
        result.sides.push_back(
            {point_at(from), point_at(to), edge_.outwards, neighbour, from == 0, blocks_sight});
    }

    const Mesh& mesh_;
    PolygonRef owner_;
    Side edge_;
    Vec2 along_;
    float length_;
    Box reach_;
    Vector<Overlap>& found_;
    Vector<Overlap>& claimed_;
};

void number_regions(ChunkMesh& mesh, uint32_t chunk) {
    DisjointSets sets(count_of(mesh.polygons));
    for (uint32_t index = 0; index < mesh.polygons.size(); ++index) {
        for (const Side& side : mesh.sides_of(mesh.polygons[index])) {
            if (side.neighbour && side.neighbour.chunk() == chunk) {
                sets.join(index, side.neighbour.index());
            }
        }
    }
    for (uint32_t index = 0; index < mesh.polygons.size(); ++index) {
        const uint32_t first = sets.find(index);
        mesh.polygons[index].region = first == index ? static_cast<uint16_t>(mesh.region_count++)
                                                     : mesh.polygons[first].region;
    }
}

void mark_ends_at_walls(ChunkMesh& mesh) {
    Vector<Point> wall_ends;
    for (const Side& side : mesh.sides) {
        if (!side.neighbour) {
            wall_ends.push_back(to_point(side.start));
            wall_ends.push_back(to_point(side.end));
        }
    }
    std::sort(wall_ends.begin(), wall_ends.end());
    for (Side& side : mesh.sides) {
        const auto is_at_wall = [&](Vec2 end) {
            return !side.neighbour ||
                   std::binary_search(wall_ends.begin(), wall_ends.end(), to_point(end));
        };
        side.starts_at_wall = is_at_wall(side.start);
        side.ends_at_wall = is_at_wall(side.end);
    }
}

void note_costs(ChunkMesh& mesh) {
    const auto [least, most] =
        std::minmax_element(mesh.polygons.begin(), mesh.polygons.end(),
                            [](const Polygon& a, const Polygon& b) { return a.cost < b.cost; });
    mesh.least_cost = least->cost;
    mesh.has_one_cost = least->cost == most->cost;
}

} // namespace

ChunkMesh stitch(const Mesh& mesh, uint32_t chunk) {
    ChunkMesh result;
    result.polygons = mesh.chunks[chunk]->polygons;
    result.open_edges = mesh.chunks[chunk]->open_edges;
    result.screens = mesh.chunks[chunk]->screens;
    result.sides.reserve(mesh.chunks[chunk]->sides.size());
    StitchScratch scratch;
    for (uint32_t index = 0; index < result.polygons.size(); ++index) {
        const PolygonRef owner = PolygonRef::make(chunk, index);
        Polygon& polygon = result.polygons[index];
        polygon.first_side = count_of(result.sides);
        const std::span<const Side> sides = mesh.sides(owner);
        for (size_t side = 0; side < sides.size(); ++side) {
            if (begins_edge(sides, side)) {
                EdgeStitcher(mesh, owner, edge_from(sides, side), scratch).add_sides(result);
            }
        }
        polygon.side_count = count_of(result.sides) - polygon.first_side;
    }
    result.sides.shrink_to_fit();
    number_regions(result, chunk);
    mark_ends_at_walls(result);
    note_costs(result);
    return result;
}

} // namespace thorp
