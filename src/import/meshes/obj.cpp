#include "import/json_fields.hpp"
#include "import/meshes/scene.hpp"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

namespace thorp::import {
namespace {

constexpr size_t max_face_corners = 255; // The library counts them in a byte.

/// The library knows neither a comment after a statement, nor a backslash that continues one. Each
/// statement stays on the line where it began.
std::string plain_statements(std::string_view text) {
    std::string plain;
    size_t lines_owed = 0;
    for (size_t start = 0; start < text.size();) {
        const size_t end = std::min(text.find_first_of("\r\n", start), text.size());
        const std::string_view whole = text.substr(start, end - start);
        std::string_view line = whole.substr(0, whole.find('#'));
        line = line.substr(0, line.find_last_not_of(" \t") + 1);
        plain.append(line);
        ++lines_owed;
        if (line.ends_with('\\')) {
            plain.back() = ' ';
        } else {
            plain.append(std::exchange(lines_owed, 0), '\n');
        }
        start = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
    }
    return plain;
}

/// The library reads whatever is no number as zero, and miscounts the corners of a huge face.
void check_lines(std::string_view text) {
    constexpr std::string_view spaces = " \t";
    for (size_t start = 0; start < text.size();) {
        const size_t end = std::min(text.find_first_of("\r\n", start), text.size());
        std::string_view rest = text.substr(start, end - start);
        const auto take_word = [&] {
            rest.remove_prefix(std::min(rest.find_first_not_of(spaces), rest.size()));
            const std::string_view word = rest.substr(0, rest.find_first_of(spaces));
            rest.remove_prefix(word.size());
            return word.substr(word.starts_with('+') ? 1 : 0);
        };
        try {
            const std::string_view kind = take_word();
            for (int axis = 0; kind == "v" && axis < 3; ++axis) {
                static_cast<void>(parse_number(take_word(), "a vertex's coordinate"));
            }
            size_t corners = 0;
            while (kind == "f" && !take_word().empty()) {
                ++corners;
            }
            if (kind == "f" && (corners < 3 || corners > max_face_corners)) {
                refuse("a face must have 3 to " + std::to_string(max_face_corners) + " corners");
            }
        } catch (const FileError& error) {
            throw FileError(line_at(text, start), error.what());
        }
        start = end + 1;
    }
}

/// Cuts off ears, since a face may be concave. The library's own cutting takes a quadrangle's
/// shorter diagonal, even where that lies outside it.
void add_face(std::vector<Vertex> corners, Scene& scene) {
    Vertex normal{};
    for (size_t index = 2; index < corners.size(); ++index) {
        const Vertex part = normal_of(corners[0], corners[index - 1], corners[index]);
        normal = {normal[0] + part[0], normal[1] + part[1], normal[2] + part[2]};
    }
    const auto turn = [&](const Vertex& a, const Vertex& b, const Vertex& c) {
        const Vertex part = normal_of(a, b, c);
        return part[0] * normal[0] + part[1] * normal[1] + part[2] * normal[2];
    };
    const auto triangle_at = [&](size_t tip) {
        return Triangle{corners[(tip + corners.size() - 1) % corners.size()], corners[tip],
                        corners[(tip + 1) % corners.size()]};
    };
    const auto is_ear = [&](const Triangle& ear) {
        return turn(ear[0], ear[1], ear[2]) > 0 &&
               std::none_of(corners.begin(), corners.end(), [&](const Vertex& other) {
                   return std::find(ear.begin(), ear.end(), other) == ear.end() &&
                          turn(ear[0], ear[1], other) >= 0 && turn(ear[1], ear[2], other) >= 0 &&
                          turn(ear[2], ear[0], other) >= 0;
               });
    };
    while (corners.size() >= 3) {
        size_t tip = 0;
        while (tip + 1 < corners.size() && !is_ear(triangle_at(tip))) {
            ++tip;
        }
        scene.add(triangle_at(tip));
        corners.erase(corners.begin() + static_cast<ptrdiff_t>(tip));
    }
}

} // namespace

Scene read_obj(const File& file) {
    std::string statements = plain_statements(plain_text(file.contents));
    check_lines(statements);
    std::istringstream text(std::move(statements));
    tinyobj::attrib_t attributes;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string warnings;
    std::string error;
    if (!tinyobj::LoadObj(&attributes, &shapes, &materials, &warnings, &error, &text, nullptr,
                          false)) {
        refuse("this is not valid OBJ: " + error.substr(0, error.find('\n')));
    }
    const auto vertex_at = [&](const tinyobj::index_t& index) {
        const size_t first = 3 * static_cast<size_t>(index.vertex_index);
        if (index.vertex_index < 0 || first >= attributes.vertices.size()) {
            refuse("a face names a vertex that the file does not have");
        }
        return Vertex{attributes.vertices[first], attributes.vertices[first + 1],
                      attributes.vertices[first + 2]};
    };
    Scene scene;
    for (const tinyobj::shape_t& shape : shapes) {
        size_t next = 0;
        for (const size_t count : shape.mesh.num_face_vertices) {
            std::vector<Vertex> corners(count);
            for (Vertex& corner : corners) {
                corner = vertex_at(shape.mesh.indices.at(next++));
            }
            add_face(std::move(corners), scene);
        }
    }
    return scene;
}

} // namespace thorp::import
