// Nested dissection of a grid: a line parts it in two, the passages across that line come first,
// and each half is parted likewise. Any way between the halves takes a passage that came earlier.
#pragma once

#include "base/ids.hpp"
#include "base/outline.hpp"

#include <array>

namespace thorp {

class Dissection {
public:
    /// The two cells that a passage joins. They may be the same, or far apart.
    using Passage = std::array<Point, 2>;

    /// Passages that share a cell lie on one branch of a tree.
    struct Node {
        uint32_t passage = 0;
        uint32_t parent = no_index;
        uint32_t depth = 0;
    };

    /// Fills `nodes` with the tree, in which each node is followed by all that lie below it.
    Dissection(std::span<const Passage> passages, Vector<Node>& nodes);

    /// How many nodes, from the root down, the branches of two cells have in common.
    [[nodiscard]] uint32_t shared_depth(Point first, Point second) const;

    [[nodiscard]] size_t bytes() const { return parts_.size() * sizeof(Part); }

private:
    struct Line {
        bool parts_rows = false;
        int32_t at = 0; ///< The first row or column beyond it.

        [[nodiscard]] int32_t coordinate(Point cell) const { return parts_rows ? cell.y : cell.x; }
        [[nodiscard]] size_t side_of(Point cell) const { return coordinate(cell) >= at ? 1 : 0; }
    };
    struct Part {
        Line line;
        uint32_t depth = 0; ///< With its own passages.
        std::array<uint32_t, 2> halves{no_index, no_index};
    };

    [[nodiscard]] static std::optional<Line> best_line(std::span<const Passage> passages,
                                                       std::span<const uint32_t> members);
    uint32_t add_part(std::span<const Passage> passages, std::span<const uint32_t> members,
                      uint32_t parent, Vector<Node>& nodes);

    Vector<Part> parts_; // The whole is the first.
};

} // namespace thorp
