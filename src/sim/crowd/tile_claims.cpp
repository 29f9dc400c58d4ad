#include "sim/crowd/tile_claims.hpp"

#include "base/hash.hpp"
#include "sim/crowd/kernels.hpp"

namespace thorp {
namespace {

uint64_t hash_of_cell(uint32_t zone, Point cell) {
    return hash_combine(zone, std::bit_cast<uint64_t>(cell));
}

} // namespace

void TileClaims::list() {
    index_.clear();
    index_.reserve(size_t{3} * bodies_.count());
    for (uint32_t body = 0; body < bodies_.count(); ++body) {
        // One who avoids nobody walks through them, and a link takes no room.
        if (!bodies_.is_on_link(body) && (bodies_.avoids[body] != 0 || bodies_.stands(body))) {
            add(body, bodies_.at[body]);
            if (bodies_.walk[body].is_stepping) {
                note_step(body);
            }
        }
    }
}

void TileClaims::add(uint32_t body, Vec2 at) {
    index_.insert(hash_of_cell(bodies_.zone[body], tiling_.cell_at(bodies_.zone[body], at)), body);
}

uint32_t TileClaims::holder_of(Point cell, uint32_t body) const {
    const uint32_t zone = bodies_.zone[body];
    uint32_t first = no_index;
    static_cast<void>(index_.find(hash_of_cell(zone, cell), [&](uint32_t other) {
        const Walk& walk = bodies_.walk[other];
        const bool holds = other != body && bodies_.zone[other] == zone &&
                           std::abs(bodies_.z[other] - bodies_.z[body]) < same_storey_m &&
                           (tiling_.cell_at(zone, bodies_.at[other]) == cell ||
                            (walk.is_stepping && tiling_.cell_at(zone, walk.step_to) == cell));
        first = holds ? std::min(first, other) : first;
        return false; // All are looked at, so that the order in the index cannot show.
    }));
    return first;
}

} // namespace thorp
