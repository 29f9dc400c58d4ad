#include "sim/nav/dissection.hpp"

#include <numeric>

namespace thorp {

Dissection::Dissection(std::span<const Passage> passages, Vector<Node>& nodes) {
    Vector<uint32_t> all(passages.size());
    std::iota(all.begin(), all.end(), 0U);
    add_part(passages, all, no_index, nodes);
}

uint32_t Dissection::shared_depth(Point first, Point second) const {
    uint32_t depth = 0;
    for (uint32_t index = parts_.empty() ? no_index : 0; index != no_index;) {
        const Part& part = parts_[index];
        const size_t side = part.line.side_of(first);
        depth = part.depth;
        index = side == part.line.side_of(second) ? part.halves[side] : no_index;
    }
    return depth;
}

/// Of the lines through the middle third, the one that parts most pairs for each passage that it
/// cuts. Empty if all are in one cell.
std::optional<Dissection::Line> Dissection::best_line(std::span<const Passage> passages,
                                                      std::span<const uint32_t> members) {
    std::optional<Line> best;
    double most_parted = 0;
    for (Line line : {Line{false}, Line{true}}) {
        int32_t low = INT32_MAX;
        int32_t high = INT32_MIN;
        for (const uint32_t member : members) {
            for (const Point cell : passages[member]) {
                low = std::min(low, line.coordinate(cell));
                high = std::max(high, line.coordinate(cell));
            }
        }
        Vector<uint32_t> beginning(high - low + 1);
        Vector<uint32_t> ending(beginning.size());
        for (const uint32_t member : members) {
            const auto [first, last] = std::minmax(
                {line.coordinate(passages[member][0]), line.coordinate(passages[member][1])});
            ++beginning[first - low];
            ++ending[last - low];
        }
        const int32_t third = (high - low + 1) / 3;
        double begun = 0;
        double ended = 0;
        for (line.at = low + 1; line.at <= std::min(high, high + 1 - third); ++line.at) {
            begun += beginning[line.at - 1 - low];
            ended += ending[line.at - 1 - low];
            const double parted =
                (ended + 1) * (count_of(members) - begun + 1) / (begun - ended + 1);
            if (line.at >= low + third && parted > most_parted) {
                most_parted = parted;
                best = line;
            }
        }
    }
    return best;
}

uint32_t Dissection::add_part(std::span<const Passage> passages, std::span<const uint32_t> members,
                              uint32_t parent, Vector<Node>& nodes) {
    if (members.empty()) {
        return no_index;
    }
    const std::optional<Line> line = best_line(passages, members);
    uint32_t depth = parent != no_index ? nodes[parent].depth + 1 : 0;
    std::array<Vector<uint32_t>, 2> halves;
    for (const uint32_t member : members) {
        if (line && line->side_of(passages[member][0]) == line->side_of(passages[member][1])) {
            halves[line->side_of(passages[member][0])].push_back(member);
        } else {
            nodes.push_back({member, parent, depth++});
            parent = count_of(nodes) - 1;
        }
    }
    const uint32_t index = count_of(parts_);
    parts_.push_back({line.value_or(Line()), depth});
    for (const size_t side : {0U, 1U}) {
        const uint32_t half = add_part(passages, halves[side], parent, nodes);
        parts_[index].halves[side] = half;
    }
    return index;
}

} // namespace thorp
