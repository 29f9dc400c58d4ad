#include "fuzz/targets/targets.hpp"

#include <array>
#include <filesystem>
#include <fstream>

namespace thorp::fuzz {
namespace {

/// There may be no such folder.
Inputs files_in(std::string_view folder, std::string_view target) {
    const auto path = std::filesystem::path(THORP_SOURCE_DIR) / "tests/fuzz" / folder / target;
    Inputs inputs;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(path, missing)) {
        std::string& contents = inputs[entry.path().filename().string()];
        contents.resize(entry.file_size());
        std::ifstream(entry.path(), std::ios::binary).read(contents.data(), std::ssize(contents));
    }
    return inputs;
}

} // namespace

Inputs Target::seeds() const {
    Inputs inputs = files_in("seeds", name);
    if (make_seeds != nullptr) {
        inputs.merge(make_seeds());
    }
    return inputs;
}

Inputs Target::kept() const { return files_in("kept", name); }

std::span<const Target> targets() {
    // The importers share a function. Their seeds set them apart.
    static constexpr std::array table{
        Target{"save", Form::binary, run_save, save_seeds, alter_saved_field},
        Target{"replay", Form::binary, run_replay, replay_seeds},
        Target{"pack", Form::binary, run_pack, pack_seeds, alter_packed_field},
        Target{"messages", Form::binary, run_messages, message_seeds},
        Target{"script", Form::text, run_script},
        Target{"town", Form::text, run_town, town_seeds},
        Target{"grid", Form::text, run_level},
        Target{"tiled", Form::text, run_level},
        Target{"ldtk", Form::text, run_level},
        Target{"scenes", Form::text, run_level, scene_seeds},
        Target{"language", Form::text, run_language},
        Target{"passage", Form::binary, run_passage, passage_seeds},
#ifdef THORP_HAS_REALM
        Target{"realm", Form::binary, run_realm, realm_seeds},
#endif
    };
    return table;
}

} // namespace thorp::fuzz
