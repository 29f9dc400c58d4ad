#include "scene_file.hpp"

#include <algorithm>
#include <charconv>

namespace thorp::godot {

SceneFile::SceneFile(const Variant& parts) {
    int64_t line = 1;
    for (const Variant& part : parts.items()) {
        const std::string lines = part.at("text").text();
        node_from_line_[line] = part.at("node").text();
        line += std::count(lines.begin(), lines.end(), '\n');
        text_ += lines;
    }
}

std::string SceneFile::with_node_named(std::string_view message) const {
    if (!message.starts_with(name) || message.substr(name.size(), 1) != ":") {
        return std::string(message);
    }
    const char* end = message.data() + message.size();
    int64_t line = 0;
    const char* rest = std::from_chars(message.data() + name.size() + 1, end, line).ptr;
    const auto after = node_from_line_.upper_bound(line);
    return after == node_from_line_.begin() ? std::string(message)
                                            : std::prev(after)->second + std::string(rest, end);
}

} // namespace thorp::godot
