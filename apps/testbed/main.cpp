#include "common/arguments.hpp"
#include "common/calendar.hpp"
#include "common/files.hpp"
#include "testbed/controls.hpp"
#include "testbed/figures.hpp"
#include "testbed/keeper.hpp"
#include "testbed/panel.hpp"
#include "testbed/scenery.hpp"
#include "testbed/window.hpp"

namespace testbed {
namespace {

struct Options {
    app::TownOptions town;
    app::WorldOptions world;
    app::NetworkOptions network;
    std::optional<double> hour;
    std::vector<double> look;
    std::vector<std::string> overlays;
    std::string select;
    std::string zone;
    std::string language;
    std::optional<uint32_t> frames;
    std::string screenshot;
    std::string save = "thorp-testbed.save";
    std::string record;
    bool json = false;
};

class Testbed {
public:
    explicit Testbed(const Options& options)
        : options_(options), window_("thorp testbed", options.frames.has_value()),
          game_(options.town, options.world, options.network, !options.record.empty()),
          keeper_(game_, options.town, options.save, options.record),
          scenery_(std::make_unique<Scenery>(game_.map)) {
        app::set_language(game_.world, options.language);
        game_.overlays.insert(options.overlays.begin(), options.overlays.end());
        if (!options.select.empty()) {
            game_.select(game_.asker
                             .ask([&](thorp::Reader& reader) {
                                 thorp_person_id person{};
                                 app::check(reader.find_person(options.select, person),
                                            options.select);
                                 return person;
                             })
                             .get());
        }
        if (!game_.network.is_guest() && (options.hour || options.world.load.empty())) {
            skip_to(options.hour);
        }
    }

    void run() {
        constexpr std::chrono::microseconds shortest_frame(
            16000); // For when there is no vertical sync.
        for (bool open = true; open && frames_ != options_.frames; ++frames_) {
            const Clock::time_point start = Clock::now();
            open = window_.begin_frame();
            draw_frame();
            window_.render();
            const double milliseconds =
                std::chrono::duration<double, std::milli>(Clock::now() - start).count();
            game_.frame_milliseconds = std::lerp(game_.frame_milliseconds, milliseconds, 0.05);
            frame_times_[frames_ % frame_times_.size()] = milliseconds;
            if (!options_.screenshot.empty() && (!open || frames_ + 1 == options_.frames)) {
                window_.save_screenshot(options_.screenshot);
            }
            window_.present();
            std::this_thread::sleep_until(start + shortest_frame);
        }
        keeper_.finish();
    }

    [[nodiscard]] Json final_state() const {
        std::vector<double> times(frame_times_.begin(),
                                  frame_times_.begin() +
                                      std::min<ptrdiff_t>(frames_, frame_times_.size()));
        std::sort(times.begin(), times.end());
        const Actor* avatar = game_.actors.find(game_.avatar);
        const Camera& camera = game_.camera;
        return {{"frames", frames_},
                {"median_frame_ms", times[times.size() / 2]},
                {"p99_frame_ms", times[times.size() * 99 / 100]},
                {"bodies_in_view", figures_},
                {"milliseconds", game_.view.time_milliseconds},
                {"day", game_.view.day},
                {"paused", game_.paused},
                {"speed", game_.speed},
                {"selected", game_.selected.bits != 0},
                {"look", {camera.centre.real(), camera.centre.imag(), camera.pixels_per_metre}},
                {"overlays", game_.overlays},
                {"events_by_kind", events_by_kind_},
                {"answers", answers_},
                {"avatar",
                 avatar != nullptr ? Json{avatar->to.at.real(), avatar->to.at.imag()} : Json()}};
    }

private:
    /// At a town's start everyone is indoors, so unless told otherwise we begin a little later.
    void skip_to(std::optional<double> hour) {
        constexpr double hours_to_get_going = 1.5;
        const app::Calendar calendar(game_.town.facts);
        const double usual =
            std::fmod(calendar.start_hour + hours_to_get_going, app::hours_per_day) *
            calendar.clock_scale;
        if (hour > app::hours_per_day * calendar.clock_scale) {
            app::fail("--hour: the town's day has only {} hours",
                      game_.town.facts.at("hours").dump());
        }
        app::check(game_.world.copy_view(game_.view));
        const int64_t before = game_.view.time_milliseconds;
        app::check(game_.world.skip_to_hour(hour.value_or(usual)));
        // This is still loading: no frame has begun.
        while (game_.view.time_milliseconds < before + 1000 ||
               (game_.view.flags & THORP_VIEW_SKIPPING) != 0) {
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
            app::check(game_.world.copy_view(game_.view));
        }
    }

    void draw_frame() {
        const ImGuiIO& io = ImGui::GetIO();
        game_.camera.screen = {std::max(1.0F, io.DisplaySize.x), std::max(1.0F, io.DisplaySize.y)};
        if (frames_ == 0) {
            uint32_t zone = 0;
            app::check(options_.zone.empty() ? THORP_OK
                                             : game_.town.town.find_zone(options_.zone, zone),
                       "--zone");
            game_.show_zone(zone);
        }
        if (frames_ == 0 && !options_.look.empty()) {
            game_.camera.centre = {options_.look[0], options_.look[1]};
            game_.camera.zoom_to(game_.camera.screen.real() / std::max(0.1, options_.look[2]));
        }
        const double seconds = std::min(0.25F, io.DeltaTime);
        handle_controls(game_, seconds);
        game_.update(seconds, [&](const thorp_event& event) {
            panels_.on_event(event);
            keeper_.on_event(event);
            ++events_by_kind_[std::to_string(event.kind)];
            answers_ += event.kind == THORP_EVENT_SAID && event.ticket != 0 ? 1 : 0;
        });

        if (keeper_.update()) {
            scenery_ = std::make_unique<Scenery>(game_.map);
        }
        const Painter painter(game_.camera,
                              game_.view.hour / app::Calendar(game_.town.facts).clock_scale);
        const app::Extent zone = game_.map.extent_of(game_.camera.zone);
        ImDrawList& list = *ImGui::GetBackgroundDrawList();
        list.PushClipRect(game_.camera.to_screen({zone.low.real(), zone.high.imag()}),
                          game_.camera.to_screen({zone.high.real(), zone.low.imag()}), true);
        scenery_->draw_ground(painter, ImGui::GetTime());
        scenery_->draw_raised(painter);
        list.PopClipRect();
        figures_ = draw_figures(painter, game_);
        scenery_->draw_names(painter);
        panels_.show(game_, painter);
    }

    const Options& options_;
    Window window_;
    Game game_;
    Keeper keeper_;
    std::unique_ptr<Scenery> scenery_;
    Panels panels_;
    uint32_t frames_ = 0;
    size_t figures_ = 0;
    size_t answers_ = 0;
    std::map<std::string, uint64_t> events_by_kind_;
    std::array<double, 500> frame_times_{}; // The latest.
};

int run_program(int count, char** arguments) {
    std::vector<std::string> overlays;
    while (const char* name = thorp_overlay_name(static_cast<uint32_t>(overlays.size()))) {
        overlays.emplace_back(name);
    }
    CLI::App program("Walk through a town, and see why its people do what they do.",
                     "thorp-testbed");
    Options options;
    app::add_world_options(program, options.town, options.world);
    CLI::Option* host = program.add_flag("--host", options.network.hosts, "Let others join");
    program.add_option("--join", options.network.join, "Play in a host's town")
        ->type_name("ADDRESS:PORT")
        ->excludes(host);
    app::add_listen_option(program, options.network,
                           "Where a host takes guests, or a guest relays for others");
    app::add_host_options(program, options.network);
    app::add_guest_options(program, options.network);
    program.add_option("--hour", options.hour, "Skip to this hour first")
        ->check(app::number_from(0, 100));
    program.add_option("--look", options.look, "The middle of the view, and its width in metres")
        ->type_name("X,Y,WIDTH")
        ->delimiter(',')
        ->expected(3)
        ->check(app::number_from(-250000, 250000));
    program.add_option("--overlay", options.overlays, "Switch an overlay on")
        ->allow_extra_args(false)
        ->check(CLI::IsMember(overlays));
    program.add_option("--zone", options.zone, "The key of the zone to look at first");
    program.add_option("--select", options.select, "The key of a person to show");
    program
        .add_option("--language", options.language,
                    "Have people speak the language of a gettext PO file")
        ->type_name("FILE.po");
    program.add_option("--frames", options.frames, "Quit after so many frames")
        ->check(app::number_from(1, 1e9));
    program.add_option("--save", options.save, "Where F5 saves (thorp-testbed.save)");
    program.add_option("--record", options.record, "Write a recording, for thorp replay");
    program.add_option("--screenshot", options.screenshot, "Write the last frame as a PNG");
    program.add_flag("--json", options.json,
                     "On quitting, print the frame times and what was on the screen");
    if (const std::optional<int> status = app::parse_arguments(program, count, arguments)) {
        return *status;
    }
    if (!options.screenshot.empty()) {
        app::check_can_replace(options.screenshot);
    }
    Testbed testbed(options);
    testbed.run();
    if (options.json) {
        fmt::print("{}\n", testbed.final_state().dump());
    }
    return 0;
}

} // namespace
} // namespace testbed

int main(int count, char** arguments) {
    return app::report_failures("thorp-testbed",
                                [&] { return testbed::run_program(count, arguments); });
}
