// A talk between the avatar and the person who is selected, as a game's dialogue box would have it.
#include "testbed/panel.hpp"

namespace testbed {
namespace {

class TalkPanel final : public Panel {
    static constexpr double begins_within_m = 3;
    static constexpr double ends_beyond_m = 6;

    enum class Stage : uint8_t { apart, coming, talking };

    struct Topic {
        std::string question;
        std::string about;
        std::string text;
    };

    struct Turn {
        std::string text;
        bool is_yours = false;
    };

    static std::vector<Topic> read_topics(thorp::Reader& reader, thorp_person_id person,
                                          thorp_person_id by) {
        std::vector<Topic> topics;
        if (thorp_text json{}; reader.topics(person, by, json) == THORP_OK) {
            for (const Json& topic : app::parse_answer(json)) {
                if (topic.at("question") != "farewell") { // Ending the talk says that.
                    topics.push_back(
                        {topic.at("question"), topic.value("about", ""), topic.at("text")});
                }
            }
        }
        return topics;
    }

    static bool is_within(const Game& game, double metres) {
        const Actor* avatar = game.actors.find(game.avatar);
        const std::optional<thorp_where>& where = *game.selected_where;
        return avatar != nullptr && where && where->position.zone == avatar->body.zone &&
               std::abs(app::spot_of(where->position.at) - avatar->to.at) <= metres;
    }

    void note(std::string text, bool is_yours) {
        constexpr size_t most_kept = 100;
        if (transcript_.size() == most_kept) {
            transcript_.erase(transcript_.begin());
        }
        transcript_.push_back({std::move(text), is_yours});
        frames_to_scroll_ = 3; // The new line is measured in one frame, and has room in the next.
    }

    void on_event(const thorp_event& event) override {
        if (event.ticket == 0 || std::erase(awaited_, event.ticket) == 0) {
            return;
        }
        if (event.kind == THORP_EVENT_SAID) {
            note(event.text.size == 0 ? "(no answer)" : std::string(thorp::view_of(event.text)),
                 false);
        } else if (event.kind == THORP_EVENT_COMMAND_FAILED && event.ticket == beginning_) {
            stage_ = Stage::apart; // The Messages panel says why.
        }
    }

    /// The avatar is put before them, and so near that it is sure to be by the floor.
    void come(Game& game) {
        constexpr double apart_m = 0.7;
        const std::optional<thorp_where>& where = *game.selected_where;
        if (where && !is_within(game, begins_within_m)) {
            const Actor* actor = game.actors.find(partner_);
            const Spot ahead = actor != nullptr ? actor->to.facing : Spot(1, 0);
            game.bring_avatar(app::position_at(app::spot_of(where->position.at) + ahead * apart_m,
                                               where->position.zone, where->position.at.z),
                              std::arg(-ahead));
        }
        stage_ = Stage::coming;
    }

    void begin(Game& game) {
        beginning_ = 0;
        Game::sent(
            game.world.begin_talk(thorp::by_id(partner_), thorp::by_id(game.avatar), &beginning_));
        awaited_.push_back(beginning_);
        stage_ = Stage::talking;
    }

    void end(Game& game) {
        if (std::exchange(stage_, Stage::apart) == Stage::talking && game.avatar.bits != 0) {
            Game::sent(game.world.end_talk(thorp::by_id(partner_), thorp::by_id(game.avatar),
                                           &awaited_.emplace_back()));
        }
    }

    void ask(Game& game, const Topic& topic) {
        thorp::AskDef def;
        def.who = thorp::by_id(partner_);
        def.by = thorp::by_id(game.avatar);
        def.question = thorp::text(topic.question);
        def.about = thorp::text(topic.about);
        Game::sent(game.world.ask(def, &awaited_.emplace_back()));
        note(topic.text, true);
    }

    void begin_or_end(Game& game) {
        if (stage_ == Stage::talking) {
            end(game);
        } else {
            come(game);
        }
    }

    static bool has_partner(const Game& game) {
        return game.selected.bits != 0 && game.selected.bits != game.avatar.bits;
    }

    /// It stays for a frame after the selection has gone, to let its partner go.
    [[nodiscard]] bool applies(const Game& game) const override {
        return has_partner(game) || stage_ != Stage::apart;
    }

    void draw(Game& game, const Painter& /*painter*/) override {
        if (partner_.bits != game.selected.bits) {
            end(game);
            partner_ = game.selected;
            awaited_.clear();
            transcript_.clear();
            topics_ = {};
        }
        if (has_partner(game) && is_key_struck(SDL_SCANCODE_H)) {
            begin_or_end(game);
        }
        if (stage_ == Stage::coming && is_within(game, begins_within_m)) {
            begin(game);
        } else if (stage_ == Stage::talking && !is_within(game, ends_beyond_m)) {
            end(game);
        }
    }

    void show_transcript() {
        constexpr ImU32 your_colour = from_rgba(0x7FDCEBFF);
        constexpr ImU32 their_colour = from_rgba(0xFFE9A8FF);
        for (const Turn& turn : transcript_) {
            show_coloured(turn.is_yours ? "You: " + turn.text : turn.text,
                          turn.is_yours ? your_colour : their_colour);
        }
        if (frames_to_scroll_ > 0) {
            --frames_to_scroll_;
            ImGui::SetScrollHereY(1);
        }
    }

    void show_topics(Game& game) {
        constexpr int interval_milliseconds = 300;
        topics_.refresh(game.asker, interval_milliseconds,
                        [person = partner_, by = game.avatar](thorp::Reader& reader) {
                            return read_topics(reader, person, by);
                        });
        uint64_t row = 0;
        for (const Topic& topic : *topics_) {
            if (show_wide_button(topic.text, ++row)) {
                ask(game, topic);
            }
        }
    }

    void show(Game& game) override {
        constexpr float most_height = 170;
        const char* offer = is_within(game, begins_within_m) ? "Talk (H)" : "Go and talk (H)";
        if (ImGui::Button(stage_ == Stage::talking ? "End the talk (H)" : offer)) {
            begin_or_end(game);
        }
        // The topics are above, so that they stay under the pointer as the transcript grows.
        if (stage_ == Stage::talking) {
            show_scrolling("topics", most_height, topics_height_, [&] { show_topics(game); });
        }
        if (!transcript_.empty()) {
            ImGui::Separator();
            show_scrolling("transcript", most_height, transcript_height_,
                           [&] { show_transcript(); });
        }
    }

    thorp_person_id partner_{};
    Stage stage_ = Stage::apart;
    thorp_ticket beginning_ = 0;
    std::vector<thorp_ticket> awaited_;
    Answer<std::vector<Topic>> topics_;
    std::vector<Turn> transcript_;
    int frames_to_scroll_ = 0;
    float topics_height_ = 0;
    float transcript_height_ = 0;
};

const PanelEntry<TalkPanel> talk_panel({"Talk", Column::right, 7});

} // namespace
} // namespace testbed
