#pragma once

#include "base/jobs.hpp"
#include "sim/crowd/bodies.hpp"
#include "sim/crowd/kernels.hpp"

#include <array>

namespace thorp {

/// As `metres_left`, for a body that only the game moves: others do all of the yielding.
constexpr float never_yields = -1;

/// A copy of the bodies' hot fields, sorted by cell, made afresh each tick. Cells in a row lie next
/// to each other, so the neighbours in a box are a few runs of rows that vectors load directly.
///
/// The grid wraps round, so its size follows the number of bodies and not the size of the level.
/// Bodies that only share a cell by wrapping fail the kernels' tests of distance.
class NeighbourGrid {
public:
    static constexpr float max_reach_m = 12;
    using Runs = std::array<RowRun, 32>;

    void build(const Bodies& bodies, Jobs& jobs);

    /// The bodies within `reach_m` of `centre`, and some others. The result points into `runs`.
    [[nodiscard]] Neighbours around(uint32_t body, Vec2 centre, float reach_m, Runs& runs) const {
        const uint32_t first_column = column_of(centre.x - reach_m);
        const uint32_t last_column = column_of(centre.x + reach_m);
        const uint32_t last_line = line_of(centre.y + reach_m);
        size_t count = 0;
        for (uint32_t line = line_of(centre.y - reach_m);; line = (line + 1) & (lines_ - 1)) {
            const uint32_t* starts = &first_row_[size_t{line} * columns_];
            if (first_column <= last_column) {
                runs[count++] = {starts[first_column], starts[last_column + 1]};
            } else {
                runs[count++] = {starts[first_column], starts[columns_]};
                runs[count++] = {starts[0], starts[last_column + 1]};
            }
            if (line == last_line) {
                break;
            }
        }
        return {runs.data(), count, row_of_body_[body]};
    }

    [[nodiscard]] const SortedBodies& sorted() const { return sorted_; }

    [[nodiscard]] PairSearch pair_search(RowRun rows, float gap_m) const {
        const float reach_m = 2 * widest_radius_ + gap_m;
        return {rows, gap_m, static_cast<uint32_t>(reach_m / cell_width_m) + 1,
                static_cast<uint32_t>(reach_m / grid_line_m) + 1, reach_m};
    }

    [[nodiscard]] uint32_t body_in_row(uint32_t row) const { return body_of_row_[row]; }
    [[nodiscard]] float metres_left_in_row(uint32_t row) const { return metres_left_[row]; }

    /// Calls `visit(other, metres_left)` for each other body on the same floor within `reach_m`.
    /// `metres_left` is as it stood when the grid was built.
    template <class Visit>
    void for_bodies_near(uint32_t body, Vec2 centre, float reach_m, const Visit& visit) const {
        Runs runs;
        const Neighbours near = around(body, centre, reach_m, runs);
        for (const RowRun run : std::span(near.runs, near.run_count)) {
            for (uint32_t row = run.begin; row < run.end; ++row) {
                if (length_squared(Vec2{x_[row], y_[row]} - centre) <= square(reach_m) &&
                    row != near.self && zone_[row] == zone_[near.self] &&
                    std::abs(z_[row] - z_[near.self]) < same_storey_m) {
                    visit(body_of_row_[row], metres_left_[row]);
                }
            }
        }
    }

    [[nodiscard]] float metres_left(uint32_t body) const {
        return metres_left_[row_of_body_[body]];
    }

    /// For small moves: the body stays in its cell.
    void nudge(uint32_t body, Vec2 at) {
        x_[row_of_body_[body]] = at.x;
        y_[row_of_body_[body]] = at.y;
    }

    [[nodiscard]] float widest_radius() const { return widest_radius_; }

private:
    static constexpr float cell_width_m = 1;

    [[nodiscard]] uint32_t column_of(float x) const {
        return static_cast<uint32_t>(static_cast<int32_t>((x + grid_shift_m) / cell_width_m)) &
               (columns_ - 1);
    }
    [[nodiscard]] uint32_t line_of(float y) const {
        return static_cast<uint32_t>(static_cast<int32_t>((y + grid_shift_m) / grid_line_m)) &
               (lines_ - 1);
    }
    void resize(uint32_t count);

    uint32_t columns_ = 0;
    uint32_t lines_ = 0;
    float widest_radius_ = 0;
    Vector<uint32_t> first_row_; // By cell, and one more.
    SortedBodies sorted_{};
    Vector<uint32_t> cell_of_row_;
    Vector<uint32_t> row_of_body_;
    Vector<uint32_t> body_of_row_;
    Vector<float> x_;
    Vector<float> y_;
    Vector<float> z_;
    Vector<float> velocity_x_;
    Vector<float> velocity_y_;
    Vector<float> radius_;
    Vector<float> metres_left_;
    Vector<int32_t> zone_;
};

} // namespace thorp
