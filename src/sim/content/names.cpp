#include "sim/content/names.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace thorp {

namespace {

bool is_small_letter(char letter) { return letter >= 'a' && letter <= 'z'; }

char capital_of(char letter) {
    return is_small_letter(letter) ? static_cast<char>(letter - 'a' + 'A') : letter;
}

/// A key's words, and the number that it ends in. Either may be empty.
std::pair<std::string_view, std::string_view> split_off_number(std::string_view key) {
    const size_t digits_begin = key.find_last_not_of("0123456789") + 1;
    const std::string_view words = key.substr(0, digits_begin);
    return {words.substr(0, words.find_last_not_of("-_") + 1), key.substr(digits_begin)};
}

} // namespace

String spaced(std::string_view key) {
    String words = words_in(key);
    std::replace(words.begin(), words.end(), '-', ' ');
    return words;
}

String street_name_for(std::string_view key) {
    if (key.find(' ') != std::string_view::npos) {
        return String(key);
    }
    String name = spaced(key);
    for (size_t index = 0; index < name.size(); ++index) {
        if (index == 0 || name[index - 1] == ' ') {
            name[index] = capital_of(name[index]);
        }
    }
    return name;
}

String place_name_for(std::string_view key, uint32_t kind, const Rules& rules) {
    const PlaceKindRule* rule = kind != no_index ? &rules.place_kinds[kind] : nullptr;
    const String common_noun = rule != nullptr ? rule->name : String("place");
    // A map's object with no name is keyed "zone/id", which says nothing to a player.
    if (const size_t slash = key.rfind('/'); slash != std::string_view::npos) {
        const auto [words, number] = split_off_number(key.substr(slash + 1));
        return words.empty() && !number.empty() ? concat(common_noun, " no. ", number)
                                                : concat("the ", common_noun);
    }
    if (key.find(' ') != std::string_view::npos && !is_small_letter(key.front())) {
        return String(key);
    }
    const auto [words, number] = split_off_number(key);
    const bool is_kind = words.empty() || (rule != nullptr && words == rule->key);
    String name = is_kind ? common_noun : spaced(words);
    if (!number.empty()) {
        return concat(name, name.ends_with(' ') ? "no. " : " no. ", number);
    }
    if (name.size() > 2 && name[name.size() - 2] == ' ') {
        name.back() = capital_of(name.back());
        return name;
    }
    const bool is_proper = !is_kind && !is_small_letter(name.front());
    return is_proper || name.starts_with("the ") ? name : concat("the ", name);
}

} // namespace thorp
