// The mesh covers where the centre of a body of the usual size may be. A wider one uses the same
// mesh, and keeps its centre clear of the walls by what it has more.
#pragma once

#include "sim/nav/mesh.hpp"

namespace thorp {

/// Questions about the mesh for one size of body. Like those of `Mesh`, they only read.
class Clearance {
public:
    /// Part of a line, in metres from its start.
    struct Stretch {
        float from_m = 0;
        float to_m = 0;
    };

    Clearance(const Mesh& mesh, float metres);

    /// The furthest that `fit` moves a spot.
    [[nodiscard]] static float longest_shift_m(float metres) { return 2 * metres; }

    /// How far a spot is from the nearest wall, up to the clearance.
    [[nodiscard]] float room_at(const Footing& spot) const;
    /// The nearest spot with room. Empty if there is none close by, as in a narrow passage.
    [[nodiscard]] std::optional<Footing> fit(const Footing& spot) const;
    /// A straight walk with room all the way. Empty if there is none.
    [[nodiscard]] std::optional<Trace> walk(const Footing& from, Vec2 to) const;
    /// A short step that slides along the walls, and ends no nearer to them than it began.
    [[nodiscard]] Footing slide(const Footing& from, Vec2 to) const;
    /// Appends the stretches of one of a polygon's sides that have room.
    void list_openings(PolygonRef polygon, const Side& side, Vector<Stretch>& openings) const;

    /// Bends a straight walk round the corners that it would graze, and appends the spots by which
    /// it then goes. Its ends are fitted too. False if it passes between walls that are too close.
    [[nodiscard]] bool widen(const Footing& from, Vec2 to, Vector<Footing>& spots) const;

    /// Steps so far, for budgets.
    [[nodiscard]] uint32_t work() const { return work_; }

private:
    /// Where a line comes nearest to a wall.
    struct Pinch {
        float gap_m = far_away;
        Vec2 on_line;
        Vec2 away; ///< A unit vector.
    };

    void for_walls_along(PolygonRef start, Vec2 from, Vec2 to,
                         FunctionRef<void(const Side&)> visit) const;
    [[nodiscard]] Pinch pinch_along(const Footing& from, Vec2 to) const;
    [[nodiscard]] std::optional<Footing> push_off(Footing spot, float least_m,
                                                  float wanted_m) const;
    [[nodiscard]] bool go_round(const Footing& to, int bends, Vector<Footing>& spots) const;

    const Mesh& mesh_;
    float metres_;
    float least_m_; // Corners are rounded by straight lines, which may cut in to this.
    mutable uint32_t work_ = 0;
};

} // namespace thorp
