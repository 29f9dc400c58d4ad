// The importer's one way into this folder. A build without Recast has no_scenes/ in its place.
#include "import/importer.hpp"
#include "import/meshes/scene.hpp"
#include "thorp/thorp.hpp"

namespace thorp::import {

void Importer::add_scene(const File& file, const Options& options, const std::string& key) {
    Scene scene = ending_of(file.name) == ".obj" ? read_obj(file) : read_gltf(file, files_);
    scene.standardise(options);
    report_["scenes"].push_back({{"zone", key},
                                 {"triangles", scene.triangles.size()},
                                 {"baked", !options.is_navigation_mesh}});
    uint32_t zone = 0;
    check(thorp_level_add_zone(level_, text(key), 0, &zone));
    if (options.is_navigation_mesh) {
        for (const Triangle& triangle : scene.triangles) {
            add_floor(level_, zone, {{triangle.begin(), triangle.end()}});
        }
    } else {
        for (const FloorTriangle& triangle : bake_floor(scene, options.baking)) {
            add_floor(level_, zone, triangle);
        }
    }
    zones_.push_back({key, file.name});
}

} // namespace thorp::import
