// The life of the person who is selected, with lines to those whom they care about.
#include "common/biography.hpp"
#include "testbed/panel.hpp"

namespace testbed {
namespace {

class LifePanel final : public Panel {
    struct Acquaintance {
        NamedPerson person;
        double opinion = 0;
        thorp_position position{};
    };

    struct Story {
        std::vector<std::string> paragraphs;
        std::vector<Acquaintance> acquaintances;
    };

    static Story read_story(thorp::Reader& reader, thorp_person_id person) {
        thorp_text json{};
        if (reader.life(person, json) != THORP_OK) {
            return {};
        }
        const Json life = app::parse_answer(json);
        Story story{app::biography_of(life), {}};
        for (const Json& opinion : life.at("opinions")) {
            thorp_person_id other{};
            thorp::Where where;
            app::check(reader.find_person(opinion.at("of").at("key").get<std::string>(), other));
            app::check(reader.where(other, where));
            if (opinion.contains("regard")) {
                story.acquaintances.push_back(
                    {{other, opinion.at("of").at("name")}, opinion.at("opinion"), where.position});
            }
        }
        return story;
    }

    [[nodiscard]] bool applies(const Game& game) const override { return game.selected.bits != 0; }

    void draw(Game& game, const Painter& painter) override {
        if (std::exchange(asked_about_, game.selected).bits != game.selected.bits) {
            story_ = {};
        }
        story_.refresh(game.asker, 300, [id = game.selected](thorp::Reader& reader) {
            return read_story(reader, id);
        });
        const std::optional<thorp_where>& where = *game.selected_where;
        for (const Acquaintance& other : story_->acquaintances) {
            if (where && where->position.zone == game.camera.zone &&
                other.position.zone == game.camera.zone) {
                const ImU32 colour = from_rgba(other.opinion > 0 ? 0x5AF08AC0 : 0xFF4A3CC0);
                painter.line(app::spot_of(where->position.at), app::spot_of(other.position.at),
                             colour, 1.5);
                painter.circle(app::spot_of(other.position.at), 6 / game.camera.pixels_per_metre,
                               colour, 1.5);
            }
        }
    }

    void show(Game& game) override {
        for (const std::string& paragraph : story_->paragraphs) {
            show_text(paragraph);
            ImGui::Spacing();
        }
        std::vector<NamedPerson> people;
        people.reserve(story_->acquaintances.size());
        for (const Acquaintance& other : story_->acquaintances) {
            people.push_back(
                {other.person.id, fmt::format("{:+4.0f}  {}", other.opinion, other.person.name)});
        }
        show_people(game, people);
    }

    thorp_person_id asked_about_{};
    Answer<Story> story_;
};

const PanelEntry<LifePanel> life_panel({"Life and ties", Column::right, 12});

} // namespace
} // namespace testbed
