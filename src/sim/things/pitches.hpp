// Where on the floor people stand together. Pure functions; in a zone that sleeps they give back
// the position that they were given.
#pragma once

#include "base/random.hpp"
#include "sim/nav/terrain.hpp"
#include "sim/nav/tiling.hpp"
#include "sim/things/places.hpp"

#include <span>

namespace thorp {

/// As far from `from` by `offset` as a straight walk gets.
[[nodiscard]] Position step_from(const Mesh& mesh, const Position& from, Vec2 offset);

struct PitchWish {
    Position near;
    float reach_m = 0;
    float door_distance_m = 0;
    float ground_cost = 1;          ///< Floor that costs less is a road.
    std::span<const Vec2> taken{};  ///< By other groups,
    std::span<const Vec2> people{}; ///< and by anyone.
};

/// A spot for a conversation: clear of doors, narrow passages, roads and other groups.
[[nodiscard]] Position find_pitch(const Terrain& terrain, const Places& places,
                                  const PitchWish& wish, Random random);

/// A spot anywhere in an open place, and if one can be found, not right beside any of `people`.
[[nodiscard]] Position find_spot_in(const Mesh& mesh, const Place& place,
                                    std::span<const Vec2> people, Random random);

/// Up to `count` spots in rings about a place's middle, or in rows before it, the nearest first.
/// Those that a wall cuts off are left out.
[[nodiscard]] Vector<Spot> lay_out_spots(const Mesh& mesh, const Position& middle, Layout layout,
                                         float facing, uint32_t count);

struct QueueLine {
    Position head;
    Vec2 back; ///< A unit vector.
};

/// Counters stand round the middle of a place. Each one's queue runs outwards, or else wherever
/// there is most room.
[[nodiscard]] QueueLine queue_line(const Mesh& mesh, const Place& place, uint32_t counter,
                                   uint32_t counters, float length_m);

/// From the middle of a cell, along the row or the column that has most room of the two nearest.
[[nodiscard]] QueueLine squared_up(const Mesh& mesh, const Tiling& tiling, const QueueLine& line);

} // namespace thorp
