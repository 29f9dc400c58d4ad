#include "sim/things/districts.hpp"

#include "base/disjoint_sets.hpp"

#include <algorithm>

namespace thorp {

namespace {

using Arrows = Vector<std::pair<uint32_t, uint32_t>>;

/// Searches depth first from `start` over sorted `arrows`, and calls `leave` for each node that is
/// not yet `seen`, once all that it leads to are.
template <class Leave>
void explore(const Arrows& arrows, uint32_t start, Vector<bool>& seen, const Leave& leave) {
    Vector<std::pair<uint32_t, Arrows::const_iterator>> path;
    const auto enter = [&](uint32_t node) {
        if (!seen[node]) {
            seen[node] = true;
            path.emplace_back(node,
                              std::lower_bound(arrows.begin(), arrows.end(), std::pair(node, 0U)));
        }
    };
    for (enter(start); !path.empty();) {
        const auto [node, next] = path.back();
        if (next != arrows.end() && next->first == node) {
            ++path.back().second;
            enter(next->second);
        } else {
            leave(node);
            path.pop_back();
        }
    }
}

} // namespace

Districts::Districts(const Terrain& terrain, Locks locks) {
    uint32_t regions = 0;
    for (const Shared<ChunkSummary>& summary : terrain.summaries) {
        first_region_.push_back(regions);
        regions += summary != nullptr ? summary->region_count : 0;
    }
    district_of_region_.resize(regions);
    join_by_walking(terrain, locks);
    join_by_circuits();
}

void Districts::join_by_walking(const Terrain& terrain, Locks locks) {
    DisjointSets sets(limit());
    const auto pass = [&](uint32_t chunk, const Gate& gate) {
        const ChunkSummary* beyond = terrain.summaries[gate.beyond].get();
        const uint32_t arrival = beyond != nullptr ? beyond->arrival_from(gate) : no_index;
        const Link* link = gate.is_link() ? &terrain.fixtures->links[gate.link.link()] : nullptr;
        if (arrival == no_index ||
            (locks == Locks::shut && link != nullptr && link->locked_to != nullptr)) {
            return;
        }
        const uint32_t from = first_region_[chunk] + gate.region;
        const uint32_t to = first_region_[gate.beyond] + beyond->gates[arrival].region;
        if (link == nullptr || !link->one_way) {
            sets.join(from, to);
        } else if (gate.link.end() == 0) {
            drops_.emplace_back(from, to);
        }
    };
    for (uint32_t chunk = 0; chunk < terrain.summaries.size(); ++chunk) {
        if (const Shared<ChunkSummary>& summary = terrain.summaries[chunk]; summary != nullptr) {
            for (const Gate& gate : summary->gates) {
                pass(chunk, gate);
            }
        }
    }
    for (uint32_t region = 0; region < limit(); ++region) {
        district_of_region_[region] = sets.find(region);
    }
    for (Drop& drop : drops_) {
        drop = {sets.find(drop.first), sets.find(drop.second)};
    }
    std::sort(drops_.begin(), drops_.end());
}

/// Kosaraju's method for strongly connected components.
void Districts::join_by_circuits() {
    Vector<bool> seen(limit());
    Vector<uint32_t> finished;
    Arrows backwards;
    for (const auto& [from, to] : drops_) {
        explore(drops_, from, seen, [&](uint32_t node) { finished.push_back(node); });
        backwards.emplace_back(to, from);
    }
    std::sort(backwards.begin(), backwards.end());
    std::reverse(finished.begin(), finished.end());

    DisjointSets sets(limit());
    seen.assign(limit(), false);
    for (const uint32_t root : finished) {
        explore(backwards, root, seen, [&](uint32_t node) { sets.join(root, node); });
    }
    for (uint32_t& district : district_of_region_) {
        district = sets.find(district);
    }
    for (Drop& drop : drops_) {
        drop = {sets.find(drop.first), sets.find(drop.second)};
    }
    std::sort(drops_.begin(), drops_.end());
}

Vector<bool> Districts::reached_from(std::span<const uint32_t> starts) const {
    Vector<bool> reached(limit());
    for (const uint32_t start : starts) {
        explore(drops_, start, reached, [](uint32_t /*node*/) {});
    }
    return reached;
}

} // namespace thorp
