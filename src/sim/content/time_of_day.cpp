// The ways in which people write a time of day.
#include "sim/content/common_keys.hpp"

#include <algorithm>

namespace thorp {
namespace {

constexpr uint32_t hours_to_noon = 12;
constexpr uint32_t sixty = 60;

struct ClockReading {
    uint32_t hour = 0;
    uint32_t minute = 0;
    uint32_t second = 0;
};

bool drop_ending(std::string_view& text, std::initializer_list<std::string_view> endings) {
    for (const std::string_view ending : endings) {
        if (text.ends_with(ending)) {
            text.remove_suffix(ending.size());
            return true;
        }
    }
    return false;
}

/// With the two unbreakable ones, which programs put before "AM".
std::string_view without_outer_spaces(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    while (drop_ending(text, {" ", "\t", "\xC2\xA0", "\xE2\x80\xAF"})) {
    }
    return text;
}

bool parse_sixtieths(std::string_view digits, uint32_t& number) {
    return digits.size() == 2 && parse_whole(digits, number, 10) && number < sixty;
}

/// "7:30", "7:30:15", "7h30", "7h" or "0730". Before "am" or "pm", also "7" and "7.30".
std::optional<ClockReading> parse_clock(std::string_view text, bool has_half) {
    ClockReading reading;
    if (text.size() == 4 && parse_whole(text.substr(0, 2), reading.hour, 10) &&
        parse_sixtieths(text.substr(2), reading.minute)) {
        return reading;
    }
    const size_t mark = std::min(text.find_first_of(has_half ? ":." : ":h"), text.size());
    if (!parse_whole(text.substr(0, mark), reading.hour, 10)) {
        return std::nullopt;
    }
    std::string_view rest = text.substr(mark);
    if (rest == (has_half ? "" : "h")) {
        return reading;
    }
    if (rest.empty() || !parse_sixtieths(rest.substr(1, 2), reading.minute)) {
        return std::nullopt;
    }
    rest.remove_prefix(3);
    if (rest.starts_with(':') && parse_sixtieths(rest.substr(1, 2), reading.second)) {
        rest.remove_prefix(3);
        // Less than a second of the calendar is less than a step of life.
        if (rest.size() > 1 && rest[0] == '.' &&
            rest.find_first_not_of("0123456789", 1) == std::string_view::npos) {
            rest = {};
        }
    }
    return rest.empty() ? std::optional(reading) : std::nullopt;
}

[[noreturn]] void refuse_time(const Node& node, std::string_view text) {
    const bool is_number =
        !text.empty() && text.find_first_not_of("0123456789.,") == std::string_view::npos;
    node.fail("'", node.string, "' is not a time of day such as \"07:30\", in a day of ",
              node.clock_hours, " hours",
              is_number ? "; a bare number can be read in more than one way" : "");
}

} // namespace

const ValueType time_type =
    types::matching(R"(^\s*([0-9]{1,3}[:Hh][0-5][0-9](:[0-5][0-9](\.[0-9]+)?)?)"
                    R"(|[0-9]{1,3}[Hh]|[0-9]{2}[0-5][0-9]|(0?[1-9]|1[0-2])([:.]?[0-5][0-9])"
                    R"((:[0-5][0-9])?)?\s*[AaPp](\.[Mm]\.?|[Mm])|(12 )?([Nn][Oo][Oo][Nn])"
                    R"(|[Mm][Ii][Dd][Nn][Ii][Gg][Hh][Tt])|[Mm][Ii][Dd][Dd][Aa][Yy])\s*$)")
        .named("time", R"(A time of day: "07:30", "07:30:15", "7am", "7:30 p.m.", "7h30", "0730", )"
                       R"("noon" or "midnight". "12am" is midnight. "7" and "7.30" are refused )"
                       "as ambiguous, and so are am and pm in a day that does not have 24 hours.");

float read_time_of_day(const Node& node) {
    String lower = node.as_text();
    for (char& letter : lower) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    std::string_view text = without_outer_spaces(lower);
    if (text == "midnight" || text == "12 midnight") {
        return 0;
    }
    if (text == "noon" || text == "midday" || text == "12 noon") {
        return hours_to_noon;
    }
    const bool is_morning = drop_ending(text, {"am", "a.m.", "a.m"});
    const bool has_half = is_morning || drop_ending(text, {"pm", "p.m.", "p.m"});
    if (has_half && node.clock_hours != 2 * hours_to_noon) {
        node.fail("'", node.string, "' is ambiguous in a day of ", node.clock_hours,
                  " hours; write it without am or pm, such as \"07:30\"");
    }
    std::optional<ClockReading> reading = parse_clock(without_outer_spaces(text), has_half);
    if (!reading || (has_half && (reading->hour < 1 || reading->hour > hours_to_noon))) {
        refuse_time(node, has_half ? "" : text);
    }
    auto [hour, minute, second] = *reading;
    if (has_half) {
        hour = hour % hours_to_noon + (is_morning ? 0 : hours_to_noon);
    }
    if (hour > node.clock_hours || (hour == node.clock_hours && minute + second != 0)) {
        refuse_time(node, "");
    }
    const float minutes = static_cast<float>(minute) + static_cast<float>(second) / sixty;
    return (static_cast<float>(hour % node.clock_hours) + minutes / minutes_per_hour) *
           hour_scale_of(node);
}

} // namespace thorp
