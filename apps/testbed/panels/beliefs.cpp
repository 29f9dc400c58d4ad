// What the selected person believes, and the path by which one of those beliefs came to them.
#include "testbed/panel.hpp"

namespace testbed {
namespace {

class BeliefsPanel final : public Panel {
    static constexpr int interval_milliseconds = 200;
    // Neither is green or red, which are for friends and rivals.
    static constexpr ImU32 true_colour = from_rgba(0x8CC4FFFF);
    static constexpr ImU32 false_colour = from_rgba(0xF58CF0FF);

    struct Belief {
        std::string incident;
        std::string text;
    };

    /// Someone through whom the rumour passed.
    struct Teller {
        std::string name;
        std::string version;
        bool is_wrong = false;
        std::optional<thorp_position> position; ///< Now. The dead and the departed have none.
    };

    struct Path {
        std::vector<Teller> tellers; ///< From the selected person back to the source.
        std::string verdict;
        bool is_false = false;
    };

    /// The latest first.
    static std::vector<Belief> read_beliefs(thorp::Reader& reader, thorp_person_id person) {
        std::vector<Belief> beliefs;
        if (thorp_text json{}; reader.brief(person, json) == THORP_OK) {
            const Json brief = app::parse_answer(json);
            for (const Json& belief : brief.at("beliefs")) {
                beliefs.push_back({belief.at("incident"), belief.at("text")});
            }
        }
        std::ranges::reverse(beliefs);
        return beliefs;
    }

    static std::optional<thorp_position> position_of(thorp::Reader& reader,
                                                     const std::string& key) {
        thorp_person_id person{};
        thorp::Where where;
        return reader.find_person(key, person) == THORP_OK &&
                       reader.where(person, where) == THORP_OK
                   ? std::optional(where.position)
                   : std::nullopt;
    }

    /// The name of whom they blame is left out if the link before has given it.
    static std::string version_of(const Json& link, const std::string& last_blamed) {
        const std::string source = link.at("source");
        const std::string how =
            source == "told" || source == "reported" ? "was told" : source + " it";
        if (!link.contains("culprit")) {
            return how + "; names nobody";
        }
        return fmt::format("{}; {:.0f}% sure{}", how, 100 * link.at("sureness").get<double>(),
                           link.at("culprit") == last_blamed
                               ? ""
                               : " that it was " + link.value("culprit_name", ""));
    }

    static std::string verdict_on(const Json& trace) {
        const std::string origin = trace.value("origin_name", "someone");
        const std::string truth =
            trace.contains("true_culprit")
                ? fmt::format(" It was {}.", trace.value("true_culprit_name", ""))
                : "";
        if (trace.value("is_lie", false)) {
            return fmt::format("A lie, first told by {}.{}", origin, truth);
        }
        if (trace.value("is_wrong", false)) {
            return fmt::format("Wrong: the mistake began with {}.{}", origin, truth);
        }
        if (trace.at("chain").empty()) {
            return "They know it because they did it.";
        }
        return trace.at("chain").front().contains("culprit") ? "True."
                                                             : "True, as far as it goes." + truth;
    }

    static Path read_path(thorp::Reader& reader, thorp_person_id person,
                          const std::string& incident) {
        thorp_text json{};
        if (reader.belief_trace(person, incident, json) != THORP_OK) {
            return {};
        }
        const Json trace = app::parse_answer(json);
        const Json& chain = trace.at("chain");
        Path path{
            {}, verdict_on(trace), trace.value("is_lie", false) || trace.value("is_wrong", false)};
        std::string last_blamed;
        for (const Json& link : chain) {
            const std::string version =
                version_of(link, std::exchange(last_blamed, link.value("culprit", "")));
            path.tellers.push_back(
                {link.value("who_name", "someone"), version,
                 link.contains("culprit") && link.at("culprit") != trace.value("true_culprit", ""),
                 position_of(reader, link.value("who", ""))});
        }
        // The chain stops short of a teller who holds no belief: the culprit, or one who is gone.
        const std::string first = chain.empty() ? "" : chain.back().value("from", "");
        if (!first.empty() && std::none_of(chain.begin(), chain.end(), [&](const Json& link) {
                return link.value("who", "") == first;
            })) {
            path.tellers.push_back({chain.back().value("from_name", ""), "told it", false,
                                    position_of(reader, first)});
        }
        return path;
    }

    static void draw_arrow(const Painter& painter, Spot from, Spot to, ImU32 colour) {
        constexpr double head_pixels = 12;
        constexpr double spread = 0.45;
        constexpr float line_pixels = 3;
        const double head_m = head_pixels / painter.camera().pixels_per_metre;
        if (std::abs(to - from) < 2 * head_m) {
            return;
        }
        const Spot back = (from - to) / std::abs(from - to) * head_m;
        painter.line(from - back, to + back * 1.5, from_rgba(0x14181EC0), line_pixels + 2);
        painter.line(from - back, to + back * 1.5, colour, line_pixels);
        painter.fill_convex(
            std::array{to + back, to + back * Spot(2, spread), to + back * Spot(2, -spread)},
            colour);
    }

    /// Where the tellers are now, if that is in the zone on the screen.
    [[nodiscard]] std::vector<std::pair<Spot, const Teller*>> stops(const Game& game) const {
        std::vector<std::pair<Spot, const Teller*>> found;
        for (const Teller& teller : path_->tellers) {
            if (teller.position && teller.position->zone == game.camera.zone) {
                found.emplace_back(app::spot_of(teller.position->at), &teller);
            }
        }
        return found;
    }

    void draw_path(const Game& game, const Painter& painter) const {
        constexpr double ring_pixels = 10;
        const double pixel_m = 1 / game.camera.pixels_per_metre;
        const auto path = stops(game);
        const auto colour_of = [](const Teller* teller) {
            return teller->is_wrong ? false_colour : true_colour;
        };
        for (size_t index = 1; index < path.size(); ++index) {
            draw_arrow(painter, path[index].first, path[index - 1].first,
                       colour_of(path[index - 1].second));
        }
        std::vector<ImVec2> corners;
        for (const auto& [spot, teller] : path) {
            // Those who told each other often stand together, so their numbers are set in a row.
            const std::string number = std::to_string(teller - path_->tellers.data() + 1);
            const ImVec2 size = Painter::size_of_bubble("00");
            ImVec2 corner = game.camera.to_screen(spot + Spot(ring_pixels, -ring_pixels) * pixel_m);
            while (std::ranges::any_of(corners, [&](ImVec2 other) {
                return std::abs(other.x - corner.x) < size.x &&
                       std::abs(other.y - corner.y) < size.y;
            })) {
                corner.x += size.x;
            }
            corners.push_back(corner);
            painter.circle(spot, ring_pixels * pixel_m, colour_of(teller), 2);
            painter.bubble(corner, number, colour_of(teller));
        }
    }

    void fit_path(Game& game) const {
        constexpr double margin_m = 8;
        constexpr double share_between_the_panels = 0.55;
        const auto path = stops(game);
        if (path.empty()) {
            return;
        }
        app::Extent extent{path[0].first, path[0].first};
        for (const auto& [spot, teller] : path) {
            extent.low = {std::min(extent.low.real(), spot.real() - margin_m),
                          std::min(extent.low.imag(), spot.imag() - margin_m)};
            extent.high = {std::max(extent.high.real(), spot.real() + margin_m),
                           std::max(extent.high.imag(), spot.imag() + margin_m)};
        }
        game.followed = {};
        game.camera.fit(extent);
        game.camera.zoom_to(game.camera.pixels_per_metre * share_between_the_panels);
    }

    [[nodiscard]] bool applies(const Game& game) const override { return game.selected.bits != 0; }

    void choose(std::string incident) {
        chosen_ = std::move(incident);
        path_ = {};
    }

    void draw(Game& game, const Painter& painter) override {
        if (std::exchange(asked_about_, game.selected).bits != game.selected.bits) {
            beliefs_ = {};
            choose({});
        }
        if (!chosen_.empty()) {
            path_.refresh(game.asker, interval_milliseconds,
                          [person = game.selected, incident = chosen_](thorp::Reader& reader) {
                              return read_path(reader, person, incident);
                          });
            draw_path(game, painter);
        }
    }

    void show_beliefs() {
        uint64_t row = 0;
        for (const Belief& belief : *beliefs_) {
            if (show_wide_button(belief.text, ++row, belief.incident == chosen_)) {
                choose(belief.incident == chosen_ ? "" : belief.incident);
            }
        }
    }

    void show(Game& game) override {
        constexpr float most_height = 125;
        const bool is_new = beliefs_.refresh(game.asker, interval_milliseconds,
                                             [person = game.selected](thorp::Reader& reader) {
                                                 return read_beliefs(reader, person);
                                             });
        if (is_new && std::ranges::count(*beliefs_, chosen_, &Belief::incident) == 0) {
            choose({}); // They have forgotten it.
        }
        if (beliefs_->empty()) {
            show_faint("They have heard of nothing.");
            return;
        }
        show_scrolling("beliefs", most_height, height_, [&] { show_beliefs(); });
        if (chosen_.empty()) {
            show_faint("Click one to trace it to its source.");
            return;
        }
        show_coloured(path_->verdict, path_->is_false ? false_colour : true_colour);
        size_t number = 0;
        for (const Teller& teller : path_->tellers) {
            show_text(fmt::format("{}. {} {}", ++number, teller.name, teller.version));
        }
        if (number > 1 && ImGui::Button("Show the whole path")) {
            fit_path(game);
        }
    }

    thorp_person_id asked_about_{};
    Answer<std::vector<Belief>> beliefs_;
    std::string chosen_;
    Answer<Path> path_;
    float height_ = 0;
};

const PanelEntry<BeliefsPanel> beliefs_panel({"Beliefs", Column::right, 8});

} // namespace
} // namespace testbed
