#pragma once

#include "base/float4.hpp"
#include "sim/content/rules.hpp"

namespace thorp {

/// The lanes of a choice, in order of the most that each could score. Each bound has its lane in
/// its lowest bits, so that no two are equal and the greatest is found without a branch.
class Ranking {
public:
    /// All lanes must then be set.
    explicit Ranking(uint32_t width) : width_(width) {}

    void set(uint32_t first_lane, Float4 bounds) {
        bounds.numbered(first_lane, lane_bits).store(&ranks_[first_lane]);
    }

    /// The next lane, or `no_index` if none that is left could beat `score`.
    uint32_t next_above(float score) {
        Float4 low = -far_away;
        Float4 high = -far_away;
        for (size_t first = 0; first < width_; first += ActivityLanes::block) {
            low = greater(low, Float4::load(&ranks_[first]).if_below(last_, -far_away));
            high = greater(high,
                           Float4::load(&ranks_[first + Float4::lanes]).if_below(last_, -far_away));
        }
        last_ = greater(low, high).greatest();
        return last_ > score ? std::bit_cast<uint32_t>(last_) & lane_bits : no_index;
    }

private:
    static constexpr uint32_t lane_bits = max_activities - 1;

    std::array<float, max_activities> ranks_;
    size_t width_;
    float last_ = far_away;
};

} // namespace thorp
