// What the loaders of a pack hold, and what they are fetching.

#include "testbed/panel.hpp"

namespace testbed {
namespace {

class LoadersPanel final : public Panel {
    [[nodiscard]] bool applies(const Game& game) const override {
        return game.zones->is_object() && !game.zones->at("loads").empty();
    }

    void show(Game& game) override {
        constexpr size_t most_shown = 12;
        const Json& loads = game.zones->at("loads");
        const double resident = game.zones->at("resident_bytes");
        const double budget = game.zones->at("budget_bytes");
        show_bar("in memory", resident / std::max(1.0, budget),
                 fmt::format("{:.1f} of {:.0f} MB", resident / 1e6, budget / 1e6));
        for (size_t index = 0; index < std::min(most_shown, loads.size()); ++index) {
            const Json& load = loads[index];
            show_bar(load.at("key"),
                     load.at("files_done").get<double>() / load.at("files").get<double>(),
                     state_of(load, game.zones->at("awake")));
        }
        if (loads.size() > most_shown) {
            show_faint(fmt::format("and {} more", loads.size() - most_shown));
        }
    }

    static std::string state_of(const Json& load, const Json& awake) {
        const std::string where =
            load.contains("doors") ? "loader " + load.at("doors").dump() : "cached";
        if (load.at("files_done") == load.at("files")) {
            return where + (std::find(awake.begin(), awake.end(), load.at("zone")) != awake.end()
                                ? ", awake"
                                : ", ready");
        }
        if (load.contains("failure")) {
            return where + ", failed";
        }
        return where + (load.at("files_running") != 0 ? ", loading" : ", waiting");
    }
};

const PanelEntry<LoadersPanel> loaders_panel({"Loaders", Column::right, 6});

} // namespace
} // namespace testbed
