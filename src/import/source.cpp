#include "import/source.hpp"

#include "thorp/thorp.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>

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

void check(thorp_status status) {
    if (status == THORP_ERROR_OUT_OF_MEMORY) {
        throw std::bad_alloc();
    }
    if (status != THORP_OK) {
        refuse(thorp_last_error());
    }
}

File Files::open(const std::string& beside, std::string path, std::string_view what) const {
    std::replace(path.begin(), path.end(), '\\', '/');
    const auto as_path = [](const std::string& utf8) {
        return std::filesystem::path(std::u8string(utf8.begin(), utf8.end()));
    };
    // An engine's prefix, such as "res://", is no part of the path and keeps both its slashes.
    const size_t mark = beside.find("://");
    const size_t prefix = mark < beside.find('/') && !path.starts_with('/') ? mark + 3 : 0;
    const std::u8string joined = (as_path(beside.substr(prefix)).parent_path() / as_path(path))
                                     .lexically_normal()
                                     .generic_u8string();
    const bool has_own_prefix = path.find("://") < path.find('/');
    File file{has_own_prefix ? path
                             : beside.substr(0, prefix) + std::string(joined.begin(), joined.end()),
              {}};
    const std::string described = "the " + std::string(what) + " '" + file.name + "'";
    thorp_bytes bytes{};
    if (reader_.read == nullptr) {
        refuse(described + " is needed, but the import was given no reader");
    }
    if (reader_.read(reader_.user, text(file.name), &bytes) != THORP_OK) {
        refuse(described + " is missing, or cannot be read");
    }
    if (bytes.size > max_file_bytes) {
        refuse(described + " is too large: the limit is 256 MiB");
    }
    if (bytes.data != nullptr) {
        file.contents.assign(static_cast<const char*>(bytes.data), bytes.size);
    }
    return file;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return lower;
}

std::string ending_of(std::string_view name) {
    return lower_case(name.substr(std::min(name.rfind('.'), name.size())));
}

std::string stem_of(std::string_view name) {
    name.remove_prefix(name.find_last_of("/\\") + 1);
    return std::string(name.substr(0, name.rfind('.')));
}

std::string_view plain_text(std::string_view contents) {
    if (contents.starts_with("\xFF\xFE") || contents.starts_with("\xFE\xFF")) {
        refuse("the file is UTF-16; save it as UTF-8");
    }
    return contents.substr(contents.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

size_t line_at(std::string_view text, size_t offset) {
    text = text.substr(0, offset);
    return 1 + static_cast<size_t>(std::count(text.begin(), text.end(), '\n'));
}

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
    const auto parsed = std::from_chars(std::to_address(text.begin()), end, value);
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
