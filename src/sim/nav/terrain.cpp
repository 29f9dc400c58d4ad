#include "sim/nav/terrain.hpp"

#include "base/disjoint_sets.hpp"
#include "base/sorted.hpp"
#include "sim/nav/stitch.hpp"

namespace thorp {

Vector<uint32_t> Terrain::replace_meshes(Vector<ChunkDraft> drafts) {
    Vector<uint32_t> touched;
    for (ChunkDraft& draft : drafts) {
        mesh.chunks[draft.chunk] =
            draft.mesh.polygons.empty() ? nullptr : share(std::move(draft.mesh));
        touched.push_back(draft.chunk);
        for (uint32_t border = 0; border < border_count; ++border) {
            touched.push_back(mesh.grid.neighbour(draft.chunk, static_cast<Border>(border)));
        }
    }
    std::erase(touched, no_index);
    sort_and_thin(touched);
    for (const uint32_t chunk : touched) {
        if (mesh.chunks[chunk] != nullptr) {
            mesh.chunks[chunk] = share(stitch(mesh, chunk));
        }
    }
    return touched;
}

void Terrain::summarise_again(std::span<const uint32_t> chunks) {
    for (const uint32_t chunk : chunks) {
        summaries[chunk] =
            mesh.chunks[chunk] != nullptr ? share(summarise(mesh, *fixtures, chunk)) : nullptr;
    }
}

void Terrain::update_summaries(std::span<const uint32_t> chunks) {
    summaries.resize(mesh.chunks.size());
    summarise_again(chunks);
    connectivity_.find(summaries);
    if (ways_out_.empty()) {
        find_ways_out();
    }
}

void Terrain::revise_summaries(std::span<const uint32_t> sorted_chunks) {
    Vector<Shared<ChunkSummary>> before;
    for (const uint32_t chunk : sorted_chunks) {
        before.push_back(summaries[chunk]);
    }
    summarise_again(sorted_chunks);
    connectivity_.update(summaries, sorted_chunks, before);
}

ZoneChunks Terrain::chunks_of(uint32_t zone) const {
    const uint32_t first = mesh.grid.first_chunk_of(zone);
    const uint32_t end = first + mesh.grid.chunk_count_of(zone);
    return {{mesh.chunks.begin() + first, mesh.chunks.begin() + end},
            {summaries.begin() + first, summaries.begin() + end},
            indexes[zone]};
}

void Terrain::put_zone(uint32_t zone, const ZoneChunks& chunks) {
    const uint32_t first = mesh.grid.first_chunk_of(zone);
    std::copy(chunks.meshes.begin(), chunks.meshes.end(), mesh.chunks.begin() + first);
    std::copy(chunks.summaries.begin(), chunks.summaries.end(), summaries.begin() + first);
    indexes[zone] = chunks.index;
}

uint32_t Terrain::island_count() const {
    Vector<uint32_t> islands;
    for (uint32_t chunk = 0; chunk < summaries.size(); ++chunk) {
        for (uint32_t region = 0;
             summaries[chunk] != nullptr && region < summaries[chunk]->region_count; ++region) {
            islands.push_back(island_of(chunk, region));
        }
    }
    sort_and_thin(islands);
    return count_of(islands);
}

void Terrain::find_ways_out() {
    ways_out_.resize(mesh.grid.zone_count());
    Vector<uint32_t> queue;
    for (uint32_t root = 0, next = 0; root < ways_out_.size(); ++root) {
        if (ways_out_[root].depth == no_index) {
            ways_out_[root].depth = 0;
            queue.push_back(root);
        }
        for (; next < queue.size(); ++next) {
            for (const LinkEnd here : fixtures->doors_into[queue[next]]) {
                const uint32_t zone = fixtures->position_of(here.other()).zone;
                if (ways_out_[zone].depth == no_index) {
                    ways_out_[zone] = {here.other(), ways_out_[queue[next]].depth + 1};
                    queue.push_back(zone);
                }
            }
        }
    }
}

float Terrain::rough_distance_between_zones(Position from, Position to) const {
    const std::optional<float> metres = lead_into_one_zone(from, to);
    return metres ? *metres + distance(from.at, to.at) : max_local_metres;
}

std::optional<float> Terrain::lead_into_one_zone(Position& from, Position& to) const {
    float metres = 0;
    while (from.zone != to.zone) {
        Position& deeper = ways_out_[from.zone].depth >= ways_out_[to.zone].depth ? from : to;
        const WayOut& way = ways_out_[deeper.zone];
        if (way.depth == 0) {
            return std::nullopt;
        }
        metres += distance(deeper.at, fixtures->position_of(way.inside).at) +
                  fixtures->links[way.inside.link()].cost;
        deeper = fixtures->position_of(way.inside.other());
    }
    return metres;
}

std::optional<Anchor> Terrain::anchor(const Position& position, float reach_m) const {
    const uint32_t home = mesh.grid.chunk_at(position);
    if (mesh.chunks[home] == nullptr && summaries[home] != nullptr) {
        return anchor_without_mesh(position);
    }
    const std::optional<Footing> footing = mesh.locate(position, reach_m);
    return footing ? std::optional(anchor_at(*footing)) : std::nullopt;
}

std::optional<Anchor> Terrain::anchor_without_mesh(const Position& position) const {
    Anchor result{{position, {}}, mesh.grid.chunk_at(position), 0};
    if (!mesh.grid.bounds(result.chunk).overlaps(Box::around(position.at, weld_m))) {
        return std::nullopt;
    }
    float least = far_away;
    const auto consider = [&](const Position& known, uint32_t region) {
        if (const float apart =
                length_squared(known.at - position.at) + square(known.z - position.z);
            apart < least) {
            least = apart;
            result.region = region;
        }
    };
    for (const Landmark& landmark : summaries[result.chunk]->landmarks) {
        consider(landmark.position, landmark.region);
    }
    for (const Gate& gate : summaries[result.chunk]->gates) {
        consider(gate.footing.position, gate.region);
    }
    return result;
}

} // namespace thorp
