#pragma once

#include "base/small_list.hpp"
#include "sim/manners/moment.hpp"

namespace thorp {

struct TileSeat {
    uint32_t body = 0;
    Vec2 at;
    Vec2 facing;
};

using TileSeats = SmallList<TileSeat, 8>;

/// Gives each member of a circle a cell. Two stand face to face. More stand round the cell of the
/// `middle`, at its sides before its corners. Whoever has such a cell keeps it.
[[nodiscard]] TileSeats seat_on_tiles(const MannersMoment& moment,
                                      std::span<const uint32_t> members, const Footing& middle);

} // namespace thorp
