#pragma once

#include "common/town_loader.hpp"

#include <array>
#include <span>

namespace app {

/// The largest whole number that every reader of JSON keeps.
constexpr int64_t largest_exact = int64_t{1} << 53U;

/// The fields of one line of a script. Whatever is wrong with one fails with the file and line.
class ScriptLine {
public:
    ScriptLine(std::string where, std::string_view text, const thorp::Town& town);

    [[nodiscard]] const std::string& where() const { return where_; }
    [[noreturn]] void refuse(const std::string& cause) const { fail("{}: {}", where_, cause); }

    /// Beside these, a line may have "t" and "do".
    void allow_only(std::vector<std::string_view> names) const;
    /// Refuses a line with both of these, or neither.
    void need_either(const char* first, const char* second) const;

    [[nodiscard]] bool has(const char* name) const { return fields_.contains(name); }
    [[nodiscard]] std::string_view text(const char* name) const;
    [[nodiscard]] std::string_view optional_text(const char* name) const {
        return has(name) ? text(name) : "";
    }
    /// The index of the field's text among `known`.
    [[nodiscard]] size_t one_of(const char* name, const char* what,
                                std::span<const std::string_view> known) const;
    [[nodiscard]] int32_t choice(const char* name,
                                 const std::vector<std::string_view>& known) const {
        return static_cast<int32_t>(one_of(name, name, known));
    }
    [[nodiscard]] double number(const char* name) const;
    [[nodiscard]] int64_t milliseconds(const char* name) const;
    template <class Whole>
    [[nodiscard]] Whole whole(const char* name, int64_t low, int64_t high) const {
        return static_cast<Whole>(whole_within(name, low, high));
    }
    [[nodiscard]] bool flag(const char* name, bool otherwise = false) const;
    /// True is 1, and false 0.
    [[nodiscard]] double number_or_flag(const char* name) const {
        return need(name).is_boolean() ? static_cast<double>(flag(name)) : number(name);
    }
    /// From true, false, 1 or 0.
    [[nodiscard]] uint32_t on_or_off(const char* name) const;
    /// The zone that the line names, or else the first.
    [[nodiscard]] uint32_t zone() const;
    [[nodiscard]] thorp_position position(const char* name) const;
    [[nodiscard]] std::array<thorp_position, 2> both_ends(const char* name) const;

    // Lists, which borrow from the line. One key or person needs no brackets.
    [[nodiscard]] std::vector<thorp_text> keys(const char* name, bool is_optional) const;
    [[nodiscard]] std::vector<thorp_person_ref> people(const char* name, bool is_optional) const;
    [[nodiscard]] std::vector<thorp_vec3> points(const char* name, bool is_optional) const;
    [[nodiscard]] std::vector<thorp_position> positions(const char* name, bool is_optional) const;

private:
    [[nodiscard]] const Json& need(const char* name) const;
    [[nodiscard]] int64_t whole_within(const char* name, int64_t low, int64_t high) const;
    [[nodiscard]] thorp_vec3 point(const Json& value, const char* name) const;

    std::string where_;
    Json fields_;
    const thorp::Town* town_;
};

} // namespace app
