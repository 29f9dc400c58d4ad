#include "sim/nav/hub_labels.hpp"

#include "base/float4.hpp"

namespace thorp {

namespace {

/// Compilers make vector instructions of these two, as wide as their narrowest type allows.
template <size_t Lanes>
void post_in_lanes(uint8_t* signs, const float* from_here, const float* from_next, float cost,
                   uint8_t sign) {
    std::array<uint8_t, Lanes> block{};
    for (size_t lane = 0; lane < Lanes; ++lane) {
        const uint8_t known = signs[lane];
        block[lane] = cost + from_next[lane] == from_here[lane] ? sign : known;
    }
    std::copy(block.begin(), block.end(), signs);
}

inline void lower_four(float* costs, const float* label, float cost_so_far) {
    std::array<float, 4> least{};
    for (size_t lane = 0; lane < least.size(); ++lane) {
        const float cost = cost_so_far + label[lane];
        const float known = costs[lane];
        least[lane] = cost < known ? cost : known;
    }
    std::copy(least.begin(), least.end(), costs);
}

} // namespace

/// The labels above a node, by depth, while the tree is gone through forwards or backwards.
class HubLabels::Branch {
public:
    Branch(std::span<const Dissection::Node> nodes, std::span<const Label> labels)
        : nodes_(nodes), labels_(labels), by_depth_(nodes.size(), no_index) {}

    Label move_to(uint32_t node) {
        for (uint32_t above = node; above != no_index && by_depth_[nodes_[above].depth] != above;
             above = nodes_[above].parent) {
            by_depth_[nodes_[above].depth] = above;
        }
        return labels_[nodes_[node].passage];
    }

    [[nodiscard]] Label at(uint32_t depth) const {
        return labels_[nodes_[by_depth_[depth]].passage];
    }

private:
    std::span<const Dissection::Node> nodes_;
    std::span<const Label> labels_;
    Vector<uint32_t> by_depth_;
};

uint64_t HubLabels::bytes_for(std::span<const Dissection::Node> nodes) {
    uint64_t costs = 0;
    uint64_t most_hubs = 0;
    for (const Dissection::Node& node : nodes) {
        costs += padded(node.depth + 1);
        most_hubs = std::max<uint64_t>(most_hubs, node.depth + 1);
    }
    return costs * sizeof(float) + most_hubs * nodes.size();
}

Vector<HubLabels::Label> HubLabels::lay_out(std::span<const Dissection::Node> nodes) {
    Vector<Label> labels(nodes.size());
    uint32_t count = 0;
    for (const Dissection::Node& node : nodes) {
        labels[node.passage] = {count, node.depth, static_cast<uint32_t>(node_count_++)};
        count += padded(node.depth + 1);
    }
    costs_.assign(count, far_away);
    signs_.assign(count, no_sign);
    return labels;
}

void HubLabels::join(Label first, Label second, float cost) {
    float& known = first.depth > second.depth ? costs_[first.first + second.depth]
                                              : costs_[second.first + first.depth];
    known = std::min(known, cost);
}

void HubLabels::complete(std::span<const Dissection::Node> nodes, std::span<const Label> labels) {
    Branch branch(nodes, labels);
    for (uint32_t node = count_of(nodes); node-- > 0;) {
        contract(branch.move_to(node), branch);
    }
    Vector<float> edges;
    for (uint32_t node = 0; node < nodes.size(); ++node) {
        inherit(branch.move_to(node), branch, edges);
    }
}

/// Joins each two of the node's neighbours above it, so that no way need dip down to it.
void HubLabels::contract(Label label, const Branch& above) {
    for (uint32_t depth = 0; depth < label.depth; ++depth) {
        if (const float cost = costs_[label.first + depth]; cost < far_away) {
            lower(costs_of(above.at(depth)), label, cost);
        }
    }
}

/// Turns the node's edges into its label, from the finished labels that they lead to.
void HubLabels::inherit(Label label, const Branch& above, Vector<float>& edges) {
    const std::span<float> costs = costs_of(label);
    std::fill(costs.begin() + label.depth, costs.end(), far_away); // Contracting spills over.
    costs[label.depth] = 0;
    edges.assign(costs.begin(), costs.end());
    for (uint32_t depth = label.depth; depth-- > 0;) {
        // An edge that another way has beaten leads nowhere more cheaply.
        if (edges[depth] < far_away && edges[depth] == costs[depth]) {
            lower(costs, above.at(depth), edges[depth]);
        }
    }
}

void HubLabels::post_sign(Label at, Label next, float cost, uint8_t sign) {
    const uint32_t count = padded(std::min(at.depth, next.depth) + 1);
    const float* from_here = &costs_[at.first];
    const float* from_next = &costs_[next.first];
    uint8_t* signs = &signs_[at.first];
    constexpr size_t two_blocks = size_t{2} * block_size;
    size_t first = 0;
    for (; first + two_blocks <= count; first += two_blocks) {
        post_in_lanes<two_blocks>(signs + first, from_here + first, from_next + first, cost, sign);
    }
    if (first < count) {
        post_in_lanes<block_size>(signs + first, from_here + first, from_next + first, cost, sign);
    }
}

void HubLabels::gather_signs(std::span<const Label> labels) {
    size_t most_hubs = 0;
    for (const Label label : labels) {
        most_hubs = std::max<size_t>(most_hubs, label.depth + 1);
    }
    Vector<uint8_t> by_hub(most_hubs * node_count_, no_sign);
    for (const Label label : labels) {
        for (uint32_t hub = 0; hub < label.depth; ++hub) {
            by_hub[hub * node_count_ + label.node] = signs_[label.first + hub];
        }
    }
    signs_ = std::move(by_hub);
}

void HubLabels::prefetch_signs(Label first, Label second, uint32_t hub) const {
    constexpr uint32_t most_bytes = 4096;
    if (const auto [low, high] = std::minmax(first.node, second.node); high - low < most_bytes) {
        prefetch_bytes(&signs_[hub * node_count_ + low], high - low + 1);
    }
}

void HubLabels::lower(std::span<float> costs, Label by, float cost_so_far) const {
    static_assert(block_size == 8);
    const size_t count = std::min<size_t>(costs.size(), padded(by.depth + 1));
    const float* label = &costs_[by.first];
    for (size_t first = 0; first < count; first += block_size) {
        lower_four(&costs[first], label + first, cost_so_far);
        lower_four(&costs[first + 4], label + first + 4, cost_so_far);
    }
}

float HubLabels::least_sum(Label label, std::span<const float> costs, uint32_t hub_count) const {
    const float* mine = &costs_[label.first];
    const size_t count = std::min(hub_count, label.depth + 1);
    Float4 low = far_away;
    Float4 high = far_away;
    size_t hub = 0;
    for (; hub + block_size <= count; hub += block_size) {
        low = lesser(low, Float4::load(mine + hub) + Float4::load(&costs[hub]));
        high = lesser(high, Float4::load(mine + hub + Float4::lanes) +
                                Float4::load(&costs[hub + Float4::lanes]));
    }
    std::array<float, Float4::lanes> lanes{};
    lesser(low, high).store(lanes.data());
    float least = std::ranges::min(lanes);
    for (; hub < count; ++hub) {
        least = std::min(least, mine[hub] + costs[hub]);
    }
    return least;
}

uint32_t HubLabels::best_hub(std::span<const float> first, std::span<const float> second) {
    std::array<float, block_size> least{};
    least.fill(far_away);
    for (size_t block = 0; block < first.size(); block += block_size) {
        for (size_t lane = 0; lane < block_size; ++lane) {
            const float cost = first[block + lane] + second[block + lane];
            least[lane] = cost < least[lane] ? cost : least[lane];
        }
    }
    size_t best = 0;
    for (size_t lane = 1; lane < block_size; ++lane) {
        best = least[lane] < least[best] ? lane : best;
    }
    for (size_t hub = best; hub < first.size() && least[best] < far_away; hub += block_size) {
        if (first[hub] + second[hub] == least[best]) {
            return static_cast<uint32_t>(hub);
        }
    }
    return no_index;
}

} // namespace thorp
