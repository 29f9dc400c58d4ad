#pragma once

#include "base/jobs.hpp"
#include "sim/crowd/neighbour_grid.hpp"

namespace thorp {

/// Works out how to push overlapping bodies apart. One search finds the pairs that are close, and
/// each pass then looks at those alone.
class Contacts {
public:
    struct Push {
        uint32_t body = 0;
        Vec2 by;
    };

    static constexpr uint32_t pass_count = 6;

    Contacts(const NeighbourGrid& grid, Jobs& jobs, const CrowdKernels& kernels)
        : grid_(grid), jobs_(jobs), kernels_(kernels) {}

    /// Call this once the grid is built.
    void find_close_pairs(uint32_t body_count);

    /// One push for each body that overlaps others, from where the grid now has them. The first
    /// pass keeps a skin between bodies; later ones act only where that is nearly gone.
    [[nodiscard]] std::span<const Push> find_pushes(uint32_t pass);

private:
    struct Overlap {
        RowPair rows;
        Vec2 apart; ///< The move of the second that would undo it.
    };

    /// One job's share of the rows.
    struct Stretch {
        Vector<RowPair> pairs;
        uint32_t pair_count = 0;
        Vector<Overlap> overlaps;
    };

    void find_overlaps(Stretch& stretch, float least_m) const;
    void push(uint32_t row, uint32_t other_row, Vec2 apart);

    const NeighbourGrid& grid_;
    Jobs& jobs_;
    const CrowdKernels& kernels_;
    Vector<Stretch> stretches_; // Spare ones keep their memory.
    uint32_t stretch_count_ = 0;
    Vector<Push> pushes_;
    Vector<uint32_t> push_of_body_; // `no_index` between passes.
};

} // namespace thorp
