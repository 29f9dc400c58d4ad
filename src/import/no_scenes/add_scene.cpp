// In place of meshes/, for an engine that bakes its own navigation meshes.
#include "import/importer.hpp"

namespace thorp::import {

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the other version cannot be.
void Importer::add_scene(const File& /*file*/, const Options& /*options*/,
                         const std::string& /*key*/) {
    refuse("this build of thorp reads no 3D scenes; give it the engine's navigation mesh, or a "
           "baked pack");
}

} // namespace thorp::import
