#include "import/json_fields.hpp"

#include <fast_float/fast_float.h>

#include <cmath>

namespace thorp::import {

namespace {

/// Copying or printing a value recurses, so its depth must be bounded.
void check_depth(std::string_view json) {
    constexpr size_t most_brackets = 4 * max_nesting;
    size_t depth = 0;
    bool is_in_text = false;
    for (size_t index = 0; index < json.size(); ++index) {
        const char letter = json[index];
        if (letter == '\\') {
            ++index;
        } else if (letter == '"') {
            is_in_text = !is_in_text;
        } else if (!is_in_text && (letter == ']' || letter == '}') && depth > 0) {
            --depth;
        } else if (!is_in_text && (letter == '[' || letter == '{') && ++depth > most_brackets) {
            throw FileError(line_at(json, index), "the file is nested too deeply: the limit is " +
                                                      std::to_string(most_brackets));
        }
    }
}

} // namespace

Json parse_json(std::string_view contents) {
    const std::string_view text = plain_text(contents);
    check_depth(text);
    try {
        return Json::parse(text);
    } catch (const Json::parse_error& error) {
        throw FileError(line_at(text, error.byte), error.byte > text.size()
                                                       ? "the file is cut short"
                                                       : "this is not valid JSON");
    }
}

double parse_number(std::string_view text, std::string_view what) {
    constexpr std::string_view spaces = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    text = text.substr(0, text.find_last_not_of(spaces) + 1);
    double value = 0;
    const char* end = std::to_address(text.end());
    // libc++ reads only integers with std::from_chars.
    const auto parsed = fast_float::from_chars(std::to_address(text.begin()), end, value);
    if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(value)) {
        constexpr size_t most_quoted = 40;
        refuse("'" + std::string(what) + "' must be a number, but is '" +
               std::string(text.substr(0, most_quoted)) + "'");
    }
    return value;
}

double number_in(const Json& object, const char* field, double otherwise) {
    const auto found = object.find(field);
    if (found == object.end() || found->is_null()) {
        return otherwise;
    }
    if (found->is_boolean()) {
        return found->get<bool>() ? 1 : 0;
    }
    return found->is_number() ? found->get<double>() : parse_number(text_in(object, field), field);
}

int64_t whole_in(const Json& object, const char* field, int64_t low, int64_t high) {
    const double value = number_in(object, field);
    if (value < static_cast<double>(low) || value > static_cast<double>(high) ||
        value != std::floor(value)) {
        refuse("'" + std::string(field) + "' must be a whole number from " + std::to_string(low) +
               " to " + std::to_string(high));
    }
    return static_cast<int64_t>(value);
}

std::string text_in(const Json& object, const char* field) {
    const auto found = object.find(field);
    if (found == object.end() || found->is_null()) {
        return {};
    }
    return found->is_string() ? found->get<std::string>()
                              : found->dump(-1, ' ', false, Json::error_handler_t::replace);
}

const Json& list_in(const Json& object, const char* field) {
    static const Json none = Json::array();
    const auto found = object.find(field);
    return found != object.end() && found->is_structured() ? *found : none;
}

} // namespace thorp::import
