// To add a panel, add a file to panels/ with a class and a `PanelEntry` for it. Nothing else lists
// them.
#pragma once

#include "testbed/game.hpp"
#include "testbed/painter.hpp"

#include <SDL_scancode.h>

namespace testbed {

class Panel {
public:
    Panel() = default;
    virtual ~Panel() = default;
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;

    /// Whether it has anything to show just now.
    [[nodiscard]] virtual bool applies(const Game& /*game*/) const { return true; }
    /// Its widgets, while it is unfolded.
    virtual void show(Game& /*game*/) {}
    /// Whatever it draws over the town, folded or not.
    virtual void draw(Game& /*game*/, const Painter& /*painter*/) {}
    virtual void on_event(const thorp_event& /*event*/) {}
};

enum class Column : uint8_t { left, right };

struct PanelPlace {
    const char* title;
    Column column;
    int order; ///< From the top.
    bool unfolded = true;
};

struct PanelKind {
    PanelPlace place;
    std::unique_ptr<Panel> (*make)();
};

std::vector<PanelKind>& panel_kinds();

template <class Kind> struct PanelEntry {
    explicit PanelEntry(PanelPlace place) {
        panel_kinds().push_back(
            {place, []() -> std::unique_ptr<Panel> { return std::make_unique<Kind>(); }});
    }
};

class Panels {
public:
    Panels();
    void on_event(const thorp_event& event);
    void show(Game& game, const Painter& painter);

private:
    void show_column(Game& game, Column column);

    std::vector<std::pair<PanelPlace, std::unique_ptr<Panel>>> panels_;
};

// Text from a town file must never be taken as a format, nor as a widget's label with its "##".

inline void show_text(const std::string& text) { ImGui::TextWrapped("%s", text.c_str()); }
inline void show_faint(const std::string& text) { ImGui::TextDisabled("%s", text.c_str()); }
/// Whether the key went down in this frame, and not in a box of text.
inline bool is_key_struck(SDL_Scancode key) {
    return !ImGui::GetIO().WantTextInput && ImGui::IsKeyPressed(key, false);
}

/// A row that can be clicked.
bool show_choice(const std::string& text, uint64_t id, bool chosen = false);
/// A button as wide as the panel, with as many lines as its text needs.
bool show_wide_button(const std::string& text, uint64_t id, bool chosen = false);
/// Wrapped, as `show_text` is.
void show_coloured(const std::string& text, ImU32 colour);
/// What `show` shows scrolls once it is higher than `most` pixels. `height` is the caller's to
/// keep.
void show_scrolling(const char* id, float most, float& height, const std::function<void()>& show);
void show_bar(const std::string& name, double share, const std::string& figure);

struct NamedPerson {
    thorp_person_id id{};
    std::string name;
};

/// For a question: the names of the first few of these people.
[[nodiscard]] std::vector<NamedPerson> name_people(thorp::Reader& reader, thorp_people people,
                                                   size_t most);
/// Clicking one selects and follows them.
void show_people(Game& game, const std::vector<NamedPerson>& people);

} // namespace testbed
