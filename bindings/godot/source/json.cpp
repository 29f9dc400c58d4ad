#include "dictionaries.hpp"

#include <nlohmann/json.hpp>

namespace thorp::godot {
namespace {

using Json = nlohmann::ordered_json;

bool is_point(std::string_view key, const Json& value) {
    return (key == "at" || key == "points" || key == "building" || key == "plot") &&
           value.is_array() && value.size() == 3 && value[0].is_number();
}

/// The depth is thorp's own, and small.
Variant variant_of(const Running& running, const Json& value, std::string_view key = {}) {
    if (is_point(key, value)) {
        return running.space.vector_of({value[0], value[1], value[2]});
    }
    if (key == "zone" && value.is_number_unsigned()) {
        return key_of(running.zones, value.get<uint32_t>());
    }
    if (value.is_structured()) {
        Variant all = Variant::empty(value.is_array() ? Type::array : Type::dictionary);
        for (const auto& entry : value.items()) {
            if (value.is_array()) {
                all.append(variant_of(running, entry.value(), key));
            } else {
                all.set(entry.key(), variant_of(running, entry.value(), entry.key()));
            }
        }
        return all;
    }
    if (value.is_number()) {
        return value.is_number_float() ? Variant(value.get<double>())
                                       : Variant(value.get<int64_t>());
    }
    if (value.is_boolean()) {
        return value.get<bool>();
    }
    return value.is_string() ? Variant(value.get_ref<const std::string&>()) : Variant();
}

} // namespace

Variant from_json(const Running& running, std::string_view json) {
    Json value = Json::parse(json);
    if (value.is_object()) {
        value.erase("largest_islands"); // Of a town's facts. They are in a town file's axes.
    }
    return variant_of(running, value);
}

Variant from_json_lines(const Running& running, std::string_view lines) {
    Variant all = Variant::empty(Type::array);
    for (size_t end = lines.find('\n'); end != std::string_view::npos; end = lines.find('\n')) {
        all.append(from_json(running, lines.substr(0, end)));
        lines.remove_prefix(end + 1);
    }
    return all;
}

} // namespace thorp::godot
