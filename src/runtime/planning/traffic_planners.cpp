#include "runtime/planning/planners.hpp"

namespace thorp {

Answer plan_streets(const Content& content, StreetDigest town) {
    // In a sample, fewer than this prove nothing.
    constexpr ptrdiff_t fewest_seen = 4;
    std::sort(town.walkers.begin(), town.walkers.end());
    PriceStreets command;
    for (auto first = town.walkers.begin();
         first != town.walkers.end() && command.crowded_chunks.size() < max_crowded_chunks;) {
        const auto end = std::upper_bound(first, town.walkers.end(), *first);
        // One that is priced stays so until it is half empty, or people would swing between two
        // ways.
        const bool is_priced =
            std::binary_search(town.crowded_chunks.begin(), town.crowded_chunks.end(), *first);
        const float people =
            static_cast<float>(end - first) * town.people_per_walker * (is_priced ? 2.0F : 1.0F);
        if (people >= content.rules.tuning.traffic.crowded && end - first >= fewest_seen) {
            command.crowded_chunks.push_back(*first);
        }
        first = end;
    }
    return command.crowded_chunks != town.crowded_chunks ? Answer{command_bytes(command)}
                                                         : Answer();
}

Answer plan_parties(const Content& content, const PartyDigest& town) {
    const TrafficTuning& tuning = content.rules.tuning.traffic;
    const Vector<PartyDigest::Walker>& walkers =
        town.walkers;                        // Those bound for one place come together.
    Vector<uint32_t> joined(walkers.size()); // By leader; `no_index` for one who joins.
    Answer answer;
    for (size_t index = 0; index < walkers.size(); ++index) {
        const PartyDigest::Walker& walker = walkers[index];
        float nearest_mate_m = far_away;
        size_t leader = walkers.size();
        const auto is_bound_earlier = [&](const PartyDigest::Walker& other) {
            return other.place < walker.place;
        };
        for (auto other = static_cast<size_t>(
                 std::partition_point(walkers.begin(), walkers.end(), is_bound_earlier) -
                 walkers.begin());
             other < walkers.size() && walkers[other].place == walker.place; ++other) {
            const float metres =
                other != index ? remoteness_m(walker.position, walkers[other].position) : far_away;
            nearest_mate_m = walkers[other].party == walker.party ? std::min(nearest_mate_m, metres)
                                                                  : nearest_mate_m;
            const bool has_room = joined[other] != no_index &&
                                  static_cast<float>(walkers[other].party_size + joined[other]) <
                                      tuning.largest_party;
            leader = metres <= tuning.joining_m && has_room ? other : leader;
        }
        if (walker.party != no_index && nearest_mate_m > tuning.parting_m &&
            nearest_mate_m < far_away) {
            answer.push_back(command_bytes(Regroup{walker.who}));
        } else if (walker.party == no_index && joined[index] == 0 && leader < walkers.size()) {
            ++joined[leader];
            joined[index] = no_index;
            answer.push_back(command_bytes(Regroup{walker.who, walkers[leader].who}));
        }
    }
    return answer;
}

} // namespace thorp
