#include "sim/crowd/contacts.hpp"

namespace thorp {
namespace {

constexpr uint32_t rows_per_stretch = max_rows_per_call;
/// Overlaps are undone with this much to spare, so that the next push does not bring them back.
constexpr float skin_m = 0.035F;
/// Each pass leaves a pair alone that has lost no more of its skin than this.
constexpr std::array<float, Contacts::pass_count> bearable_m{0, 0.02F, 0.025F, 0.03F, 0.03F, 0.03F};
/// Bodies this much further apart than their skins could still be pushed together.
constexpr float close_margin_m = 0.12F;
constexpr float same_spot_m = 0.001F;
constexpr float yield_if_nearer = 0.25F;

/// A body's share of undoing an overlap, by how far each of the two has left to go.
float share_of_yielding(float mine_m, float theirs_m) {
    if (theirs_m == never_yields) {
        return 1;
    }
    const float unless_nearer = mine_m > theirs_m ? 1 - yield_if_nearer : 0.5F;
    return mine_m < theirs_m ? yield_if_nearer : unless_nearer;
}

/// The smaller of two bodies does more of the yielding.
float by_weight(float share, float mine_m, float theirs_m) {
    const float weighted = share * square(theirs_m);
    return mine_m == theirs_m ? share : weighted / (weighted + (1 - share) * square(mine_m));
}

/// Two on the very same spot part along a line that their rows give them.
Vec2 parting_line(RowPair rows) {
    constexpr uint32_t twists = 4;
    return direction_of(
        {static_cast<float>(rows.second) - static_cast<float>(rows.first),
         static_cast<float>(rows.second % twists) - static_cast<float>(rows.first % twists)});
}

} // namespace

void Contacts::find_close_pairs(uint32_t body_count) {
    stretch_count_ = (body_count + rows_per_stretch - 1) / rows_per_stretch;
    stretches_.resize(std::max<size_t>(stretches_.size(), stretch_count_));
    push_of_body_.resize(body_count, no_index);
    pushes_.reserve(push_of_body_.capacity());
    jobs_.run(stretch_count_, [&](uint32_t index) {
        Stretch& stretch = stretches_[index];
        stretch.pairs.resize(size_t{rows_per_stretch} * max_pairs_per_row);
        stretch.overlaps.reserve(rows_per_stretch);
        const RowRun rows{index * rows_per_stretch,
                          std::min(body_count, (index + 1) * rows_per_stretch)};
        stretch.pair_count = kernels_.find_pairs(
            grid_.sorted(), grid_.pair_search(rows, skin_m + close_margin_m), stretch.pairs.data());
        find_overlaps(stretch, bearable_m[0]);
    });
}

void Contacts::find_overlaps(Stretch& stretch, float least_m) const {
    const SortedBodies& bodies = grid_.sorted();
    stretch.overlaps.clear();
    for (const RowPair rows : std::span(stretch.pairs).first(stretch.pair_count)) {
        const Vec2 offset{bodies.x[rows.second] - bodies.x[rows.first],
                          bodies.y[rows.second] - bodies.y[rows.first]};
        const float touching_m = bodies.radius[rows.first] + bodies.radius[rows.second] + skin_m;
        if (length_squared(offset) < square(touching_m - least_m)) {
            const float metres = length(offset);
            stretch.overlaps.push_back({rows, metres > same_spot_m
                                                  ? offset * ((touching_m - metres) / metres)
                                                  : parting_line(rows) * touching_m});
        }
    }
}

std::span<const Contacts::Push> Contacts::find_pushes(uint32_t pass) {
    if (pass > 0) {
        jobs_.run(stretch_count_,
                  [&](uint32_t index) { find_overlaps(stretches_[index], bearable_m[pass]); });
    }
    pushes_.clear();
    for (const Stretch& stretch : std::span(stretches_).first(stretch_count_)) {
        for (const Overlap& overlap : stretch.overlaps) {
            push(overlap.rows.first, overlap.rows.second, -overlap.apart);
            push(overlap.rows.second, overlap.rows.first, overlap.apart);
        }
    }
    for (const Push& each : pushes_) {
        push_of_body_[each.body] = no_index;
    }
    return pushes_;
}

void Contacts::push(uint32_t row, uint32_t other_row, Vec2 apart) {
    const uint32_t body = grid_.body_in_row(row);
    if (push_of_body_[body] == no_index) {
        push_of_body_[body] = count_of(pushes_);
        pushes_.push_back({body, {}});
    }
    const float share =
        share_of_yielding(grid_.metres_left_in_row(row), grid_.metres_left_in_row(other_row));
    const float* radius = grid_.sorted().radius;
    pushes_[push_of_body_[body]].by += apart * by_weight(share, radius[row], radius[other_row]);
}

} // namespace thorp
