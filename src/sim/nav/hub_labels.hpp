// For each node of a dissection, the cost to each node above it: its hubs. The cheapest way between
// two nodes passes through a hub of both, so its cost is the least of the two labels' sums.
#pragma once

#include "base/prefetch.hpp"
#include "sim/nav/dissection.hpp"

namespace thorp {

/// A label is an array by the hub's depth, so no hub need be named or looked for. Costs are whole
/// numbers, which floats add exactly, so that the edges of a way can be told by equality.
class HubLabels {
public:
    /// Where a node's label is.
    struct Label {
        uint32_t first = 0;
        uint32_t depth = 0;
        uint32_t node = 0;
    };

    /// Labels are padded to whole blocks, which compilers turn into vector instructions.
    static constexpr uint32_t block_size = 8;
    static constexpr uint8_t no_sign = UINT8_MAX;

    static constexpr uint32_t padded(uint32_t count) {
        return (count + block_size - 1) / block_size * block_size;
    }
    [[nodiscard]] static uint64_t bytes_for(std::span<const Dissection::Node> nodes);

    /// Makes room, and gives the labels by passage. Then `join` the nodes, and `complete`.
    [[nodiscard]] Vector<Label> lay_out(std::span<const Dissection::Node> nodes);
    /// Adds an edge, both ways, between two nodes of one branch. It must cost at least 1.
    void join(Label first, Label second, float cost);
    void complete(std::span<const Dissection::Node> nodes, std::span<const Label> labels);

    /// Afterwards, for each edge from a node: notes `sign` for the hubs that it is the way to.
    void post_sign(Label at, Label next, float cost, uint8_t sign);

    /// Lastly: puts the signs for each hub side by side, since a way reads only those.
    void gather_signs(std::span<const Label> labels);

    /// Which way to go for a hub that can be reached; `no_sign` if that edge was given none.
    [[nodiscard]] uint8_t sign_for(Label at, uint32_t hub) const {
        return signs_[hub * node_count_ + at.node];
    }
    /// Asks for those signs that a way between two nodes is likely to read.
    void prefetch_signs(Label first, Label second, uint32_t hub) const;

    /// By ways that pass nothing above the hub; `far_away` or more if there is none.
    [[nodiscard]] float cost_to(Label label, uint32_t hub) const {
        return hub <= label.depth ? costs_[label.first + hub] : far_away;
    }

    void prefetch_costs(Label label, uint32_t hub_count) const {
        prefetch_bytes(&costs_[label.first],
                       std::min(hub_count + 1, label.depth + 1) * sizeof(float));
    }

    /// Lowers each hub's cost to that of coming by this node. `costs` is whole blocks.
    void lower(std::span<float> costs, Label by, float cost_so_far) const;

    /// The cheapest way from a node by one of the first `hub_count` hubs, given their costs.
    [[nodiscard]] float least_sum(Label label, std::span<const float> costs,
                                  uint32_t hub_count) const;
    /// The first hub with the least sum, or `no_index`. Both are whole blocks.
    [[nodiscard]] static uint32_t best_hub(std::span<const float> first,
                                           std::span<const float> second);

    [[nodiscard]] size_t bytes() const { return costs_.size() * sizeof(float) + signs_.size(); }

private:
    class Branch;

    [[nodiscard]] std::span<float> costs_of(Label label) {
        return {&costs_[label.first], padded(label.depth + 1)};
    }
    void contract(Label label, const Branch& above);
    void inherit(Label label, const Branch& above, Vector<float>& edges);

    Vector<float> costs_;
    Vector<uint8_t> signs_; // Like the costs until they are gathered; then by hub, and by node.
    size_t node_count_ = 0;
};

} // namespace thorp
