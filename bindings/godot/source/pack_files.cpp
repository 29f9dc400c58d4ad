// The C API lists no pack's files, so this asks the core that is linked into the add-on.
#include "pack_files.hpp"

#include "runtime/storage/pack.hpp"

namespace thorp::godot {

std::vector<std::string> files_of_pack(const std::string& manifest) {
    const std::vector<uint8_t> bytes(manifest.begin(), manifest.end());
    const Town town = open_manifest(bytes, {});
    std::vector<std::string> paths;
    for (const PackedZone& zone : town.pack->zones) {
        for (const PackedFile& file : zone.files) {
            paths.emplace_back(file.path());
        }
    }
    return paths;
}

} // namespace thorp::godot
