#include "command/script_line.hpp"

#include <cmath>
#include <numeric>

namespace app {
namespace {

constexpr size_t max_line_bytes = size_t{1} << 20U;
constexpr int max_nesting = 8;

/// Letters that the two do not share, counted without regard to order.
size_t letters_apart(std::string_view a, std::string_view b) {
    std::array<int, 256> surplus{};
    for (const char letter : a) {
        ++surplus[static_cast<uint8_t>(letter)];
    }
    for (const char letter : b) {
        --surplus[static_cast<uint8_t>(letter)];
    }
    return std::accumulate(surplus.begin(), surplus.end(), size_t{0},
                           [](size_t sum, int count) { return sum + std::abs(count); });
}

std::string suggestion(std::string_view unknown, std::span<const std::string_view> known) {
    const std::string_view nearest =
        *std::min_element(known.begin(), known.end(), [&](std::string_view a, std::string_view b) {
            return letters_apart(unknown, a) < letters_apart(unknown, b);
        });
    if (letters_apart(unknown, nearest) <= std::max<size_t>(1, unknown.size() / 2)) {
        return fmt::format("did you mean '{}'?", nearest);
    }
    std::string list = "known are";
    for (const std::string_view& name : known) {
        list += fmt::format("{} {}", &name == known.data() ? "" : ",", name);
    }
    return list;
}

} // namespace

ScriptLine::ScriptLine(std::string where, std::string_view text, const thorp::Town& town)
    : where_(std::move(where)), town_(&town) {
    if (text.size() > max_line_bytes) {
        refuse(fmt::format("the line is longer than the limit of {} bytes", max_line_bytes));
    }
    try {
        fields_ = Json::parse(text, [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
            if (depth > max_nesting) {
                refuse("the line is nested too deeply");
            }
            return true;
        });
    } catch (const Json::exception& error) {
        // The library's own prefix gives a line number that is always 1.
        const std::string_view message = error.what();
        const size_t prefix = message.find(": ");
        refuse(fmt::format("not valid JSON: {}",
                           message.substr(prefix != std::string_view::npos ? prefix + 2 : 0)));
    }
    if (!fields_.is_object()) {
        refuse(R"(each line must be one object, such as {"t": 0, "do": "skip", "seconds": 60})");
    }
}

void ScriptLine::allow_only(std::vector<std::string_view> names) const {
    names.insert(names.end(), {"t", "do"});
    for (const auto& field : fields_.items()) {
        if (std::find(names.begin(), names.end(), field.key()) == names.end()) {
            refuse(
                fmt::format("unknown key '{}'; {}", field.key(), suggestion(field.key(), names)));
        }
    }
}

void ScriptLine::need_either(const char* first, const char* second) const {
    if (has(first) == has(second)) {
        refuse(
            fmt::format("give '{}' or '{}'{}", first, second, has(first) ? ", but not both" : ""));
    }
}

const Json& ScriptLine::need(const char* name) const {
    if (!has(name)) {
        refuse(fmt::format("'{}' is missing", name));
    }
    return fields_.at(name);
}

std::string_view ScriptLine::text(const char* name) const {
    if (!need(name).is_string()) {
        refuse(fmt::format("'{}' must be text in quotes", name));
    }
    return need(name).get_ref<const std::string&>();
}

std::vector<thorp_text> ScriptLine::keys(const char* name, bool is_optional) const {
    if (is_optional && (!has(name) || need(name) == Json::array())) {
        return {};
    }
    const Json& list = need(name);
    if (!list.is_array()) {
        return {thorp::text(text(name))};
    }
    if (list.empty() ||
        !std::all_of(list.begin(), list.end(), [](const Json& item) { return item.is_string(); })) {
        refuse(fmt::format("'{}' must be text in quotes, or a list of such", name));
    }
    std::vector<thorp_text> result;
    for (const Json& item : list) {
        result.push_back(thorp::text(item.get_ref<const std::string&>()));
    }
    return result;
}

std::vector<thorp_person_ref> ScriptLine::people(const char* name, bool is_optional) const {
    std::vector<thorp_person_ref> result;
    for (const thorp_text key : keys(name, is_optional)) {
        result.push_back({{0}, key});
    }
    return result;
}

int64_t ScriptLine::whole_within(const char* name, int64_t low, int64_t high) const {
    const double value = number(name);
    if (value != std::floor(value) || value < static_cast<double>(low) ||
        value > static_cast<double>(high)) {
        refuse(fmt::format("'{}' must be a whole number from {} to {}", name, low, high));
    }
    return static_cast<int64_t>(value);
}

size_t ScriptLine::one_of(const char* name, const char* what,
                          std::span<const std::string_view> known) const {
    const auto found = std::find(known.begin(), known.end(), text(name));
    if (found == known.end()) {
        refuse(fmt::format("unknown {} '{}'; {}", what, text(name), suggestion(text(name), known)));
    }
    return static_cast<size_t>(found - known.begin());
}

double ScriptLine::number(const char* name) const {
    if (!need(name).is_number()) {
        refuse(fmt::format("'{}' must be a number", name));
    }
    return need(name).get<double>();
}

int64_t ScriptLine::milliseconds(const char* name) const {
    const double seconds = number(name);
    if (seconds < 0 || seconds > longest_run_s) {
        refuse(fmt::format("'{}' must be from 0 to {} seconds", name, longest_run_s));
    }
    return std::llround(seconds * 1000);
}

bool ScriptLine::flag(const char* name, bool otherwise) const {
    if (has(name) && !need(name).is_boolean()) {
        refuse(fmt::format("'{}' must be true or false", name));
    }
    return has(name) ? need(name).get<bool>() : otherwise;
}

uint32_t ScriptLine::on_or_off(const char* name) const {
    if (need(name) == 0 || need(name) == 1) {
        return need(name).get<uint32_t>();
    }
    return flag(name) ? 1 : 0;
}

uint32_t ScriptLine::zone() const {
    uint32_t zone = 0;
    if (has("zone")) {
        check(town_->find_zone(text("zone"), zone), where_);
    }
    return zone;
}

thorp_vec3 ScriptLine::point(const Json& value, const char* name) const {
    if (!value.is_array() || value.size() < 2 || value.size() > 3 ||
        !std::all_of(value.begin(), value.end(),
                     [](const Json& item) { return item.is_number(); })) {
        refuse(fmt::format("a point in '{}' must be [x, y] or [x, y, z]", name));
    }
    return {value[0].get<double>(), value[1].get<double>(),
            value.size() == 3 ? value[2].get<double>() : 0};
}

thorp_position ScriptLine::position(const char* name) const {
    return {point(need(name), name), zone(), 0};
}

std::vector<thorp_vec3> ScriptLine::points(const char* name, bool is_optional) const {
    if (is_optional && !has(name)) {
        return {};
    }
    if (!need(name).is_array()) {
        refuse(fmt::format("'{}' must be a list of points", name));
    }
    std::vector<thorp_vec3> result;
    for (const Json& item : need(name)) {
        result.push_back(point(item, name));
    }
    return result;
}

std::vector<thorp_position> ScriptLine::positions(const char* name, bool is_optional) const {
    std::vector<thorp_position> result;
    for (const thorp_vec3& point : points(name, is_optional)) {
        result.push_back({point, zone(), 0});
    }
    return result;
}

std::array<thorp_position, 2> ScriptLine::both_ends(const char* name) const {
    const std::vector<thorp_position> ends = positions(name, false);
    if (ends.size() != 2) {
        refuse(fmt::format("'{}' must be two points", name));
    }
    return {ends[0], ends[1]};
}

} // namespace app
