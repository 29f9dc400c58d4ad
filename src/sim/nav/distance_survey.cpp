// The lowest tier is measured over the gates, as routes are. In each tier above, a node stands
// where one of its children does, and is measured over the ways that the tier below has found.
#include "sim/nav/distance_survey.hpp"

#include "base/disjoint_sets.hpp"
#include "base/sorted.hpp"
#include "sim/nav/way_flood.hpp"

namespace thorp {
namespace {

constexpr int32_t cells_across_block = 4;
/// How many cells apart two nodes of an upper tier may be, and have a step between them.
constexpr int32_t longest_step_cells = 2;
/// Two nodes that are a long way round from each other get a parent each, since one could not stand
/// for both. A cell is 128 units wide.
constexpr float most_excess_in_family_units = 96;
/// Nodes are asked about in the tier above only when they are further apart than this many cells.
constexpr int32_t nearest_asked_above_cells = 3;
/// A tier may have 100 entries for each chunk in a town, and far more under many storeys.
constexpr uint64_t most_entries_per_chunk = 1024;
constexpr uint64_t entries_always_allowed = 1U << 22U;

using NodePair = std::pair<uint32_t, uint32_t>;

/// A tier while it is measured. Its nodes and entries are counted from its own first.
struct Tier {
    struct Node {
        Point cell;
        Vec2 at;
        uint32_t child = 0; ///< The one that it stands at.
    };
    /// Where a block's nodes and vertices begin.
    struct BlockStart {
        uint32_t node = 0;
        uint32_t vertex = 0;
    };

    Point size; ///< In blocks.
    float unit_m = DistanceTable::finest_unit_m;
    Vector<Node> nodes{};
    Vector<BlockStart> blocks{}; ///< Row by row, and then the end.
    Vector<NodePair> touching{}; ///< Nodes with an opening between them.
    StepLists graph{};
    StepLists approaches{};   ///< From each node into the graph.
    DistanceTable layout{};   ///< Only its nodes.
    Vector<PackedWay> ways{}; ///< By entry.

    /// The start and the end of the blocks in a row that adjoin a column.
    [[nodiscard]] std::pair<BlockStart, BlockStart> stripe(int32_t column, int32_t row) const {
        if (row < 0 || row >= size.y) {
            return {};
        }
        return {start_of({std::max(column - 1, 0), row}),
                start_of({std::min(column + 2, size.x), row})};
    }
    [[nodiscard]] BlockStart start_of(Point block) const { return blocks[number_of(block)]; }
    [[nodiscard]] uint32_t number_of(Point block) const {
        return static_cast<uint32_t>(block.y * size.x + block.x);
    }
    [[nodiscard]] Point block_of(uint32_t node) const { return block_round(nodes[node].cell); }
    [[nodiscard]] static Point block_round(Point cell) {
        return {cell.x / cells_across_block, cell.y / cells_across_block};
    }
    [[nodiscard]] uint32_t entry_of(uint32_t a, uint32_t b) const {
        return layout.entry_of(std::min(a, b), std::max(a, b));
    }
    [[nodiscard]] PackedWay way_between(uint32_t a, uint32_t b) const {
        const uint32_t entry = entry_of(a, b);
        return entry != no_index ? ways[entry] : no_packed_way;
    }

    [[nodiscard]] float excess_of(PackedWay way, uint32_t a, uint32_t b) const {
        return std::max(length_units_of(way) - distance(nodes[a].at, nodes[b].at) / unit_m, 0.0F);
    }
    [[nodiscard]] float excess_between(uint32_t a, uint32_t b) const {
        const PackedWay way = way_between(a, b);
        return way < no_packed_way ? excess_of(way, a, b) : far_away;
    }

    /// Visits the nodes in a block and in those that adjoin it.
    template <class Visit> void for_nodes_round(Point block, const Visit& visit) const {
        for (int32_t row = block.y - 1; row <= block.y + 1; ++row) {
            const auto [first, end] = stripe(block.x, row);
            for (uint32_t node = first.node; node < end.node; ++node) {
                visit(node);
            }
        }
    }
};

/// Makes the lowest tier. Its vertices are the openings, each of which is two chunks' gates.
class ChunkTierMaker {
public:
    ChunkTierMaker(const Terrain& terrain, Vector<DistanceTable::Square>& squares)
        : terrain_(terrain), grid_(terrain.mesh.grid), squares_(squares),
          units_per_cost_(1 / (terrain.fixtures->least_cost * DistanceTable::finest_unit_m)),
          last_cell_(grid_.cell_of(grid_.chunk_count_of(0) - 1)),
          tier_{Tier::block_round(last_cell_) + Point{1, 1}} {}

    Tier run() {
        squares_.resize(grid_.chunk_count_of(0));
        first_vertex_.resize(squares_.size());
        first_side_.resize(squares_.size());
        for (int32_t row = 0; row < tier_.size.y; ++row) {
            for (int32_t column = 0; column < tier_.size.x; ++column) {
                number_block({column * cells_across_block, row * cells_across_block});
            }
        }
        tier_.blocks.push_back({count_of(tier_.nodes), vertex_count_});
        link_gates();
        for (const uint32_t chunk : chunks_) {
            add_openings(chunk);
            for (uint32_t region = 0; region < summary(chunk).region_count; ++region) {
                place_node(chunk, region);
            }
        }
        return std::move(tier_);
    }

private:
    /// An opening as one chunk sees it.
    struct OpeningSide {
        uint32_t vertex = 0;
        uint32_t node_beyond = 0;
    };

    [[nodiscard]] const ChunkSummary& summary(uint32_t chunk) const {
        return *terrain_.summaries[chunk];
    }
    /// A chunk numbers the openings to its east and north, which are its first gates.
    [[nodiscard]] uint32_t own_opening_count(uint32_t chunk) const {
        return summary(chunk).first_gate[static_cast<size_t>(Border::west)];
    }
    [[nodiscard]] uint32_t opening_count(uint32_t chunk) const {
        return summary(chunk).first_gate[border_count];
    }
    [[nodiscard]] uint32_t vertex_of(uint32_t chunk, uint32_t number) const {
        return sides_[first_side_[chunk] + number].vertex;
    }
    [[nodiscard]] PackedWay packed(Stride stride) const {
        return pack_step(stride.cost * units_per_cost_,
                         stride.metres / DistanceTable::finest_unit_m);
    }

    void link_gates() {
        sides_.resize(side_count_);
        size_t most_steps = 0;
        for (const uint32_t chunk : chunks_) {
            for (uint32_t number = 0; number < own_opening_count(chunk); ++number) {
                const Gate& gate = summary(chunk).gates[number];
                const uint32_t twin = summary(gate.beyond).arrival_from(gate);
                const uint32_t here = squares_[chunk].first_node + gate.region;
                const uint32_t there =
                    squares_[gate.beyond].first_node + summary(gate.beyond).gates[twin].region;
                const uint32_t vertex = first_vertex_[chunk] + number;
                sides_[first_side_[chunk] + number] = {vertex, there};
                sides_[first_side_[gate.beyond] + twin] = {vertex, here};
                if (tier_.touching.empty() || tier_.touching.back() != NodePair{here, there}) {
                    tier_.touching.emplace_back(here, there);
                }
            }
            most_steps += size_t{opening_count(chunk)} * opening_count(chunk);
        }
        tier_.graph.reserve(most_steps);
        tier_.approaches.reserve(sides_.size());
    }

    void number_block(Point low) {
        tier_.blocks.push_back({count_of(tier_.nodes), vertex_count_});
        for (int32_t y = low.y; y < low.y + cells_across_block && y <= last_cell_.y; ++y) {
            for (int32_t x = low.x; x < low.x + cells_across_block && x <= last_cell_.x; ++x) {
                const auto chunk = static_cast<uint32_t>(y * (last_cell_.x + 1) + x);
                if (terrain_.summaries[chunk] != nullptr) {
                    chunks_.push_back(chunk);
                    squares_[chunk] = {summary(chunk).digest, count_of(tier_.nodes),
                                       summary(chunk).region_count};
                    first_vertex_[chunk] = vertex_count_;
                    vertex_count_ += own_opening_count(chunk);
                    first_side_[chunk] = side_count_;
                    side_count_ += opening_count(chunk);
                    tier_.nodes.insert(tier_.nodes.end(), summary(chunk).region_count,
                                       {{x, y}, grid_.bounds(chunk).centre()});
                }
            }
        }
    }

    void add_openings(uint32_t chunk) {
        for (uint32_t number = 0; number < own_opening_count(chunk); ++number) {
            const Gate& gate = summary(chunk).gates[number];
            add_crossings(chunk, number);
            add_crossings(gate.beyond, summary(gate.beyond).arrival_from(gate));
            tier_.graph.end_list();
        }
    }

    /// It leaves out those that lead straight back to the same node, which gain next to nothing.
    void add_crossings(uint32_t chunk, uint32_t from) {
        const std::span sides(&sides_[first_side_[chunk]], opening_count(chunk));
        const Stride* strides = &summary(chunk).stride(from, 0);
        for (uint32_t to = 0; to < sides.size(); ++to) {
            if (sides[to].node_beyond != sides[from].node_beyond && strides[to].is_possible()) {
                tier_.graph.add({sides[to].vertex, packed(strides[to])});
            }
        }
    }

    /// A node stands amid its gates. That spot may be off the floor, so the way from it to a gate
    /// is taken to be as winding and as dear as those from the other gates.
    void place_node(uint32_t chunk, uint32_t region) {
        const ChunkSummary& here = summary(chunk);
        gates_.clear();
        Vec2 sum;
        for (uint32_t number = 0; number < opening_count(chunk); ++number) {
            if (here.gates[number].region == region) {
                gates_.push_back(number);
                sum = sum + here.gates[number].footing.position.at;
            }
        }
        Vec2& at = tier_.nodes[squares_[chunk].first_node + region].at;
        at = gates_.empty() ? at : sum * (1 / static_cast<float>(gates_.size()));
        for (const uint32_t number : gates_) {
            const Vec2 gate_at = here.gates[number].footing.position.at;
            float straight_m = weld_m;
            Stride total{weld_m, weld_m};
            for (const uint32_t other : gates_) {
                if (const Stride& stride = here.stride(number, other); stride.is_possible()) {
                    straight_m += distance(gate_at, here.gates[other].footing.position.at);
                    total = {total.metres + stride.metres, total.cost + stride.cost};
                }
            }
            const float share = distance(at, gate_at) / straight_m;
            tier_.approaches.add(
                {vertex_of(chunk, number), packed({total.metres * share, total.cost * share})});
        }
        tier_.approaches.end_list();
    }

    const Terrain& terrain_;
    const ChunkGrid& grid_;
    Vector<DistanceTable::Square>& squares_;
    float units_per_cost_;
    Point last_cell_;
    Tier tier_;
    Vector<uint32_t> chunks_; // Those with floor, block by block.
    Vector<uint32_t> first_vertex_;
    Vector<uint32_t> first_side_;
    Vector<OpeningSide> sides_;
    uint32_t vertex_count_ = 0;
    uint32_t side_count_ = 0;
    Vector<uint32_t> gates_;
};

/// Makes the tier above one that has been measured. Its vertices are its nodes.
class UpperTierMaker {
public:
    explicit UpperTierMaker(Tier& below)
        : below_(below), families_(count_of(below.nodes)),
          tier_{{(below.size.x + 1) / 2, (below.size.y + 1) / 2}, 2 * below.unit_m} {}

    /// It also gives the nodes below their parents and their doubts.
    Tier run() {
        number_nodes(find_families());
        for (const auto& [a, b] : below_.touching) {
            if (parent_of(a) != parent_of(b)) {
                tier_.touching.emplace_back(parent_of(a), parent_of(b));
            }
        }
        sort_and_thin(tier_.touching);
        choose_children();
        for (uint32_t child = 0; child < below_.nodes.size(); ++child) {
            below_.layout.nodes[child].doubt_m = doubt_units_of(child) * below_.unit_m;
        }
        for (uint32_t node = 0; node < tier_.nodes.size(); ++node) {
            add_steps(node);
            tier_.approaches.add({node, 0});
            tier_.approaches.end_list();
        }
        return std::move(tier_);
    }

private:
    [[nodiscard]] Point cell_above(uint32_t child) const {
        return {below_.nodes[child].cell.x / 2, below_.nodes[child].cell.y / 2};
    }
    [[nodiscard]] uint32_t& parent_of(uint32_t child) { return below_.layout.nodes[child].parent; }

    /// Gives the block and the first child of each family that is not a whole island, sorted.
    Vector<NodePair> find_families() {
        for (const auto& [a, b] : below_.touching) {
            if (cell_above(a) == cell_above(b) &&
                below_.excess_between(families_.find(a), families_.find(b)) <=
                    most_excess_in_family_units) {
                families_.join(a, b);
            }
        }
        Vector<uint8_t> leads_on(below_.nodes.size());
        for (const auto& [a, b] : below_.touching) {
            if (families_.find(a) != families_.find(b)) {
                leads_on[families_.find(a)] = leads_on[families_.find(b)] = 1;
            }
        }
        Vector<NodePair> firsts;
        for (uint32_t child = 0; child < leads_on.size(); ++child) {
            if (leads_on[child] != 0) {
                firsts.emplace_back(tier_.number_of(Tier::block_round(cell_above(child))), child);
            }
        }
        std::sort(firsts.begin(), firsts.end());
        return firsts;
    }

    void number_nodes(const Vector<NodePair>& firsts) {
        for (const auto& [block, child] : firsts) {
            const uint32_t node = parent_of(child) = count_of(tier_.nodes);
            tier_.blocks.resize(block + 1, {node, node});
            tier_.nodes.push_back({cell_above(child), below_.nodes[child].at, child});
        }
        tier_.blocks.resize(tier_.number_of({0, tier_.size.y}) + 1,
                            {count_of(firsts), count_of(firsts)});
        for (uint32_t child = 0; child < below_.nodes.size(); ++child) {
            parent_of(child) = parent_of(families_.find(child));
        }
    }

    /// A node stands at the child from which the ground round about is most directly reached.
    void choose_children() {
        Vector<float> least(tier_.nodes.size(), far_away);
        for (uint32_t child = 0; child < below_.nodes.size(); ++child) {
            const uint32_t parent = parent_of(child);
            if (parent == no_index) {
                continue;
            }
            const Point block = below_.block_of(child);
            float total = 0;
            for (uint32_t other = below_.start_of(block).node;
                 other < below_.start_of(block + Point{1, 0}).node; ++other) {
                total += parent_of(other) == parent
                             ? cost_units_of(below_.way_between(child, other))
                             : 0;
            }
            if (total < least[parent]) {
                least[parent] = total;
                tier_.nodes[parent].child = child;
                tier_.nodes[parent].at = below_.nodes[child].at;
            }
        }
    }

    /// The most by which a child's way to far ground winds more than that of the child which stands
    /// for it.
    [[nodiscard]] float doubt_units_of(uint32_t child) {
        const uint32_t parent = parent_of(child);
        const uint32_t proxy = parent != no_index ? tier_.nodes[parent].child : child;
        if (proxy == child) {
            return 0;
        }
        float most = 0;
        below_.for_nodes_round(below_.block_of(child), [&](uint32_t other) {
            const Point apart = below_.nodes[other].cell - below_.nodes[child].cell;
            if (std::max(std::abs(apart.x), std::abs(apart.y)) >= nearest_asked_above_cells &&
                below_.way_between(proxy, other) < no_packed_way) {
                most = std::max(most, below_.excess_between(child, other) -
                                          below_.excess_between(proxy, other));
            }
        });
        // At worst they walk to it, and that leads straight away from their goal.
        return std::min(most, 2 * length_units_of(below_.way_between(child, proxy)));
    }

    void add_steps(uint32_t node) {
        const Tier::Node& from = tier_.nodes[node];
        tier_.for_nodes_round(tier_.block_of(node), [&](uint32_t other) {
            const Point apart = tier_.nodes[other].cell - from.cell;
            if (other == node ||
                std::max(std::abs(apart.x), std::abs(apart.y)) > longest_step_cells) {
                return;
            }
            if (const PackedWay way = below_.way_between(from.child, tier_.nodes[other].child);
                way < no_packed_way) {
                tier_.graph.add(
                    {other, pack_step(cost_units_of(way) / 2, length_units_of(way) / 2)});
            }
        });
        tier_.graph.end_list();
    }

    Tier& below_;
    DisjointSets families_;
    Tier tier_;
};

/// Gives each node its entries, and counts them.
uint64_t lay_out_entries(Tier& tier) {
    uint64_t count = 0;
    for (uint32_t node = 0; node < tier.nodes.size(); ++node) {
        const Point block = tier.block_of(node);
        DistanceTable::Node& laid = tier.layout.nodes.emplace_back();
        laid.column = static_cast<uint16_t>(block.x);
        laid.row = static_cast<uint16_t>(block.y);
        laid.bases[0] = static_cast<uint32_t>(count) - node;
        count += tier.stripe(block.x, block.y).second.node - node;
        const auto [first, end] = tier.stripe(block.x, block.y + 1);
        laid.bases[1] = static_cast<uint32_t>(count) - first.node;
        count += end.node - first.node;
    }
    return count;
}

/// Finds the ways from some nodes of one block that keep to the blocks round it. Each pair is so
/// measured from both ends, and the cheaper way counts.
void measure_from(Tier& tier, uint32_t first, uint32_t count, WayFlood& flood) {
    const Point block = tier.block_of(first);
    const uint32_t own_first = tier.start_of(block).vertex;
    const uint32_t own_end = tier.start_of(block + Point{1, 0}).vertex;
    const auto spread_from_sources = [&] {
        for (uint32_t lane = 0; lane < count; ++lane) {
            flood.start(lane, tier.approaches[first + lane]);
        }
        flood.spread();
    };
    // The block itself comes first, so that the lanes then leave it in one wave.
    flood.clear();
    flood.open(own_first, own_end);
    spread_from_sources();
    for (int32_t row = block.y - 1; row <= block.y + 1; ++row) {
        const auto [start, end] = tier.stripe(block.x, row);
        flood.open(start.vertex, end.vertex);
    }
    flood.stir(own_first, own_end);
    spread_from_sources();
    tier.for_nodes_round(block, [&](uint32_t other) {
        const WayFlood::Lanes ways = flood.ways_by(tier.approaches[other]);
        for (uint32_t lane = 0; lane < count; ++lane) {
            PackedWay& known = tier.ways[tier.entry_of(first + lane, other)];
            known = first + lane == other ? 0 : std::min(known, ways[lane]);
        }
    });
}

void measure_tier(Tier& tier) {
    WayFlood flood(tier.graph);
    for (size_t block = 0; block + 1 < tier.blocks.size(); ++block) {
        const uint32_t end = tier.blocks[block + 1].node;
        for (uint32_t first = tier.blocks[block].node; first < end; first += WayFlood::lane_count) {
            measure_from(tier, first, std::min(end - first, WayFlood::lane_count), flood);
        }
    }
}

void append_tier(const Tier& tier, DistanceTable& table) {
    const uint32_t first_node = count_of(table.nodes);
    const uint32_t first_entry = count_of(table.excesses);
    table.excesses.resize(first_entry + tier.ways.size());
    for (uint32_t node = 0; node < tier.nodes.size(); ++node) {
        DistanceTable::Node laid = tier.layout.nodes[node];
        for (const int32_t above : {0, 1}) {
            uint32_t& base = laid.bases[static_cast<size_t>(above)];
            const auto [first, end] = tier.stripe(laid.column, laid.row + above);
            for (uint32_t other = std::max(first.node, node); other < end.node; ++other) {
                const PackedWay way = tier.ways[base + other];
                table.excesses[first_entry + base + other] =
                    way < no_packed_way ? static_cast<uint16_t>(tier.excess_of(way, node, other))
                                        : DistanceTable::no_way;
            }
            base += first_entry - first_node;
        }
        laid.parent += laid.parent != no_index ? first_node + count_of(tier.nodes) : 0;
        table.nodes.push_back(laid);
    }
}

} // namespace

DistanceTable survey_distances(const Terrain& terrain) {
    DistanceTable table;
    Tier tier = ChunkTierMaker(terrain, table.squares).run();
    const uint64_t most_entries =
        entries_always_allowed + most_entries_per_chunk * table.squares.size();
    while (!tier.nodes.empty()) {
        const uint64_t entries = lay_out_entries(tier);
        if (table.excesses.size() + entries > most_entries) {
            return {};
        }
        tier.ways.assign(static_cast<size_t>(entries), no_packed_way);
        measure_tier(tier);
        const bool knows_all = tier.size.x <= 2 && tier.size.y <= 2;
        Tier above = knows_all ? Tier{} : UpperTierMaker(tier).run();
        append_tier(tier, table);
        tier = std::move(above);
    }
    table.nodes.shrink_to_fit();
    table.excesses.shrink_to_fit();
    return table;
}

} // namespace thorp
