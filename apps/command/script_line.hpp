#pragma once

#include "common/town_loader.hpp"

#include <span>

namespace app {

/// The fields of one line of a script. Whatever is wrong with one fails with the file and line.
class ScriptLine {
public:
    ScriptLine(std::string where, std::string_view text, const thorp::Town& town);

    [[nodiscard]] const std::string& where() const { return where_; }
    [[noreturn]] void refuse(const std::string& cause) const { fail("{}: {}", where_, cause); }

    /// Beside these, a line may have "t" and "do".
    void allow_only(std::vector<std::string_view> names) const;

    [[nodiscard]] bool has(const char* name) const { return fields_.contains(name); }
    [[nodiscard]] std::string_view text(const char* name) const;
    /// One text, or a list of them.
    [[nodiscard]] std::vector<std::string_view> texts(const char* name) const;
    /// The index of the field's text among `known`.
    [[nodiscard]] size_t one_of(const char* name, const char* what,
                                std::span<const std::string_view> known) const;
    [[nodiscard]] double number(const char* name,
                                std::optional<double> otherwise = std::nullopt) const;
    [[nodiscard]] int64_t milliseconds(const char* name) const;
    [[nodiscard]] bool flag(const char* name, bool otherwise = false) const;
    /// The zone that the line names, or else the first.
    [[nodiscard]] uint32_t zone() const;
    [[nodiscard]] thorp_position position(const char* name) const;
    [[nodiscard]] std::vector<thorp_vec3> points(const char* name) const;

private:
    [[nodiscard]] const Json& need(const char* name) const;
    [[nodiscard]] thorp_vec3 point(const Json& value, const char* name) const;

    std::string where_;
    Json fields_;
    const thorp::Town* town_;
};

} // namespace app
