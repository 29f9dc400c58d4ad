// A locked door is an obstacle, its leaf, with a link through it.
#pragma once

#include "sim/nav/summary.hpp"
#include "sim/protocol/commands.hpp"

namespace thorp {

struct Door {
    uint32_t thing = 0;
    Position middle;
    Vec2 half_span;
};

using DoorEnds = std::array<Position, 2>;

/// It blocks no sight: that depends on whether the door is shut, which `Things` knows.
[[nodiscard]] Block leaf_of(const Door& door);
/// Where someone stands to unlock it, on each side.
[[nodiscard]] DoorEnds ends_of(const Content& content, const Door& door);

/// Makes a link of `fixtures` lead through a door, if `mesh` has floor on both sides of it.
/// `link_ends` must be sorted afterwards.
void lead_through(const Content& content, const Mesh& mesh, const DoorEnds& ends, uint32_t link,
                  Fixtures& fixtures);

/// The doors that the town's files lock, in zones that can sleep, in the order of `is_before`.
/// They are links in those zones' summaries, so locking and unlocking them needs no mesh.
[[nodiscard]] Vector<Door> baked_doors(const Content& content);
[[nodiscard]] bool is_before(const DoorEnds& a, const DoorEnds& b);

} // namespace thorp
