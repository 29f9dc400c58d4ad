// Town files as text.
#include "call.hpp"
#include "generated/own_methods.hpp"
#include "syntax/toml_library.hpp"

#include <array>
#include <cstdio>
#include <map>

namespace thorp::godot {
namespace {

/// In a form that a town file takes too.
std::string text_of(const toml::time& time) {
    std::array<char, sizeof "255:255:255"> digits{};
    std::snprintf(digits.data(), digits.size(), "%02d:%02d:%02d", time.hour, time.minute,
                  time.second);
    return digits.data();
}

/// Null for a date, which no town file has.
Variant variant_of(const toml::node& node) { // NOLINT(misc-no-recursion): toml++ limits the depth.
    if (const toml::table* table = node.as_table()) {
        Variant fields = Variant::empty(Type::dictionary);
        // In the order in which they are written, so that they can be written back in it.
        std::multimap<toml::source_position, std::pair<std::string_view, const toml::node*>>
            in_order;
        for (const auto& [key, value] : *table) {
            in_order.emplace(key.source().begin, std::pair(key.str(), &value));
        }
        for (const auto& [position, field] : in_order) {
            fields.set(field.first, variant_of(*field.second));
        }
        return fields;
    }
    if (const toml::array* array = node.as_array()) {
        Variant items = Variant::empty(Type::array);
        for (const toml::node& item : *array) {
            items.append(variant_of(item));
        }
        return items;
    }
    switch (node.type()) {
    case toml::node_type::string:
        return node.as_string()->get();
    case toml::node_type::integer:
        return node.as_integer()->get();
    case toml::node_type::floating_point:
        return node.as_floating_point()->get();
    case toml::node_type::boolean:
        return node.as_boolean()->get();
    case toml::node_type::time:
        return text_of(node.as_time()->get());
    default:
        return {};
    }
}

} // namespace

/// func _parse_toml(text: String) -> Variant
/// Null if it is not TOML. The last error is then "LINE: cause".
Variant read_toml(Call& call) {
    try {
        return variant_of(parse_toml(call[0].text()));
    } catch (const TomlError& error) {
        throw NoAnswer(std::to_string(error.line) + ": " + error.what());
    }
}

/// func _get_built_in(name: String) -> String
Variant get_built_in(Call& call) {
    thorp_file file{};
    check(thorp_built_in_file(call.text(call[0]), &file));
    return view_of(file.contents);
}

} // namespace thorp::godot
