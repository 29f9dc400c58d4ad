#pragma once

#include "game_space.hpp"

#include <list>

namespace thorp::godot {

/// Makes towns of files that a script reads for it, and of the scene's navigation meshes. It must
/// outlast them and their worlds, since a pack goes on reading.
class TownLoader {
public:
    /// `settings` has `read_file`, `town`, `mods`, `scene`, `polygons` and `links`; see town.gd.
    [[nodiscard]] Town load(const Variant& settings, const GameSpace& space);

private:
    struct Folder {
        Variant read_file; ///< A Callable that gives a path's bytes, or null.
        std::string path;
    };

    [[nodiscard]] Town load_pack(const Variant& read_file, const std::string& path,
                                 const GameSpace& space);
    static thorp_status fetch(void* user, const thorp_fetch* request) noexcept;

    std::list<Folder> packs_;
};

} // namespace thorp::godot
