#include "base/random.hpp"
#include "runtime/planning/planners.hpp"

namespace thorp {

namespace {

/// The most that chance adds to a decision's score.
constexpr float faction_whim = 0.2F;

/// A patrol goes to the places nearest the latest troubles. Everything else is held at any.
Vector<uint32_t> places_for(const DecisionRule& rule, const FactionDigest& town, Random& random) {
    Vector<Candidate> left;
    std::copy_if(town.places.begin(), town.places.end(), std::back_inserter(left),
                 [&](const Candidate& place) { return place.kind == rule.place_kind; });
    Vector<uint32_t> chosen;
    while (!left.empty() &&
           chosen.size() < (rule.what == Undertaking::patrol ? max_decision_places : 1)) {
        auto next = left.begin() + random.below(count_of(left));
        if (rule.what == Undertaking::patrol && chosen.size() < town.troubles.size()) {
            const Position& trouble = town.troubles[chosen.size()];
            next = std::min_element(
                left.begin(), left.end(), [&](const Candidate& a, const Candidate& b) {
                    return remoteness_m(a.position, trouble) < remoteness_m(b.position, trouble);
                });
        }
        chosen.push_back(next->place);
        left.erase(next);
    }
    return chosen;
}

} // namespace

Answer plan_factions(const Content& content, const FactionKindRule& kind,
                     const FactionDigest& town) {
    Answer answer;
    for (const FactionDigest::Faction& faction : town.factions) {
        Random random(town.random_seed, Purpose::choice, faction.faction);
        std::optional<Decide> best;
        float most = 0;
        for (uint32_t row = 0; row < kind.decisions.size(); ++row) {
            const DecisionRule& rule = kind.decisions[row];
            float score = rule.score + faction_whim * random.share();
            for (size_t gauge = 0; gauge < rule.weights.size(); ++gauge) {
                score += rule.weights[gauge] * faction.gauges[gauge];
            }
            const float cost =
                rule.cost_coins + (rule.what == Undertaking::build
                                       ? content.rules.place_kinds[rule.place_kind].cost_coins
                                       : 0);
            const Decide decision{faction.faction, row, places_for(rule, town, random)};
            if (score > most && (town.open_decisions >> row & 1U) != 0 &&
                cost <= faction.funds_coins &&
                (rule.what == Undertaking::send_for_ship || !decision.places.empty())) {
                best = decision;
                most = score;
            }
        }
        if (best) {
            answer.push_back(command_bytes(*best));
        }
    }
    return answer;
}

} // namespace thorp
