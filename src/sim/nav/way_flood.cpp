#include "sim/nav/way_flood.hpp"

namespace thorp {
namespace {

/// A gain of less than this is kept but not passed on, which spares most of the later sweeps.
constexpr PackedWay least_gain_passed_on = 4U << 16U;

constexpr WayFlood::Lanes unreached_lanes = [] {
    WayFlood::Lanes lanes{};
    lanes.fill(no_packed_way);
    return lanes;
}();

} // namespace

WayFlood::WayFlood(const StepLists& graph) : graph_(graph), slots_(graph.count()) { clear(); }

void WayFlood::clear() {
    for (size_t slot = 1; slot < vertices_.size(); ++slot) {
        slots_[vertices_[slot]] = 0;
    }
    vertices_.assign(1, no_index);
    ways_.assign(1, unreached_lanes);
    is_stirred_.assign(1, 0);
}

void WayFlood::open(uint32_t first, uint32_t end) {
    for (uint32_t vertex = first; vertex < end; ++vertex) {
        slots_[vertex] = count_of(vertices_);
        vertices_.push_back(vertex);
    }
    ways_.resize(vertices_.size(), unreached_lanes);
    is_stirred_.resize(vertices_.size());
}

void WayFlood::start(uint32_t lane, std::span<const StepLists::Step> steps) {
    for (const StepLists::Step& step : steps) {
        if (const uint32_t slot = slots_[step.vertex]; slot != 0) {
            ways_[slot][lane] = std::min(ways_[slot][lane], step.way);
            stir_round(step.vertex);
        }
    }
}

WayFlood::Lanes WayFlood::ways_by(std::span<const StepLists::Step> steps) const {
    // Ways are ordered as the floats with the same bits, for which every processor has a minimum.
    auto least = std::bit_cast<std::array<float, lane_count>>(unreached_lanes);
    for (const StepLists::Step& step : steps) {
        const Lanes& before = ways_[slots_[step.vertex]];
        for (uint32_t lane = 0; lane < lane_count; ++lane) {
            const auto way = std::bit_cast<float>(before[lane] + step.way);
            least[lane] = least[lane] < way ? least[lane] : way;
        }
    }
    return std::bit_cast<Lanes>(least);
}

void WayFlood::stir_round(uint32_t vertex) {
    for (const StepLists::Step& step : graph_[vertex]) {
        is_stirred_[slots_[step.vertex]] = 1;
    }
}

bool WayFlood::settle(uint32_t slot) {
    if (is_stirred_[slot] == 0) {
        return false;
    }
    is_stirred_[slot] = 0;
    const Lanes offered = ways_by(graph_[vertices_[slot]]);
    Lanes& known = ways_[slot];
    uint32_t gains = 0;
    for (uint32_t lane = 0; lane < lane_count; ++lane) {
        const int32_t gain = std::max(static_cast<int32_t>(known[lane] - offered[lane]), 0);
        known[lane] -= static_cast<uint32_t>(gain);
        gains |= static_cast<uint32_t>(gain);
    }
    if (gains < least_gain_passed_on) {
        return false;
    }
    stir_round(vertices_[slot]);
    return true;
}

void WayFlood::spread() {
    const uint32_t count = count_of(vertices_);
    for (bool is_stirred = true, is_rising = true; is_stirred; is_rising = !is_rising) {
        is_stirred = false;
        for (uint32_t turn = 1; turn < count; ++turn) {
            is_stirred = settle(is_rising ? turn : count - turn) || is_stirred;
        }
    }
}

} // namespace thorp
