// A method of ThorpWorld, and one call of it.
#pragma once

#include "world_node.hpp"

#include <list>
#include <optional>

namespace thorp::godot {

class Call;

struct Parameter {
    const char* name = nullptr;
    Type type = Type::any;
    std::optional<Variant> usual = std::nullopt; ///< With this, it may be left out.
};

struct Method {
    const char* name;
    Type result;
    std::vector<Parameter> parameters;
    Variant (*run)(Call& call);
    bool is_command = false;
};

using Methods = std::vector<Method>;

/// tools/generate writes this from interface/, and from each `func` comment in this folder.
[[nodiscard]] Methods all_methods();

/// A dictionary whose keys may be left out, and may not be misspelt.
class Options {
public:
    Options(Variant dictionary, std::initializer_list<std::string_view> known);

    [[nodiscard]] bool has(const char* key) const { return !at(key).is_null(); }
    [[nodiscard]] Variant at(const char* key) const { return dictionary_.at(key); }

private:
    Variant dictionary_;
};

/// Turns arguments into thorp's terms. What it gives lasts as long as the call.
class Call {
public:
    Call(const Method& method, WorldNode& node, std::vector<Variant> given)
        : method_(method), node_(node), given_(std::move(given)) {}

    [[nodiscard]] const Variant& operator[](size_t index) const { return given_.at(index); }

    [[nodiscard]] WorldNode& node() const { return node_; }
    /// Gives the node another world, or none. False if it had none.
    bool replace(std::unique_ptr<Running> running) const; // NOLINT(*-nodiscard)
    /// With a world, or a join under way.
    [[nodiscard]] Running& begun() const;
    [[nodiscard]] Running& running() const;
    [[nodiscard]] thorp_world* world() const { return running().world.get(); }
    [[nodiscard]] const GameSpace& space() const { return running().space; }

    // Null gives empty text, nobody, an empty list, the first zone and no rotation.
    [[nodiscard]] thorp_text text(const Variant& value);
    /// By id or by key.
    [[nodiscard]] thorp_person_ref person(const Variant& value);
    [[nodiscard]] std::span<const thorp_text> texts(const Variant& list);
    /// One person, or a list.
    [[nodiscard]] std::span<const thorp_person_ref> people(const Variant& value);
    /// From the options `tags` and `number`.
    [[nodiscard]] thorp_labels labels(const Options& options);
    [[nodiscard]] uint32_t zone(const Variant& key) const;
    [[nodiscard]] double facing(const Variant& rotation) const;

    /// A vector in the first zone, or a dictionary with `at` and `zone`.
    [[nodiscard]] thorp_position position(const Variant& value) const;
    [[nodiscard]] std::span<const thorp_position> positions(const Variant& list);
    [[nodiscard]] std::span<const thorp_vec3> points(const Variant& list);

    /// Sends a command, and gives its ticket. A planner's is kept for later, and has none yet.
    template <class Send> Variant send(Send command) {
        thorp_ticket ticket = 0;
        if (Planners& planners = running().planners; planners.is_planning()) {
            planners.add_to_answer({method_.name, command, std::move(arguments_)});
        } else {
            check(command(world(), &ticket));
        }
        return ticket;
    }

    /// The window stays open until the call ends.
    [[nodiscard]] thorp_reader* reader();
    // These look a key up in the window.
    [[nodiscard]] thorp_person_id id(const Variant& value);
    [[nodiscard]] uint32_t place(const Variant& key);

private:
    void refuse_in_planner() const;

    const Method& method_;
    WorldNode& node_;
    std::vector<Variant> given_;
    Arguments arguments_;
    Reader reader_;
};

/// From seconds, which must be a number that fits.
[[nodiscard]] int64_t milliseconds_of(double seconds);
[[nodiscard]] uint32_t count_of(int64_t whole);
/// The nearest that fits.
[[nodiscard]] int32_t integer_of(int64_t whole);
template <class List> [[nodiscard]] uint32_t size_of(const List& list) {
    return count_of(static_cast<int64_t>(list.size()));
}
template <class Item>
void point_at(std::span<const Item> list, const Item*& first, uint32_t& count) {
    first = list.data();
    count = size_of(list);
}
/// Where `word` is among `choices`.
[[nodiscard]] int32_t choice_of(const Variant& word, std::span<const std::string_view> choices);
[[nodiscard]] inline int32_t choice_of(const Variant& word,
                                       std::initializer_list<std::string_view> choices) {
    return choice_of(word, std::span(choices.begin(), choices.size()));
}

/// C cannot tell a goal that was left out from one at the origin, and so cannot check this.
void check_goal(const thorp_order_def& def, const Options& options);

/// True, for a method that gives nothing else.
inline Variant done(thorp_status status) {
    check(status);
    return true;
}

} // namespace thorp::godot
