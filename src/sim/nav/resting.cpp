#include "sim/nav/resting.hpp"

#include "sim/nav/bake.hpp"
#include "sim/nav/doors.hpp"

#include <algorithm>

namespace thorp {

namespace {

constexpr uint32_t max_gates_per_border = 1U << 14U;
constexpr Range<float> any_cost{0, far_away};

/// Whether all the places and links that are joined in `before` still are in `after`.
bool joins_as_much(const Terrain& before, const Terrain& after) {
    Vector<Position> spots = before.fixtures->landmarks;
    for (const auto& [chunk, number] : before.fixtures->link_ends) {
        spots.push_back(before.fixtures->position_of({number}));
    }
    Vector<std::pair<uint32_t, uint32_t>> islands;
    for (const Position& spot : spots) {
        const auto island_in = [&](const Terrain& terrain) {
            const std::optional<Anchor> anchor = terrain.anchor(spot, snap_reach_m);
            return anchor ? terrain.island_of(anchor->chunk, anchor->region) : no_index;
        };
        islands.emplace_back(island_in(before), island_in(after));
    }
    std::sort(islands.begin(), islands.end());
    return std::adjacent_find(islands.begin(), islands.end(), [](const auto& a, const auto& b) {
               return a.first == b.first && a.second != b.second;
           }) == islands.end();
}

/// Gives the fixtures without the doors' ends, which a zone that is awake must not see.
Shared<Fixtures> shut_doors(const Content& content, Terrain& terrain) {
    Fixtures fixtures = *terrain.fixtures;
    const Vector<Door> doors = baked_doors(content);
    Vector<uint32_t> touched;
    for (uint32_t index = 0; index < doors.size(); ++index) {
        const Block leaf = leaf_of(doors[index]);
        const std::array cutters{Cutter(leaf.outline, margin_of(content, leaf.zone), leaf.z,
                                        leaf.height_m, leaf.blocks_sight)};
        lead_through(content, terrain.mesh, ends_of(content, doors[index]),
                     count_of(content.level.links()) + index, fixtures);
        Vector<ChunkDraft> drafts;
        terrain.mesh.grid.for_chunks_in(
            leaf.zone, cutters[0].bounds.grown(thing_reach_m), [&](uint32_t chunk) {
                if (const Shared<ChunkMesh>& mesh = terrain.mesh.chunks[chunk]; mesh != nullptr) {
                    drafts.push_back(
                        {chunk, cut_chunk(*mesh, terrain.mesh.grid.bounds(chunk), cutters)});
                }
            });
        const Vector<uint32_t> more = terrain.replace_meshes(std::move(drafts));
        touched.insert(touched.end(), more.begin(), more.end());
    }
    std::sort(fixtures.link_ends.begin(), fixtures.link_ends.end());
    Fixtures for_the_awake = fixtures;
    for_the_awake.link_ends = terrain.fixtures->link_ends;
    terrain.fixtures = share(std::move(fixtures));
    terrain.update_summaries(touched);
    return share(std::move(for_the_awake));
}

void describe_fixtures(Archive& archive, Fixtures& fixtures, const Content& content,
                       const ChunkGrid& grid) {
    archive.list("links", fixtures.links, max_links + max_things, [&](Link& link) {
        for (const size_t end : {0U, 1U}) {
            archive.record("end", link.ends[end], grid.zone_count());
            archive.index("chunk", link.chunks[end], grid.chunk_count());
        }
        archive.field("seconds", link.seconds, {0, longest_link_s});
        archive.field("cost", link.cost, any_cost);
        archive.field("one_way", link.one_way);
    });
    archive.records("landmarks", fixtures.landmarks, max_places, grid.zone_count());
    archive.list("landmarks_by_chunk", fixtures.landmarks_by_chunk, max_places, [&](auto& entry) {
        archive.index("chunk", entry.first, grid.chunk_count());
        archive.index("landmark", entry.second, fixtures.landmarks.size());
    });
    archive.field("likely_cost", fixtures.likely_cost, {0, max_local_metres});
    archive.field("least_cost", fixtures.least_cost, {0, max_local_metres});
    require(
        fixtures.links.size() == content.level.links().size() + baked_doors(content).size() &&
            fixtures.landmarks.size() == content.places.size() &&
            std::is_sorted(fixtures.landmarks_by_chunk.begin(), fixtures.landmarks_by_chunk.end()),
        "the links and places are not those of the town");
}

/// Of a gate, only its spot, its region and its link are stored: the rest follows from its place in
/// the list.
void describe_summary(Archive& archive, ChunkSummary& summary, const Terrain& terrain,
                      uint32_t chunk) {
    const auto describe_spot = [&](Position& position, uint32_t& region) {
        archive.record("at", position.at);
        archive.field("z", position.z, {-max_local_metres, max_local_metres});
        position.zone = terrain.mesh.grid.zone_of(chunk);
        archive.index("region", region, summary.region_count);
    };
    archive.field("regions", summary.region_count, {1, max_polygons_per_chunk});
    for (uint32_t border = 0; border < border_count; ++border) {
        archive.field(
            "first_gate", summary.first_gate[border + 1],
            {summary.first_gate[border], summary.first_gate[border] + max_gates_per_border});
    }
    uint32_t index = 0;
    archive.list(
        "gates", summary.gates, summary.first_gate[border_count] + max_gates_per_border,
        [&](Gate& gate) {
            describe_spot(gate.footing.position, gate.region);
            const auto border = static_cast<size_t>(
                std::upper_bound(summary.first_gate.begin(), summary.first_gate.end(), index) -
                summary.first_gate.begin() - 1);
            if (border == border_count) {
                archive.index("link_end", gate.link.number, 2 * terrain.fixtures->links.size());
                gate.beyond =
                    terrain.fixtures->links[gate.link.link()].chunks[gate.link.other().end()];
            } else {
                gate.border = static_cast<Border>(border);
                gate.rank = index - summary.first_gate[border];
                gate.beyond = terrain.mesh.grid.neighbour(chunk, gate.border);
            }
            ++index;
        });
    archive.list("strides", summary.strides, size_t{index} * index, [&](Stride& stride) {
        archive.field("metres", stride.metres, any_cost);
        archive.field("cost", stride.cost, any_cost);
    });
    archive.list("landmarks", summary.landmarks, max_places,
                 [&](Landmark& landmark) { describe_spot(landmark.position, landmark.region); });
    require(index >= summary.first_gate[border_count] &&
                summary.strides.size() == size_t{index} * index,
            "a summary lacks some of its gates");
}

void check_gates_meet(const Terrain& terrain) {
    const auto gates_along = [&](uint32_t chunk, Border border) {
        const ChunkSummary* summary = chunk != no_index ? terrain.summaries[chunk].get() : nullptr;
        const auto side = static_cast<size_t>(border);
        return summary != nullptr ? summary->first_gate[side + 1] - summary->first_gate[side] : 0;
    };
    for (uint32_t chunk = 0; chunk < terrain.summaries.size(); ++chunk) {
        for (const Border border : {Border::east, Border::north, Border::west, Border::south}) {
            require(gates_along(chunk, border) ==
                        gates_along(terrain.mesh.grid.neighbour(chunk, border), opposite(border)),
                    "two summaries disagree on their gates");
        }
    }
}

void describe_summaries(Archive& archive, Terrain& terrain) {
    const ChunkGrid& grid = terrain.mesh.grid;
    for (uint32_t chunk = grid.chunk_count_of(0); chunk < grid.chunk_count(); ++chunk) {
        bool has_floor = terrain.summaries[chunk] != nullptr;
        ChunkSummary summary = has_floor ? *terrain.summaries[chunk] : ChunkSummary();
        archive.field("has_floor", has_floor);
        if (has_floor) {
            describe_summary(archive, summary, terrain, chunk);
            terrain.summaries[chunk] = share(std::move(summary));
        }
    }
    check_gates_meet(terrain);
}

Terrain asleep(const Content& content, Terrain terrain) {
    const ChunkGrid& grid = terrain.mesh.grid;
    terrain.fixtures = shut_doors(content, terrain);
    terrain.mesh.chunks.assign(grid.chunk_count(), nullptr);
    std::fill_n(terrain.summaries.begin(), grid.chunk_count_of(0), nullptr);
    terrain.update_summaries({});
    return terrain;
}

} // namespace

RestingTerrain put_all_to_sleep(const Content& content, const Terrain& as_begun,
                                const Terrain& built_up) {
    if (as_begun.mesh.grid.zone_count() == 1 || joins_as_much(as_begun, built_up)) {
        return {asleep(content, built_up)};
    }
    return {asleep(content, as_begun), asleep(content, built_up).summaries};
}

void describe_resting(Archive& archive, RestingTerrain& resting, const Content& content) {
    const ChunkGrid& grid = resting.mesh.grid;
    Fixtures fixtures = archive.is_reading() ? Fixtures() : *resting.fixtures;
    describe_fixtures(archive, fixtures, content, grid);
    if (archive.is_reading()) {
        fixtures.index_links(count_of(content.level.links()), grid.zone_count());
        resting.fixtures = share(std::move(fixtures));
    }
    describe_summaries(archive, resting);
    resting.update_summaries({});
    bool plots_can_block = !resting.once_built.empty();
    archive.field("plots_can_block", plots_can_block);
    if (plots_can_block) {
        Terrain built = resting;
        built.summaries = std::move(resting.once_built);
        built.summaries.resize(grid.chunk_count());
        describe_summaries(archive, built);
        resting.once_built = std::move(built.summaries);
    }
}

} // namespace thorp
