#include "import/json_fields.hpp"
#include "import/meshes/gltf_buffers.hpp"
#include "import/meshes/gltf_checks.hpp"
#include "import/meshes/scene.hpp"

#include <tiny_gltf.h>

#include <cstring>

namespace thorp::import {
namespace {

constexpr size_t deepest_node = 256;

/// Where the three axes go, and then the origin.
using Transform = std::array<Vertex, 4>;
constexpr Transform unmoved{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};

/// `weight` is 1 for a point, and 0 for a direction.
Vertex transformed(const Transform& transform, const Vertex& vertex, double weight = 1) {
    Vertex result{};
    for (size_t axis = 0; axis < 3; ++axis) {
        result[axis] = transform[0][axis] * vertex[0] + transform[1][axis] * vertex[1] +
                       transform[2][axis] * vertex[2] + transform[3][axis] * weight;
    }
    return result;
}

bool mirrors(const Transform& transform) {
    const auto& [x, y, z, origin] = transform;
    return x[0] * (y[1] * z[2] - y[2] * z[1]) + x[1] * (y[2] * z[0] - y[0] * z[2]) +
               x[2] * (y[0] * z[1] - y[1] * z[0]) <
           0;
}

Transform transform_of(const tinygltf::Node& node) {
    Transform transform = unmoved;
    if (node.matrix.size() == 16) {
        for (size_t column = 0; column < transform.size(); ++column) {
            transform[column] = {node.matrix[4 * column], node.matrix[4 * column + 1],
                                 node.matrix[4 * column + 2]};
        }
        return transform;
    }
    if (node.rotation.size() == 4) {
        const double x = node.rotation[0];
        const double y = node.rotation[1];
        const double z = node.rotation[2];
        const double w = node.rotation[3];
        transform[0] = {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)};
        transform[1] = {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)};
        transform[2] = {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)};
    }
    for (size_t axis = 0; axis < 3; ++axis) {
        for (double& part : transform[axis]) {
            part *= node.scale.size() == 3 ? node.scale[axis] : 1;
        }
        transform[3][axis] = node.translation.size() == 3 ? node.translation[axis] : 0;
    }
    return transform;
}

template <class Item>
const Item& item_of(const std::vector<Item>& items, int index, const char* what) {
    if (index < 0 || index >= std::ssize(items)) {
        refuse(std::string("there is no ") + what + " " + std::to_string(index));
    }
    return items[index];
}

/// An accessor's elements, which have been checked to lie inside their buffer.
class Elements {
public:
    Elements(const tinygltf::Model& model, const tinygltf::Accessor& accessor, size_t element_bytes)
        : count_(accessor.count), element_bytes_(element_bytes) {
        if (accessor.sparse.isSparse) {
            refuse("a mesh has a sparse accessor; export the scene without them");
        }
        const tinygltf::BufferView& view =
            item_of(model.bufferViews, accessor.bufferView, "buffer view");
        const std::vector<unsigned char>& bytes =
            item_of(model.buffers, view.buffer, "buffer").data;
        stride_ = view.byteStride != 0 ? view.byteStride : element_bytes;
        if (std::max({view.byteOffset, accessor.byteOffset, count_, stride_}) > bytes.size() ||
            view.byteOffset + accessor.byteOffset + count_ * stride_ + element_bytes >
                bytes.size() + stride_) {
            refuse("an accessor reaches past the end of its buffer");
        }
        first_ = bytes.data() + view.byteOffset + accessor.byteOffset;
    }

    [[nodiscard]] size_t count() const { return count_; }
    template <class Value> [[nodiscard]] Value at(size_t index) const {
        if (index >= count_) {
            refuse("a triangle names a vertex that its mesh does not have");
        }
        Value value{};
        std::memcpy(&value, first_ + index * stride_, element_bytes_);
        return value;
    }

private:
    size_t count_;
    size_t element_bytes_;
    size_t stride_ = 0;
    const unsigned char* first_ = nullptr;
};

class SceneGatherer {
public:
    explicit SceneGatherer(const tinygltf::Model& model)
        : model_(model), is_seen_(model.nodes.size()) {}

    void add_node(int index, const Transform& parent, size_t depth) {
        const tinygltf::Node& node = item_of(model_.nodes, index, "node");
        if (is_seen_[index] || depth > deepest_node) {
            refuse("node " + std::to_string(index) + " has two parents, or lies more than " +
                   std::to_string(deepest_node) + " deep");
        }
        is_seen_[index] = true;
        Transform transform = transform_of(node);
        for (size_t column = 0; column < transform.size(); ++column) {
            transform[column] = transformed(parent, transform[column], column == 3 ? 1 : 0);
        }
        if (node.mesh >= 0) {
            for (const tinygltf::Primitive& primitive :
                 item_of(model_.meshes, node.mesh, "mesh").primitives) {
                add_primitive(primitive, transform);
            }
        }
        for (const int child : node.children) {
            add_node(child, transform, depth + 1);
        }
    }

    Scene scene;

private:
    [[nodiscard]] std::vector<uint32_t> indices_of(const tinygltf::Primitive& primitive,
                                                   size_t vertex_count) const {
        std::vector<uint32_t> indices;
        if (primitive.indices < 0) {
            for (uint32_t index = 0; index < vertex_count; ++index) {
                indices.push_back(index);
            }
            return indices;
        }
        const tinygltf::Accessor& accessor =
            item_of(model_.accessors, primitive.indices, "accessor");
        const int32_t bytes = tinygltf::GetComponentSizeInBytes(accessor.componentType);
        if (bytes < 1 || bytes > 4) {
            refuse("a mesh's indices are not whole numbers");
        }
        const Elements elements(model_, accessor, bytes);
        for (size_t index = 0; index < elements.count(); ++index) {
            indices.push_back(elements.at<uint32_t>(index));
        }
        return indices;
    }

    void add_primitive(const tinygltf::Primitive& primitive, const Transform& transform) {
        const auto attribute = primitive.attributes.find("POSITION");
        if (attribute == primitive.attributes.end() || primitive.mode < TINYGLTF_MODE_TRIANGLES) {
            return; // Points and lines bear nobody.
        }
        const tinygltf::Accessor& accessor =
            item_of(model_.accessors, attribute->second, "accessor");
        if (accessor.componentType != TINYGLTF_COMPONENT_TYPE_FLOAT ||
            accessor.type != TINYGLTF_TYPE_VEC3) {
            refuse("a mesh's positions are not three floats each; export it without quantisation");
        }
        using Floats = std::array<float, 3>;
        const Elements positions(model_, accessor, sizeof(Floats));
        const std::vector<uint32_t> indices = indices_of(primitive, positions.count());
        const auto corner = [&](size_t index) {
            const auto [x, y, z] = positions.at<Floats>(indices[index]);
            return transformed(transform, {x, y, z});
        };
        const bool is_two_sided =
            primitive.material >= 0 &&
            item_of(model_.materials, primitive.material, "material").doubleSided;
        const size_t step = primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1;
        for (size_t first = 0; first + 2 < indices.size(); first += step) {
            Triangle triangle{corner(primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : first),
                              corner(first + 1), corner(first + 2)};
            if (mirrors(transform) !=
                (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP && first % 2 == 1)) {
                std::swap(triangle[1], triangle[2]);
            }
            scene.add(triangle, is_two_sided);
        }
    }

    const tinygltf::Model& model_;
    std::vector<bool> is_seen_;
};

/// Buffers come through the game's reader.
tinygltf::FsCallbacks file_system_of(GltfBuffers& buffers) {
    tinygltf::FsCallbacks callbacks{};
    callbacks.user_data = &buffers;
    callbacks.ExpandFilePath = [](const std::string& path, void* /*user*/) { return path; };
    callbacks.FileExists = [](const std::string& /*path*/, void* /*user*/) { return true; };
    callbacks.ReadWholeFile = [](std::vector<unsigned char>* bytes, std::string* error,
                                 const std::string& path, void* user) {
        try {
            const std::string contents = static_cast<const GltfBuffers*>(user)->contents_of(path);
            bytes->assign(contents.begin(), contents.end());
            return true;
        } catch (const FileError& missing) {
            *error = missing.what();
            return false;
        }
    };
    return callbacks;
}

/// Checked, with plain names for its buffers, and without its pictures, which are never opened.
std::string prepared_json(std::string_view json, GltfBuffers& buffers) {
    // This also bounds the depth, since the library's own walk over the JSON recurses.
    Json document = parse_json(json);
    check_gltf_json(document);
    buffers.rename_in(document);
    if (document.is_object()) {
        document.erase("images");
    }
    return document.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::vector<unsigned char> prepared_binary(std::string_view file, GltfBuffers& buffers) {
    std::array<uint32_t, 5> heading{}; // Its mark, version and length; the JSON's length and mark.
    std::memcpy(heading.data(), file.data(), std::min(sizeof heading, file.size()));
    if (file.size() < heading[2] || heading[2] < sizeof heading + uint64_t{heading[3]}) {
        refuse("the file is cut short");
    }
    std::string chunks = prepared_json(file.substr(sizeof heading, heading[3]), buffers);
    chunks.resize((chunks.size() + 3) / 4 * 4, ' '); // A chunk is whole words.
    const std::string_view rest = file.substr(0, heading[2]).substr(sizeof heading + heading[3]);
    heading[3] = static_cast<uint32_t>(chunks.size());
    chunks.append(rest);
    heading[2] = static_cast<uint32_t>(sizeof heading + chunks.size());
    std::vector<unsigned char> bytes(heading[2]);
    std::memcpy(bytes.data(), heading.data(), sizeof heading);
    std::copy(chunks.begin(), chunks.end(), bytes.begin() + sizeof heading);
    return bytes;
}

tinygltf::Model load_model(const File& file, const Files& files) {
    tinygltf::TinyGLTF loader;
    GltfBuffers buffers(file, files);
    loader.SetFsCallbacks(file_system_of(buffers));
    tinygltf::Model model;
    std::string error;
    std::string warnings;
    const std::string_view text = plain_text(file.contents);
    bool is_read = false;
    if (text.starts_with("glTF")) {
        const std::vector<unsigned char> bytes = prepared_binary(text, buffers);
        is_read = loader.LoadBinaryFromMemory(&model, &error, &warnings, bytes.data(),
                                              static_cast<uint32_t>(bytes.size()));
    } else {
        const std::string json = prepared_json(text, buffers);
        is_read = loader.LoadASCIIFromString(&model, &error, &warnings, json.data(),
                                             static_cast<uint32_t>(json.size()), "");
    }
    if (!is_read) {
        refuse("this glTF cannot be read: " + error.substr(0, error.find('\n')));
    }
    return model;
}

} // namespace

Scene read_gltf(const File& file, const Files& files) {
    const tinygltf::Model model = load_model(file, files);
    SceneGatherer gatherer(model);
    for (const int node : item_of(model.scenes, std::max(0, model.defaultScene), "scene").nodes) {
        gatherer.add_node(node, unmoved, 0);
    }
    return std::move(gatherer.scene);
}

} // namespace thorp::import
