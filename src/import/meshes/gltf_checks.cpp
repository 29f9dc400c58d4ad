#include "import/meshes/gltf_checks.hpp"

#include "import/json_fields.hpp"
#include "import/source.hpp"

#include <algorithm>

namespace thorp::import {
namespace {

void check_extensions(const Json& document) {
    for (const Json& extension : list_in(document, "extensionsUsed")) {
        if (extension == "EXT_mesh_gpu_instancing") {
            refuse("the scene uses EXT_mesh_gpu_instancing; export it without");
        }
    }
    for (const Json& extension : list_in(document, "extensionsRequired")) {
        if (extension == "KHR_draco_mesh_compression" || extension == "EXT_meshopt_compression") {
            refuse("the scene is packed with " + extension.get<std::string>() +
                   "; export it without");
        }
    }
}

bool is_index(const Json& value) { return value.is_number_unsigned() && value <= INT32_MAX; }

/// The library takes an optional field of the wrong type to be absent, which moves or loses floor.
class GltfFields {
public:
    GltfFields(const Json& object, std::string where) : object_(object), where_(std::move(where)) {}

    template <class Visit> void for_each(const char* list, const Visit& visit) const {
        size_t index = 0;
        for (const Json& item : list_in(object_, list)) {
            visit(GltfFields(item, where_ + list + "/" + std::to_string(index++) + "/"));
        }
    }
    void expect_whole(std::initializer_list<const char*> fields) const {
        for (const char* field : fields) {
            expect(field, "a whole number, without a point or quotes", is_index);
        }
    }
    void expect_indices(const char* field) const {
        expect(field, "whole numbers, without points or quotes", [](const Json& list) {
            return list.is_structured() && std::all_of(list.begin(), list.end(), is_index);
        });
    }
    void expect_numbers(const char* field, size_t count) const {
        expect(field, std::to_string(count) + " numbers", [&](const Json& list) {
            return list.is_array() && list.size() == count &&
                   std::all_of(list.begin(), list.end(),
                               [](const Json& part) { return part.is_number(); });
        });
    }

private:
    template <class Test>
    void expect(const char* field, const std::string& wanted, const Test& is_right) const {
        if (const auto found = object_.find(field); found != object_.end() && !is_right(*found)) {
            refuse("'" + where_ + field + "' must be " + wanted);
        }
    }

    const Json& object_;
    std::string where_;
};

void check_types(const GltfFields& document) {
    document.expect_whole({"scene"});
    document.for_each("scenes", [](const GltfFields& scene) { scene.expect_indices("nodes"); });
    document.for_each("nodes", [](const GltfFields& node) {
        node.expect_whole({"mesh"});
        node.expect_indices("children");
        node.expect_numbers("translation", 3);
        node.expect_numbers("rotation", 4);
        node.expect_numbers("scale", 3);
        node.expect_numbers("matrix", 16);
    });
    document.for_each("meshes", [](const GltfFields& mesh) {
        mesh.for_each("primitives", [](const GltfFields& primitive) {
            primitive.expect_whole({"indices", "material", "mode"});
            primitive.expect_indices("attributes");
        });
    });
    for (const char* list : {"accessors", "bufferViews"}) {
        document.for_each(list, [](const GltfFields& item) {
            item.expect_whole({"bufferView", "byteOffset", "byteStride"});
        });
    }
}

} // namespace

void check_gltf_json(const Json& document) {
    check_extensions(document);
    check_types(GltfFields(document, ""));
}

} // namespace thorp::import
