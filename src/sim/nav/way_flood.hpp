// The cheapest ways from many sources at once, through a part of a graph. Each vertex holds a way
// for each source, side by side, so one vector instruction serves several searches.
#pragma once

#include "base/ids.hpp"
#include "base/memory.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

namespace thorp {

/// A cost in the upper half and a length in the lower, in whole units. Such ways add and compare
/// as plain numbers. No way is longer than it is dear, so its length cannot overflow.
using PackedWay = uint32_t;
constexpr PackedWay no_packed_way = 0x7000'0000;

/// A step that is very dear counts as less, so that adding it to any way is safe.
[[nodiscard]] inline PackedWay pack_step(float cost_units, float length_units) {
    constexpr float dearest_units = 0x0F00;
    const float cost = std::min(std::max(cost_units, length_units), dearest_units);
    const auto rounded = [](float units) {
        return static_cast<uint32_t>(static_cast<int32_t>(2 * units + 1)) / 2;
    };
    return rounded(cost) << 16U | rounded(std::min(length_units, cost));
}
[[nodiscard]] inline float cost_units_of(PackedWay way) { return static_cast<float>(way >> 16U); }
[[nodiscard]] inline float length_units_of(PackedWay way) {
    return static_cast<float>(way & 0xFFFFU);
}

/// A list of steps for each of some things, made one list after another.
class StepLists {
public:
    struct Step {
        uint32_t vertex = 0;
        PackedWay way = 0;
    };

    void reserve(size_t steps) { steps_.reserve(steps); }
    void add(Step step) { steps_.push_back(step); }
    void end_list() { firsts_.push_back(count_of(steps_)); }
    [[nodiscard]] uint32_t count() const { return count_of(firsts_) - 1; }
    [[nodiscard]] std::span<const Step> operator[](uint32_t list) const {
        return {steps_.data() + firsts_[list], steps_.data() + firsts_[list + 1]};
    }

private:
    Vector<uint32_t> firsts_{0};
    Vector<Step> steps_;
};

class WayFlood {
public:
    static constexpr uint32_t lane_count = 16;
    using Lanes = std::array<PackedWay, lane_count>;

    /// The graph has a list for each vertex, and each of its steps is there both ways.
    explicit WayFlood(const StepLists& graph);

    /// Forgets all ways, and shuts every vertex.
    void clear();
    /// Lets ways pass through these vertices.
    void open(uint32_t first, uint32_t end);
    /// Begins a lane's ways with these steps.
    void start(uint32_t lane, std::span<const StepLists::Step> steps);
    /// Lets the ways that have reached these vertices go on to those that have been opened since.
    void stir(uint32_t first, uint32_t end);
    void spread();
    /// For each lane, the cheapest way that ends with one of these steps.
    [[nodiscard]] Lanes ways_by(std::span<const StepLists::Step> steps) const;

private:
    [[nodiscard]] Lanes lowered(const Lanes& known, std::span<const StepLists::Step> steps) const;
    void stir_round(uint32_t vertex);
    void settle(uint32_t slot);

    const StepLists& graph_;
    Vector<uint32_t>
        slots_; // By vertex. Those that are shut share the first, which no way reaches.
    Vector<uint32_t> vertices_; // By slot, like the rest.
    Vector<Lanes> ways_;
    Vector<uint16_t> is_calm_; // 1 unless it is in the queue. The first slot never gets there.
    Vector<uint32_t> queue_;   // A ring of the slots whose neighbours have found cheaper ways.
    uint32_t queue_mask_ = 0;
    uint32_t queue_end_ = 0;
};

} // namespace thorp
