#include "sim/nav/connectivity.hpp"

#include "base/hash.hpp"
#include "base/hash_index.hpp"
#include "base/sorted.hpp"

namespace thorp {

struct ChunkRegion {
    uint32_t chunk = 0;
    uint32_t region = 0;

    friend auto operator<=>(ChunkRegion, ChunkRegion) = default;
};

namespace {

uint32_t region_count_of(const ChunkSummary* summary) {
    return summary != nullptr ? summary->region_count : 0;
}

/// Calls `visit(region, beyond)` for each gate that leads anywhere.
template <class SummaryOf, class Visit>
void for_passages(uint32_t chunk, const SummaryOf& summary_of, const Visit& visit) {
    const ChunkSummary* summary = summary_of(chunk);
    for (size_t index = 0; summary != nullptr && index < summary->gates.size(); ++index) {
        const Gate& gate = summary->gates[index];
        const ChunkSummary* beyond = summary_of(gate.beyond);
        if (const uint32_t arrival = beyond != nullptr ? beyond->arrival_from(gate) : no_index;
            arrival != no_index) {
            visit(gate.region, ChunkRegion{gate.beyond, beyond->gates[arrival].region});
        }
    }
}

uint32_t rank_among(std::span<const uint32_t> sorted_chunks, uint32_t chunk) {
    const auto found = std::ranges::lower_bound(sorted_chunks, chunk);
    return found != sorted_chunks.end() && *found == chunk
               ? static_cast<uint32_t>(found - sorted_chunks.begin())
               : no_index;
}

/// How some chunks join the regions of their `rim`, which lie outside them. Its members are those,
/// and then the chunks' own.
struct Junction {
    Vector<uint32_t> first_members; // By chunk, and one more.
    DisjointSets joined{0};

    template <class SummaryOf>
    Junction(std::span<const uint32_t> chunks, std::span<const ChunkRegion> rim,
             const SummaryOf& summary_of)
        : first_members{count_of(rim)} {
        for (const uint32_t chunk : chunks) {
            first_members.push_back(first_members.back() + region_count_of(summary_of(chunk)));
        }
        joined = DisjointSets(first_members.back());
        for (size_t rank = 0; rank < chunks.size(); ++rank) {
            for_passages(chunks[rank], summary_of, [&](uint32_t region, ChunkRegion beyond) {
                const uint32_t its_rank = rank_among(chunks, beyond.chunk);
                joined.join(first_members[rank] + region,
                            its_rank != no_index
                                ? first_members[its_rank] + beyond.region
                                : static_cast<uint32_t>(std::ranges::lower_bound(rim, beyond) -
                                                        rim.begin()));
            });
        }
    }
};

} // namespace

/// Spreads from each region of a rim at once. Fronts that meet become one, and one that runs out of
/// ground has been cut off. It is done when no old island has two fronts left.
class Connectivity::Flood {
public:
    Flood(Connectivity& owner, Summaries summaries, std::span<const uint32_t> changed_chunks,
          std::span<const ChunkRegion> rim, DisjointSets& fronts)
        : owner_(owner), summaries_(summaries), changed_chunks_(changed_chunks), fronts_(fronts),
          waiting_(rim.size()) {
        for (uint32_t seed = 0; seed < rim.size(); ++seed) {
            old_islands_.emplace_back(owner.island_of(rim[seed].chunk, rim[seed].region), seed);
            reach(rim[seed], fronts_.find(seed));
        }
        std::ranges::sort(old_islands_);
    }

    void run() {
        const auto summary_of = [&](uint32_t chunk) { return summaries_[chunk].get(); };
        for (size_t next = 0; is_undecided(); ++next) {
            const Reached here = reached_[next];
            for_passages(here.at.chunk, summary_of, [&](uint32_t region, ChunkRegion beyond) {
                if (region == here.at.region &&
                    rank_among(changed_chunks_, beyond.chunk) == no_index) {
                    reach(beyond, fronts_.find(here.front));
                }
            });
            --waiting_[fronts_.find(here.front)];
        }
        rename();
    }

private:
    struct Reached {
        ChunkRegion at;
        uint32_t front = 0;
    };

    void reach(ChunkRegion at, uint32_t front) {
        const uint64_t hash = scramble(uint64_t{at.chunk} << 32U | at.region);
        const uint32_t known =
            index_.find(hash, [&](uint32_t row) { return reached_[row].at == at; });
        if (known == no_index) {
            index_.insert(hash, count_of(reached_));
            reached_.push_back({at, front});
            ++waiting_[front];
        } else if (const uint32_t other = fronts_.find(reached_[known].front); other != front) {
            fronts_.join(front, other);
            waiting_[fronts_.find(front)] = waiting_[front] + waiting_[other];
        }
    }

    [[nodiscard]] bool is_undecided() const {
        std::pair last{no_index, no_index};
        for (const auto& [island, seed] : old_islands_) {
            if (const uint32_t front = fronts_.find(seed); waiting_[front] > 0) {
                if (island == last.first && front != last.second) {
                    return true;
                }
                last = {island, front};
            }
        }
        return false;
    }

    /// What has been cut off is a new island, and the old ones that a front spans are now one.
    void rename() {
        Vector<uint32_t> names(waiting_.size(), no_index);
        for (const auto& [island, seed] : old_islands_) {
            const uint32_t front = fronts_.find(seed);
            if (names[front] == no_index) {
                names[front] = waiting_[front] > 0 ? island : owner_.new_island();
            } else if (waiting_[front] > 0) {
                owner_.merged_into_[island] = names[front];
            }
        }
        for (const auto& [at, front] : reached_) {
            owner_.islands_[owner_.first_regions_[at.chunk] + at.region] =
                names[fronts_.find(front)];
        }
    }

    Connectivity& owner_;
    Summaries summaries_;
    std::span<const uint32_t> changed_chunks_;
    DisjointSets& fronts_;
    Vector<uint32_t> waiting_;                          // By front: regions yet to spread from.
    Vector<std::pair<uint32_t, uint32_t>> old_islands_; // (island, seed), sorted.
    Vector<Reached> reached_;
    HashIndex index_;
};

void Connectivity::find(Summaries summaries) {
    constexpr size_t spare_entries = 1024;
    first_regions_.clear();
    uint32_t count = 0;
    for (const Shared<ChunkSummary>& summary : summaries) {
        first_regions_.push_back(count);
        count += region_count_of(summary.get());
    }
    DisjointSets sets(count);
    for (uint32_t chunk = 0; chunk < summaries.size(); ++chunk) {
        for_passages(
            chunk,
            [&](uint32_t other) { return other >= chunk ? summaries[other].get() : nullptr; },
            [&](uint32_t region, ChunkRegion beyond) {
                sets.join(first_regions_[chunk] + region,
                          first_regions_[beyond.chunk] + beyond.region);
            });
    }
    islands_.resize(count);
    merged_into_.resize(count);
    for (uint32_t region = 0; region < count; ++region) {
        islands_[region] = sets.find(region);
        merged_into_[region] = region;
    }
    most_entries_ = 4 * size_t{count} + summaries.size() + spare_entries;
}

uint32_t Connectivity::new_island() {
    merged_into_.push_back(count_of(merged_into_));
    return merged_into_.back();
}

void Connectivity::update(Summaries summaries, std::span<const uint32_t> sorted_chunks,
                          Summaries before) {
    if (islands_.size() + merged_into_.size() > most_entries_) {
        find(summaries);
        return;
    }
    const auto is_now = [&](uint32_t chunk) { return summaries[chunk].get(); };
    const auto was = [&](uint32_t chunk) {
        const uint32_t rank = rank_among(sorted_chunks, chunk);
        return rank != no_index ? before[rank].get() : is_now(chunk);
    };
    Vector<ChunkRegion> rim;
    const auto add_to_rim = [&](uint32_t /*region*/, ChunkRegion beyond) {
        if (rank_among(sorted_chunks, beyond.chunk) == no_index) {
            rim.push_back(beyond);
        }
    };
    for (const uint32_t chunk : sorted_chunks) {
        for_passages(chunk, was, add_to_rim);
        for_passages(chunk, is_now, add_to_rim);
    }
    sort_and_thin(rim);

    Junction old(sorted_chunks, rim, was);
    Junction junction(sorted_chunks, rim, is_now);
    for (uint32_t member = 0; member < rim.size(); ++member) {
        if (old.joined.find(member) != junction.joined.find(member)) {
            Flood(*this, summaries, sorted_chunks, rim, junction.joined).run();
            break;
        }
    }

    // A set is named by its first member, so each finds its island among those before it.
    Vector<uint32_t> islands;
    for (const ChunkRegion outside : rim) {
        islands.push_back(island_of(outside.chunk, outside.region));
    }
    for (size_t rank = 0; rank < sorted_chunks.size(); ++rank) {
        const uint32_t count = junction.first_members[rank + 1] - junction.first_members[rank];
        uint32_t& first = first_regions_[sorted_chunks[rank]];
        if (count > region_count_of(before[rank].get())) {
            first = count_of(islands_);
            islands_.resize(islands_.size() + count);
        }
        for (uint32_t region = 0; region < count; ++region) {
            const uint32_t leader = junction.joined.find(count_of(islands));
            islands_[first + region] = leader < islands.size() ? islands[leader] : new_island();
            islands.push_back(islands_[first + region]);
        }
    }
}

} // namespace thorp
