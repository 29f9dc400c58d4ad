#include "sim/nav/way_flood.hpp"

namespace thorp {
namespace {

/// A gain of less than this is kept but not passed on, which spares some work. It is an eighth of a
/// cell.
constexpr PackedWay least_gain_passed_on = 16U << 16U;

constexpr WayFlood::Lanes unreached_lanes = [] {
    WayFlood::Lanes lanes{};
    lanes.fill(no_packed_way);
    return lanes;
}();

/// Four lanes, which compilers keep in one register. Ways are ordered as the floats with the same
/// bits, for which every processor has a minimum.
using Quad = std::array<float, 4>;

inline void lower(Quad& least, const PackedWay* before, PackedWay step) {
    for (size_t lane = 0; lane < least.size(); ++lane) {
        const auto way = std::bit_cast<float>(before[lane] + step);
        least[lane] = least[lane] < way ? least[lane] : way;
    }
}

} // namespace

WayFlood::WayFlood(const StepLists& graph) : graph_(graph), slots_(graph.count()) { clear(); }

void WayFlood::clear() {
    for (size_t slot = 1; slot < vertices_.size(); ++slot) {
        slots_[vertices_[slot]] = 0;
    }
    vertices_.assign(1, no_index);
    ways_.assign(1, unreached_lanes);
    is_calm_.assign(1, 0);
    queue_end_ = 0;
}

void WayFlood::open(uint32_t first, uint32_t end) {
    for (uint32_t vertex = first; vertex < end; ++vertex) {
        if (slots_[vertex] == 0) {
            slots_[vertex] = count_of(vertices_);
            vertices_.push_back(vertex);
        }
    }
    ways_.resize(vertices_.size(), unreached_lanes);
    is_calm_.resize(vertices_.size(), 1);
    queue_mask_ = std::bit_ceil(count_of(vertices_)) - 1;
    queue_.resize(std::max<size_t>(queue_.size(), queue_mask_ + 1));
}

void WayFlood::stir(uint32_t first, uint32_t end) {
    for (uint32_t vertex = first; vertex < end; ++vertex) {
        stir_round(vertex);
    }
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
    return lowered(unreached_lanes, steps);
}

inline WayFlood::Lanes WayFlood::lowered(const Lanes& known,
                                         std::span<const StepLists::Step> steps) const {
    auto least = std::bit_cast<std::array<Quad, 4>>(known);
    for (const StepLists::Step& step : steps) {
        const Lanes& before = ways_[slots_[step.vertex]];
        lower(least[0], before.data(), step.way);
        lower(least[1], &before[4], step.way);
        lower(least[2], &before[8], step.way);
        lower(least[3], &before[12], step.way);
    }
    return std::bit_cast<Lanes>(least);
}

void WayFlood::stir_round(uint32_t vertex) {
    // With no branch, which would be a coin's toss.
    uint32_t end = queue_end_;
    for (const StepLists::Step& step : graph_[vertex]) {
        const uint32_t slot = slots_[step.vertex];
        queue_[end & queue_mask_] = slot;
        end += std::exchange(is_calm_[slot], uint16_t{0});
    }
    queue_end_ = end;
}

void WayFlood::settle(uint32_t slot) {
    is_calm_[slot] = 1;
    Lanes& known = ways_[slot];
    const Lanes least = lowered(known, graph_[vertices_[slot]]);
    uint32_t gains = 0;
    for (uint32_t lane = 0; lane < lane_count; ++lane) {
        gains |= known[lane] - least[lane];
    }
    known = least;
    if (gains >= least_gain_passed_on) {
        stir_round(vertices_[slot]);
    }
}

void WayFlood::spread() {
    for (uint32_t next = 0; next != queue_end_; ++next) {
        settle(queue_[next & queue_mask_]);
    }
    queue_end_ = 0;
}

} // namespace thorp
