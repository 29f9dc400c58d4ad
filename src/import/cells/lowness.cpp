#include "import/cells/lowness.hpp"

#include <algorithm>
#include <array>

namespace thorp::import {
namespace {

bool is_small_letter(char letter) { return letter >= 'a' && letter <= 'z'; }
bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }

bool is_low_word(std::string word) {
    constexpr std::array<std::string_view, 7> words{"low",   "water",   "fence", "counter",
                                                    "table", "railing", "stall"};
    if (word.ends_with('s')) {
        word.pop_back();
    }
    return std::find(words.begin(), words.end(), word) != words.end();
}

bool is_any_low(const std::vector<std::string>& groups) {
    return std::any_of(groups.begin(), groups.end(), is_low_by_name);
}

} // namespace

std::optional<bool> is_low_by_height(const Properties& properties) {
    for (const char* name : {"height", "Height"}) {
        const auto found = properties.find(name);
        if (found == properties.end()) {
            continue;
        }
        // A game may use the name for something of its own, so other values are no mistake.
        if (const Json value = Json::parse(found->second, nullptr, false); value.is_number()) {
            return value.get<double>() < eye_height_m;
        }
    }
    return std::nullopt;
}

bool is_low_by_name(std::string_view name) {
    for (size_t start = 0, end = 1; start < name.size(); ++end) {
        const auto goes_on = [&] {
            return is_capital(name[end - 1])
                       ? is_small_letter(name[end]) || is_capital(name[end])
                       : is_small_letter(name[end - 1]) && is_small_letter(name[end]);
        };
        if (end < name.size() && goes_on()) {
            continue;
        }
        if (is_low_word(lower_case(std::string(name.substr(start, end - start))))) {
            return true;
        }
        start = end;
    }
    return false;
}

bool is_low(const CellMap& map, const CellLayer& layer, uint32_t value) {
    const Tile* tile = map.tile_of(value);
    if (const auto said = tile != nullptr ? is_low_by_height(tile->properties) : std::nullopt) {
        return *said;
    }
    const auto called = layer.names_of_values.find(value);
    return layer.is_low.value_or(
        is_low_by_name(layer.name) || is_any_low(layer.groups) ||
        (tile != nullptr && is_low_by_name(tile->type)) ||
        (called != layer.names_of_values.end() && is_low_by_name(called->second)));
}

bool is_low(const Marker& marker) {
    return is_low_by_height(marker.properties)
        .value_or(marker.is_layer_low.value_or(is_low_by_name(marker.type) ||
                                               is_low_by_name(marker.layer) ||
                                               is_any_low(marker.groups)));
}

} // namespace thorp::import
