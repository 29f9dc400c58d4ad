#include "common/files.hpp"
#include "testbed/panel.hpp"

namespace testbed {
namespace {

constexpr const char* trace_path = "thorp-trace.json";

class ThreadsPanel final : public Panel {
    void show(Game& game) override {
        Json before = *statistics_;
        const bool is_new = statistics_.refresh(game.asker, 500, [](thorp::Reader& reader) {
            return app::ask(reader, &thorp::Reader::statistics);
        });
        if (is_new) {
            previous_ = std::move(before);
        }
        if (previous_.is_object()) {
            show_contexts(game);
            show_phases();
            show_lanes_and_levels(game);
        }
        if (ImGui::Button("Export a trace for Perfetto")) {
            trace_ = game.asker.ask([](thorp::Reader& reader) {
                thorp_text json{};
                app::check(reader.trace(json));
                std::string text(thorp::view_of(json));
                reader = {}; // The town need not wait for the disk.
                app::replace_file(trace_path, text);
            });
        }
    }

    void draw(Game& game, const Painter& /*painter*/) override {
        if (trace_.valid() &&
            trace_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
            try {
                trace_.get();
                game.say(fmt::format("wrote {}", trace_path));
            } catch (const app::Failure& failure) {
                game.say(failure.what());
            }
        }
    }

    /// How much a running total has grown between the last two answers.
    [[nodiscard]] double growth(const Json::json_pointer& path) const {
        return statistics_->value(path, 0.0) - previous_.value(path, 0.0);
    }

    void show_contexts(const Game& game) const {
        constexpr double frame_milliseconds = 1000.0 / 60;
        show_faint("Load, by context and kind");
        show_bar("window (game)", game.frame_milliseconds / frame_milliseconds,
                 fmt::format("{:.2f} ms a frame", game.frame_milliseconds));
        const Json& contexts = statistics_->at("contexts");
        for (size_t index = 0; index < contexts.size(); ++index) {
            const double load = growth(Json::json_pointer("/contexts") / index / "busy_ms") /
                                growth(Json::json_pointer("/clock_ms"));
            show_bar(contexts[index].at("name"), load,
                     fmt::format("{:.1f}% {}", 100 * load,
                                 contexts[index].at("kind").get<std::string>()));
        }
    }

    void show_phases() const {
        const Json::json_pointer simulation("/contexts/0");
        const double ticks = std::max(1.0, growth(Json::json_pointer("/ticks")));
        const double whole = std::max(1e-6, growth(simulation / "busy_ms"));
        show_faint(fmt::format("A tick takes {:.3f} ms", whole / ticks));
        for (const auto& phase : statistics_->at(simulation / "phases_ms").items()) {
            const double spent = growth(simulation / "phases_ms" / phase.key());
            show_bar(phase.key(), spent / whole, fmt::format("{:.3f} ms", spent / ticks));
        }
    }

    void show_lanes_and_levels(const Game& game) const {
        show_faint(fmt::format("Lanes; {} events dropped", game.view.dropped_events));
        for (const auto& lane : statistics_->at("lanes").items()) {
            show_bar(lane.key(), lane.value(),
                     fmt::format("{:.1f}%", 100 * lane.value().get<double>()));
        }
        show_faint("People, by level of detail");
        for (const auto& level : statistics_->at("levels").items()) {
            show_bar(level.key(), level.value().get<double>() / std::max(1U, game.view.people),
                     level.value().dump());
        }
    }

    Answer<Json> statistics_;
    Json previous_;
    std::future<void> trace_;
};

const PanelEntry<ThreadsPanel> threads_panel({"Threads", Column::left, 40, false});

} // namespace
} // namespace testbed
