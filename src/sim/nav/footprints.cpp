#include "sim/nav/footprints.hpp"

#include "sim/nav/bake.hpp"

namespace thorp {
namespace {

constexpr float widest_slight_m = 8;
/// The walk round an obstacle keeps this far off the floor that it takes, in steps of this length.
constexpr float skirting_m = 0.05F;
constexpr float skirting_step_m = 0.25F;

bool covers_a_landmark(const Terrain& baked, const Box& reach) {
    bool covers = false;
    const auto is_covered = [&](const Position& position) {
        return reach.overlaps(Box::around(position.at, 0));
    };
    baked.mesh.grid.for_chunks_in(0, reach, [&](uint32_t chunk) {
        if (const ChunkSummary* summary = baked.summaries[chunk].get()) {
            covers = covers ||
                     std::ranges::any_of(summary->landmarks, is_covered, &Landmark::position) ||
                     std::ranges::any_of(summary->gates, [&](const Gate& gate) {
                         return gate.is_link() && is_covered(gate.footing.position);
                     });
        }
    });
    return covers;
}

/// Of a step that is being tried: whether there is floor at its start, and all the way.
struct Skirting {
    bool has_floor = false;
    bool is_open = false;

    Skirting() = default;
    Skirting(const Mesh& mesh, const Position& from, Vec2 to) {
        const std::optional<Footing> footing = mesh.locate(from, weld_m);
        has_floor = footing.has_value();
        is_open =
            has_floor && mesh.trace(footing->polygon, footing->position.at, to).wall == nullptr;
    }

    friend bool operator==(Skirting, Skirting) = default;
};

} // namespace

bool is_slight(const Block& obstacle, float margin_m, const Terrain& baked, const Mesh& now) {
    const Box bounds = bounds_of(obstacle.outline);
    if (obstacle.zone != 0 || obstacle.door != no_index ||
        distance(bounds.low, bounds.high) > widest_slight_m ||
        covers_a_landmark(baked, bounds.grown(2 * margin_m))) {
        return false;
    }
    const Outline loop = offset_outline(convex_hull(obstacle.outline), margin_m + skirting_m);
    Vector<Skirting> steps;
    for (size_t corner = 0; corner < loop.size(); ++corner) {
        const Vec2 start = to_metres(loop[corner]);
        const Vec2 end = to_metres(loop[(corner + 1) % loop.size()]);
        const int count = 1 + static_cast<int>(distance(start, end) / skirting_step_m);
        const Vec2 step = (end - start) / static_cast<float>(count);
        for (int taken = 0; taken < count; ++taken) {
            const Position from{start + step * static_cast<float>(taken), obstacle.z};
            steps.emplace_back(now, from, from.at + step);
            if (steps.back() != Skirting(baked.mesh, from, from.at + step)) {
                return false;
            }
        }
    }
    // Each stretch of floor round it begins just after a step that is not open.
    int stretches = 0;
    for (size_t index = 0; index < steps.size(); ++index) {
        stretches += !steps[index].is_open && steps[(index + 1) % steps.size()].has_floor ? 1 : 0;
    }
    return stretches <= 1;
}

void Footprints::clear() {
    rows_.clear();
    slight_counts_.clear();
}

void Footprints::insert(size_t row, const Footprint& footprint) {
    rows_.insert(rows_.begin() + static_cast<ptrdiff_t>(row), footprint);
}

void Footprints::erase(size_t row) {
    set_slight(row, false);
    rows_.erase(rows_.begin() + static_cast<ptrdiff_t>(row));
}

void Footprints::set_slight(size_t row, bool is_slight) {
    if (std::exchange(rows_[row].is_slight, is_slight) != is_slight) {
        slight_counts_.resize(grid_.chunk_count_of(0));
        grid_.for_chunks_in(0, rows_[row].reach.grown(snap_reach_m), [&](uint32_t chunk) {
            is_slight ? ++slight_counts_[chunk] : --slight_counts_[chunk];
        });
    }
}

} // namespace thorp
