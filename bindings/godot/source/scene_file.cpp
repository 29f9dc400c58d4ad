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
    const std::string mark = std::string(name) + ":";
    std::string named;
    for (size_t found = message.find(mark); found != std::string_view::npos;
         found = message.find(mark)) {
        const std::string_view digits = message.substr(found + mark.size());
        int64_t line = 0;
        const char* rest = std::from_chars(digits.data(), digits.data() + digits.size(), line).ptr;
        const auto after = node_from_line_.upper_bound(line);
        const auto taken = static_cast<size_t>(rest - message.data());
        named += after == node_from_line_.begin()
                     ? std::string(message.substr(0, taken))
                     : std::string(message.substr(0, found)) + std::prev(after)->second;
        message.remove_prefix(taken);
    }
    return named.append(message);
}

} // namespace thorp::godot
