#include "sim/nav/route_cache.hpp"

#include "base/hash.hpp"

#include <bit>
#include <cstring>

namespace thorp {
namespace {

constexpr size_t generation_bytes = size_t{12} << 20U;
constexpr size_t bytes_beside_waypoints = 256;

uint64_t hash_of(const RouteRequest& request) {
    return hash_combine(std::bit_cast<uint64_t>(request.from.at),
                        std::bit_cast<uint64_t>(request.to.at));
}

size_t bytes_of(const Route& route) {
    return bytes_beside_waypoints +
           (route.path != nullptr ? route.path->points.size() * sizeof(Waypoint) : 0);
}

/// Bit for bit, since a route from -0 starts at -0, and the state's hash would see that.
bool is_same(const RouteRequest& a, const RouteRequest& b) {
    using Bits = std::array<uint32_t, 4>;
    return std::bit_cast<Bits>(a.from) == std::bit_cast<Bits>(b.from) &&
           std::bit_cast<Bits>(a.to) == std::bit_cast<Bits>(b.to) && a.exact == b.exact;
}

} // namespace

const Route* RouteCache::find(const RouteRequest& request) const {
    const uint64_t hash = hash_of(request);
    for (const Generation& generation : generations_) {
        const uint32_t row = generation.index.find(hash, [&](uint32_t candidate) {
            return is_same(generation.entries[candidate].first, request);
        });
        if (row != no_index) {
            return &generation.entries[row].second;
        }
    }
    return nullptr;
}

void RouteCache::add(const RouteRequest& request, const Route& route) {
    if (generations_[0].bytes > generation_bytes) {
        generations_[1] = std::exchange(generations_[0], {});
    }
    Generation& newer = generations_[0];
    newer.entries.emplace_back(request, route);
    newer.index.insert(hash_of(request), count_of(newer.entries) - 1);
    newer.bytes += bytes_of(route);
}

void RouteCache::forget_near(const Box& changed) {
    for (Generation& generation : generations_) {
        std::erase_if(generation.entries, [&](const std::pair<RouteRequest, Route>& entry) {
            return entry.second.path == nullptr || entry.second.cost.searched.overlaps(changed);
        });
        generation.index.clear();
        generation.bytes = 0;
        for (uint32_t row = 0; row < generation.entries.size(); ++row) {
            generation.index.insert(hash_of(generation.entries[row].first), row);
            generation.bytes += bytes_of(generation.entries[row].second);
        }
    }
}

void RouteCache::clear() { generations_ = {}; }

} // namespace thorp
