#include "sim/nav/gate_index.hpp"

#include "base/disjoint_sets.hpp"

namespace thorp {
namespace {

/// With fewer, A* is as quick.
constexpr size_t fewest_gates_indexed = 128;
/// Keeps ways from dawdling at gates that lie in line or on one spot, whatever the rounding.
constexpr float units_for_each_step = 2;

/// Labels grow as the area times its square root.
double share_of_level(const ChunkGrid& grid, uint32_t zone) {
    const auto weight_of = [&](uint32_t which) {
        const double chunks = grid.chunk_count_of(which);
        return chunks * std::sqrt(chunks);
    };
    double total = 0;
    for (uint32_t other = 0; other < grid.zone_count(); ++other) {
        total += weight_of(other);
    }
    return weight_of(zone) / total;
}

class GateIndexer {
public:
    GateIndexer(const Terrain& terrain, uint32_t zone)
        : terrain_(terrain), fixtures_(*terrain.fixtures), grid_(terrain.mesh.grid), zone_(zone),
          first_chunk_(grid_.first_chunk_of(zone)) {}

    GateIndex::Built run(double level_bytes) {
        number_slots();
        if (slots_.size() < 2 * fewest_gates_indexed) {
            return {};
        }
        find_passages();
        Vector<Dissection::Node> nodes;
        GateIndex index{Dissection(passages_, nodes)};
        index.squares = std::move(squares_);
        index.slots = std::move(slots_);
        index.positions = list_positions(count_of(index.slots));
        if (const double needed = static_cast<double>(index.bytes() + HubLabels::bytes_for(nodes)) /
                                  share_of_level(grid_, zone_);
            needed > level_bytes) {
            return {nullptr, needed};
        }
        const Vector<HubLabels::Label> labels = index.labels.lay_out(nodes);
        for (uint32_t slot = 0; slot < index.slots.size(); ++slot) {
            index.slots[slot].label = labels[passage_of_[slot]];
        }
        for_crossings(index, [&](uint32_t from, uint32_t to, float units) {
            index.labels.join(index.slots[from].label, index.slots[to].label, units);
        });
        join_exits(index);
        index.labels.complete(nodes, labels);
        for_crossings(index, [&](uint32_t from, uint32_t to, float units) {
            post_sign(index, from, to, units);
            post_sign(index, to, from, units);
        });
        index.labels.gather_signs(labels);
        return {share(std::move(index))};
    }

private:
    /// A door out of the zone.
    struct Exit {
        uint32_t slot = 0;
        const Gate* gate = nullptr;
    };

    [[nodiscard]] std::span<const Gate> gates_of(uint32_t square) const {
        const ChunkSummary* summary = terrain_.summaries[first_chunk_ + square].get();
        return summary != nullptr ? std::span(summary->gates) : std::span<const Gate>();
    }

    void number_slots() {
        squares_.resize(grid_.chunk_count_of(zone_));
        for (uint32_t square = 0; square < squares_.size(); ++square) {
            if (const Shared<ChunkSummary>& summary = terrain_.summaries[first_chunk_ + square]) {
                squares_[square] = {summary->digest, count_of(slots_),
                                    count_of(slots_) + count_of(summary->gates)};
                slots_.resize(slots_.size() + summary->gates.size(), {{}, no_index, square});
            }
        }
        slots_.shrink_to_fit();
    }

    [[nodiscard]] Vector<Position> list_positions(uint32_t slot_count) const {
        Vector<Position> positions;
        positions.reserve(slot_count);
        for (uint32_t square = 0; square < grid_.chunk_count_of(zone_); ++square) {
            for (const Gate& gate : gates_of(square)) {
                positions.push_back(gate.footing.position);
            }
        }
        return positions;
    }

    [[nodiscard]] uint32_t twin_of(const Gate& gate) const {
        const ChunkSummary* beyond =
            grid_.zone_of(gate.beyond) == zone_ ? terrain_.summaries[gate.beyond].get() : nullptr;
        const uint32_t arrival = beyond != nullptr ? beyond->arrival_from(gate) : no_index;
        return arrival != no_index ? squares_[gate.beyond - first_chunk_].first_slot + arrival
                                   : no_index;
    }

    void find_passages() {
        DisjointSets outsides = fixtures_.zones_joined_without(zone_);
        exits_.resize(grid_.zone_count());
        for (uint32_t slot = 0; slot < slots_.size(); ++slot) {
            const uint32_t square = slots_[slot].square;
            const Gate& gate = gates_of(square)[slot - squares_[square].first_slot];
            const uint32_t twin = slots_[slot].twin = twin_of(gate);
            const uint32_t here = squares_[square].first_slot;
            const uint32_t there =
                twin != no_index ? squares_[slots_[twin].square].first_slot : here;
            slots_[slot].first_slots = {std::min(here, there), std::max(here, there)};
            if (twin < slot) {
                passage_of_.push_back(passage_of_[twin]);
                continue;
            }
            uint32_t other = twin != no_index ? twin : slot;
            if (const uint32_t beyond = grid_.zone_of(gate.beyond); beyond != zone_) {
                // To lie on one branch, all that lead to the same outside share a cell.
                Vector<Exit>& exits = exits_[outsides.find(beyond)];
                exits.push_back({slot, &gate});
                other = exits[0].slot;
            }
            passage_of_.push_back(count_of(passages_));
            passages_.push_back({grid_.cell_of(first_chunk_ + square),
                                 grid_.cell_of(first_chunk_ + slots_[other].square)});
        }
    }

    /// Visits each pair of slots that a walk within their chunk joins, with the units between their
    /// middles.
    void for_crossings(const GateIndex& index,
                       FunctionRef<void(uint32_t, uint32_t, float)> visit) const {
        for (uint32_t square = 0; square < index.squares.size(); ++square) {
            const std::span<const Gate> gates = gates_of(square);
            const uint32_t first = index.squares[square].first_slot;
            for (uint32_t from = 0; from < gates.size(); ++from) {
                for (uint32_t to = 0; to < from; ++to) {
                    if (const Stride& stride =
                            terrain_.summaries[first_chunk_ + square]->stride(from, to);
                        stride.is_possible() &&
                        passage_of_[first + from] != passage_of_[first + to]) {
                        visit(first + from, first + to,
                              GateIndex::units_of(stride.cost) + units_for_each_step +
                                  GateIndex::units_to_middle(fixtures_, gates[from]) +
                                  GateIndex::units_to_middle(fixtures_, gates[to]));
                    }
                }
            }
        }
    }

    /// A chunk may have more gates than there are signs. Ways through the rest are searched for.
    static void post_sign(GateIndex& index, uint32_t from, uint32_t to, float units) {
        const GateIndex::Slot& slot = index.slots[from];
        const uint32_t gate = to - index.squares[slot.square].first_slot;
        if (const uint32_t sign = GateIndex::sign_of(gate, from, slot.twin);
            sign < HubLabels::no_sign) {
            index.labels.post_sign(slot.label, index.slots[to].label, units,
                                   static_cast<uint8_t>(sign));
        }
    }

    /// No walk from one door to another by way of other zones costs less.
    [[nodiscard]] float least_cost_outside(LinkEnd from, LinkEnd to) const {
        const Position& start = fixtures_.position_of(from);
        const Position& end = fixtures_.position_of(to);
        const Vector<LinkEnd>& doors = fixtures_.doors_into[start.zone];
        // The zone may have other neighbours, through which there may be any short cut.
        constexpr size_t most_doors_checked = 64;
        const bool is_annexe = doors.size() <= most_doors_checked &&
                               std::all_of(doors.begin(), doors.end(), [&](LinkEnd door) {
                                   return fixtures_.position_of(door.other()).zone == zone_;
                               });
        return is_annexe ? distance(start.at, end.at) * fixtures_.least_cost : 0;
    }

    void join_exits(GateIndex& index) const {
        for (const Vector<Exit>& exits : exits_) {
            for (size_t from = 0; from < exits.size(); ++from) {
                for (const Exit& to : std::span(exits).first(from)) {
                    const Gate& out = *exits[from].gate;
                    index.labels.join(index.slots[exits[from].slot].label,
                                      index.slots[to.slot].label,
                                      GateIndex::units_of(least_cost_outside(
                                          out.link.other(), to.gate->link.other())) +
                                          GateIndex::units_to_middle(fixtures_, out) +
                                          GateIndex::units_to_middle(fixtures_, *to.gate) + 1);
                }
            }
        }
    }

    const Terrain& terrain_;
    const Fixtures& fixtures_;
    const ChunkGrid& grid_;
    uint32_t zone_;
    uint32_t first_chunk_;
    Vector<GateIndex::Square> squares_;
    Vector<GateIndex::Slot> slots_;
    Vector<uint32_t> passage_of_; // By slot.
    Vector<Dissection::Passage> passages_;
    Vector<Vector<Exit>> exits_; // By the first of the zones that they lead to.
};

} // namespace

GateIndex::Built GateIndex::build(const Terrain& terrain, uint32_t zone, double level_bytes) {
    return level_bytes > 0 ? GateIndexer(terrain, zone).run(level_bytes) : Built{};
}

size_t GateIndex::bytes() const {
    return dissection.bytes() + labels.bytes() + squares.size() * sizeof(Square) +
           slots.size() * (sizeof(Slot) + sizeof(Position));
}

} // namespace thorp
