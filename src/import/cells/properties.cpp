#include "import/cells/properties.hpp"

#include "import/json_fields.hpp"

#include <algorithm>
#include <array>

namespace thorp::import {
namespace {

/// Each member repeats the name of its class, so a long one would multiply the file's size.
constexpr size_t longest_class_name_bytes = 256;

/// Whether a name ends in a word such as "no", as in "decor (no " or "un".
bool ends_in_denial(std::string_view lower) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
    lower = lower.substr(0, lower.find_last_of(letters) + 1);
    const std::string_view word = lower.substr(lower.find_last_not_of(letters) + 1);
    return word == "no" || word == "non" || word == "not" || word == "un";
}

/// Gives whether it is set. A map has only those members of a class that differ from the project's
/// defaults, so a class counts as set unless they say otherwise.
bool add_property(const std::string& name, const Json& value, Properties& properties) {
    if (!value.is_structured()) {
        return is_set(properties[name] = text_in({{"value", value}}, "value"));
    }
    if (name.size() > longest_class_name_bytes) {
        refuse("a class or list property has too long a name: the limit is " +
               std::to_string(longest_class_name_bytes) + " bytes");
    }
    std::optional<bool> collides;
    bool is_all_false = value.is_array() || !value.empty();
    for (const auto& [key, member] : value.items()) {
        const std::string path = std::string(name).append(".").append(key);
        const bool is_item = value.is_array() && member.contains("value");
        const bool is_member_set =
            add_property(path, is_item ? member.at("value") : member, properties);
        is_all_false = is_all_false && properties[path] == "false";
        if (speaks_of_collision(key)) {
            collides = collides.value_or(false) || is_member_set;
        }
    }
    return is_set(properties[name] = collides.value_or(!is_all_false) ? "true" : "false");
}

} // namespace

Json property_values_of(const Json& owner) { return property_values(list_in(owner, "properties")); }

Json property_values(const Json& listed) {
    if (listed.is_object()) {
        return listed; // As JSON had them before Tiled 1.2.
    }
    Json values = Json::object();
    for (const Json& entry : listed) {
        values[text_in(entry, "name")] = entry.contains("value") ? entry.at("value") : Json();
    }
    return values;
}

void add_properties(const Json& values, Properties& properties) {
    for (const auto& [name, value] : values.items()) {
        if (value.is_structured()) {
            // A slash is the character after a dot.
            properties.erase(properties.lower_bound(name + "."),
                             properties.lower_bound(name + "/"));
        }
        add_property(name, value, properties);
    }
}

bool is_set(const std::string& value) {
    return value.find_first_not_of("-0.") != std::string::npos && lower_case(value) != "false";
}

bool speaks_of_collision(const std::string& name) {
    constexpr std::array<std::string_view, 6> words{"collision", "collid", "blocked",
                                                    "obstacle",  "solid",  "unwalkable"};
    const std::string lower = lower_case(name);
    return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
        const size_t at = lower.find(word);
        return at != std::string::npos && !ends_in_denial(std::string_view(lower).substr(0, at));
    });
}

} // namespace thorp::import
