#pragma once

#include "game_space.hpp"
#include "scene_file.hpp"

#include <list>

namespace thorp::godot {

/// Asks `read_file` for all that a town file or a map leads to, as a start would. A pack's files
/// may be large, so their paths are given instead.
[[nodiscard]] std::vector<std::string> follow_names_in(const Variant& read_file,
                                                       const std::string& path);

/// Makes towns of files that a script reads for it, and of the scene's navigation meshes. It must
/// outlast them and their worlds, since a pack goes on reading.
class TownLoader {
public:
    /// `settings` is what `_settings` in town.gd gives.
    [[nodiscard]] Town load(const Variant& settings, const GameSpace& space);

    // These are of the town that was last loaded.
    /// What cannot work. Each names its file and line, or its node.
    [[nodiscard]] std::vector<std::string> problems_of(const Town& town) const;
    /// What its maps' importer was unsure of.
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
    /// Shows those warnings, and the first of the problems if they are wanted.
    void warn(const Town& town, bool of_problems) const;

private:
    struct Folder {
        Variant read_file; ///< A Callable that gives a path's bytes, or null.
        std::string path;
    };

    [[nodiscard]] Town load_pack(const Variant& read_file, const std::string& path,
                                 const std::string& manifest, const GameSpace& space);
    static thorp_status fetch(void* user, const thorp_fetch* request) noexcept;

    std::list<Folder> packs_;
    SceneFile scene_;
    std::vector<std::string> warnings_;
};

} // namespace thorp::godot
