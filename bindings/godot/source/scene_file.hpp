#pragma once

#include "variant.hpp"

#include <map>
#include <string>

namespace thorp::godot {

/// The town file that the scenes' people, places and things make together.
class SceneFile {
public:
    static constexpr std::string_view name = "the scene";

    SceneFile() = default;
    /// Each part has the `text` of some whole lines, and the `node` that they come from.
    explicit SceneFile(const Variant& parts);

    [[nodiscard]] const std::string& text() const { return text_; }

    /// Puts a node's path in place of a line of this file, which nobody can open.
    [[nodiscard]] std::string with_node_named(std::string_view message) const;

private:
    std::string text_;
    std::map<int64_t, std::string> node_from_line_;
};

} // namespace thorp::godot
