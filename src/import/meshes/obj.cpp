#include "import/meshes/scene.hpp"

#include <tiny_obj_loader.h>

#include <sstream>

namespace thorp::import {

Scene read_obj(const File& file) {
    std::istringstream text{std::string(plain_text(file.contents))};
    tinyobj::attrib_t attributes;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string warnings;
    std::string error;
    if (!tinyobj::LoadObj(&attributes, &shapes, &materials, &warnings, &error, &text)) {
        refuse("this is not valid OBJ: " + error.substr(0, error.find('\n')));
    }
    // The library drops such a face as it cuts it into triangles, with no more than a warning.
    const std::string missing = "a face names a vertex that the file does not have";
    if (warnings.find("Vertex indices out of bounds") != std::string::npos ||
        warnings.find("invalid vertex index") != std::string::npos) {
        refuse(missing);
    }
    if (warnings.find("Degenerated face") != std::string::npos) {
        refuse("a face has fewer than three corners; the file may be cut short");
    }
    const auto vertex_at = [&](const tinyobj::index_t& index) {
        const size_t first = 3 * static_cast<size_t>(index.vertex_index);
        if (index.vertex_index < 0 || first >= attributes.vertices.size()) {
            refuse(missing);
        }
        return Vertex{attributes.vertices[first], attributes.vertices[first + 1],
                      attributes.vertices[first + 2]};
    };
    Scene scene;
    for (const tinyobj::shape_t& shape : shapes) {
        const std::vector<tinyobj::index_t>& indices = shape.mesh.indices;
        for (size_t first = 0; first + 2 < indices.size(); first += 3) {
            scene.add({vertex_at(indices[first]), vertex_at(indices[first + 1]),
                       vertex_at(indices[first + 2])});
        }
    }
    return scene;
}

} // namespace thorp::import
