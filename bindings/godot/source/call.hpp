// A method of ThorpWorld, and one call of it.
#pragma once

#include "world_node.hpp"

#include <list>

namespace thorp::godot {

/// A dictionary whose keys may be left out, and may not be misspelt.
class Options {
public:
    Options(Variant dictionary, std::initializer_list<std::string_view> known);

    [[nodiscard]] bool has(const char* key) const { return !at(key).is_null(); }
    [[nodiscard]] Variant at(const char* key) const { return dictionary_.at(key); }
    [[nodiscard]] double number(const char* key, double usual = 0) const {
        return has(key) ? at(key).number() : usual;
    }
    [[nodiscard]] int64_t whole(const char* key, int64_t usual = 0) const {
        return has(key) ? at(key).whole() : usual;
    }
    /// `bit` if the key is true, and otherwise 0.
    [[nodiscard]] uint32_t bit(const char* key, uint32_t bit) const {
        return has(key) && at(key).flag() ? bit : 0;
    }

private:
    Variant dictionary_;
};

/// Turns arguments into thorp's terms. What it gives lasts as long as the call.
class Call {
public:
    Call(WorldNode& node, std::vector<Variant> arguments)
        : node_(node), arguments_(std::move(arguments)) {}

    [[nodiscard]] const Variant& operator[](size_t index) const { return arguments_.at(index); }

    [[nodiscard]] WorldNode& node() const { return node_; }
    /// With a world, or a join under way.
    [[nodiscard]] Running& begun() const;
    [[nodiscard]] Running& running() const;
    [[nodiscard]] thorp_world* world() const { return running().world.get(); }
    [[nodiscard]] const GameSpace& space() const { return running().space; }

    // Null gives empty text, nobody and an empty list.
    [[nodiscard]] thorp_text text(const Variant& value);
    /// By id or by key.
    [[nodiscard]] thorp_person_ref person(const Variant& value);
    [[nodiscard]] std::span<const thorp_text> texts(const Variant& list);
    /// One person, or a list.
    [[nodiscard]] std::span<const thorp_person_ref> people(const Variant& value);
    /// From the options `tags` and `number`.
    [[nodiscard]] thorp_labels labels(const Options& options);
    /// A vector in the first zone, or a dictionary with `at` and `zone`.
    [[nodiscard]] thorp_position position(const Variant& value) const;
    [[nodiscard]] double facing(const Options& options) const;

    /// Sends a command, whose last argument is left to this, and gives its ticket.
    template <class Send, class... Arguments>
    Variant send(Send command, Arguments... arguments) const {
        thorp_ticket ticket = 0;
        check(command(world(), arguments..., &ticket));
        return ticket;
    }

    /// The window stays open until the call ends.
    [[nodiscard]] thorp_reader* reader();
    /// Looks a key up in the window.
    [[nodiscard]] thorp_person_id id(const Variant& value);

private:
    WorldNode& node_;
    std::vector<Variant> arguments_;
    std::list<std::string> strings_;
    std::list<std::vector<thorp_text>> text_lists_;
    std::list<std::vector<thorp_person_ref>> people_lists_;
    Reader reader_;
};

/// From seconds, which must be a number that fits.
[[nodiscard]] int64_t milliseconds_of(double seconds);
[[nodiscard]] uint32_t count_of(int64_t whole);
template <class List> [[nodiscard]] uint32_t size_of(const List& list) {
    return count_of(static_cast<int64_t>(list.size()));
}
/// Where `word` is among `choices`.
[[nodiscard]] int32_t choice_of(const Variant& word,
                                std::initializer_list<std::string_view> choices);

struct Parameter {
    const char* name = nullptr;
    Type type = Type::any;
    bool is_optional = false; ///< Then it is empty, or zero, unless it is given.
};

struct Method {
    const char* name;
    Type result;
    std::vector<Parameter> parameters;
    Variant (*run)(Call& call);
    bool keeps_last_error = false;
};

using Methods = std::list<Method>;

constexpr Parameter who_parameter{"who"};
constexpr Parameter where_parameter{"where"};
constexpr Parameter key_parameter{"key", Type::text};
constexpr Parameter options_parameter{"options", Type::dictionary, true};

Methods running_methods();
Methods session_methods();
Methods body_methods();
Methods event_methods();
Methods people_commands();
Methods town_commands();
Methods questions();

} // namespace thorp::godot
