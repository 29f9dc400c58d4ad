#include "common/biography.hpp"
#include "common/words.hpp"
#include "testbed/panel.hpp"

namespace testbed {
namespace {

class PlacePanel final : public Panel {
    [[nodiscard]] bool applies(const Game& game) const override {
        return game.selected_place.has_value();
    }

    void show(Game& game) override {
        const uint32_t index = game.selected_place.value_or(0);
        present_.refresh(game.asker, 200, [index](thorp::Reader& reader) {
            constexpr size_t most_listed = 25;
            thorp_people people{};
            app::check(reader.people_at(index, people));
            return std::pair(people.count, name_people(reader, people, most_listed));
        });
        property_.refresh(game.asker, 300,
                          [key = game.map.places[index].key](thorp::Reader& reader) {
                              thorp_text json{};
                              return reader.property(key, json) == THORP_OK
                                         ? app::account_of_place(app::parse_answer(json))
                                         : std::string();
                          });
        show_text(game.map.places[index].name);
        show_faint(fmt::format("{}, with {} in it", game.map.places[index].key,
                               app::counted(present_->first, "person", "people")));
        show_text(*property_);
        show_people(game, present_->second);
    }

    void draw(Game& game, const Painter& painter) override {
        const app::MapPlace& place = game.map.places[game.selected_place.value_or(0)];
        if (place.building.empty()) {
            painter.circle(place.at, place.indoors ? 1 : place.radius, IM_COL32_WHITE, 2);
        } else {
            painter.outline(place.building, IM_COL32_WHITE, 2);
        }
    }

    Answer<std::pair<uint32_t, std::vector<NamedPerson>>> present_;
    Answer<std::string> property_;
};

const PanelEntry<PlacePanel> place_panel({"Place", Column::right, 20});

} // namespace
} // namespace testbed
