// A town that is made of Godot's scenes. Only Godot can read those, so it is asked to.
#pragma once

#include <string>

namespace app {

[[nodiscard]] bool is_godot_scene(std::string_view name);

/// Has the add-on in the scene's project bake it, and gives the path of the pack's manifest. What
/// is wrong is printed with its node. With `is_strict`, a problem fails as a mistake does.
[[nodiscard]] std::string bake_godot_scene(const std::string& scene, bool is_strict);

} // namespace app
