#pragma once

#include <string>
#include <vector>

namespace thorp::godot {

/// The files that a pack's manifest names, as paths from its folder. Throws if it is damaged.
[[nodiscard]] std::vector<std::string> files_of_pack(const std::string& manifest);

} // namespace thorp::godot
