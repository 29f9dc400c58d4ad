#include "runtime/planning/planners.hpp"

namespace thorp {

Answer plan_plots(const Content& content, PlotDigest town) {
    Vector<std::pair<float, const Candidate*>> by_remoteness;
    for (const Candidate& plot : town.plots) {
        float metres = 0;
        for (const Position& busy : town.busy_places) {
            metres += remoteness_m(plot.position, busy);
        }
        by_remoteness.emplace_back(metres, &plot);
    }
    std::sort(by_remoteness.begin(), by_remoteness.end());

    Answer answer;
    for (const auto& [metres, plot] : by_remoteness) {
        const PlaceKindRule& kind = content.rules.place_kinds.at(plot->kind);
        const bool is_home = kind.residents > 0;
        const uint32_t served = is_home ? 1 : std::max(1U, kind.capacity);
        if (uint32_t& wanted = is_home ? town.homes_wanted : town.workers_idle;
            wanted >= served && kind.cost_coins <= town.budget_coins) {
            wanted -= served;
            town.budget_coins -= kind.cost_coins;
            answer.push_back(command_bytes(
                Build{content.places.at(plot->place).key, Work::begin_at_public_cost}));
        }
    }
    return answer;
}

} // namespace thorp
