// Files for thorp-import. Each part is a line with a name, and then the file. The first is the one
// that is imported; a town file there gives the options of the others.
#include "fuzz/targets/parts.hpp"
#include "fuzz/targets/trial.hpp"
#include "fuzz/targets/worlds.hpp"
#include "thorp/import.h"

#include <memory>

namespace thorp::fuzz {
namespace {

using LevelFiles = std::vector<SourceFile>;

LevelFiles level_files_of(std::string_view input) {
    LevelFiles files;
    for (const std::string_view part : parts_of(input)) {
        const std::string_view name = part.substr(0, part.find('\n'));
        files.push_back({name, part.substr(std::min(part.size(), name.size() + 1))});
    }
    return files;
}

std::string_view view_of_text(thorp_text text) { return {text.data, text.size}; }

thorp_status read_level_file(void* user, thorp_text path, thorp_bytes* contents) {
    for (const SourceFile& file : *static_cast<const LevelFiles*>(user)) {
        if (file.name == view_of_text(path)) {
            *contents = {file.text.data(), file.text.size()};
            return THORP_OK;
        }
    }
    return THORP_ERROR_NOT_FOUND;
}

void try_import(const thorp_import& import, const SourceFile* town_file) {
    uint32_t count = 0;
    const thorp_file* objects = thorp_import_objects(&import, &count);
    std::vector<SourceFile> files;
    for (const thorp_file& file : std::span(objects, count)) {
        files.push_back({view_of_text(file.name), view_of_text(file.contents)});
    }
    if (town_file != nullptr) {
        files.push_back(*town_file);
    }
    const thorp_level* level = thorp_import_level(&import);
    try_town(compile_small_town(files, level != nullptr ? level->source : LevelSource()));
}

void append_word(std::string& bytes, size_t word) {
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        bytes.push_back(static_cast<char>(word >> shift));
    }
}

/// Its chunks' sizes are whole words.
std::string binary_gltf(std::string json, const std::string& buffer) {
    json.resize((json.size() + 3) / 4 * 4, ' ');
    std::string chunks;
    append_word(chunks, json.size());
    chunks.append("JSON").append(json);
    append_word(chunks, buffer.size());
    chunks.append("BIN\0", 4).append(buffer);
    std::string file = "glTF";
    append_word(file, 2);
    append_word(file, file.size() + 4 + chunks.size());
    return file + chunks;
}

std::string square_gltf(std::string_view buffer_fields) {
    return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
"nodes": [{"matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 2, 1, 0, 1], "children": [1]},
  {"mesh": 0, "scale": [6, 1, 4], "rotation": [0, 0.6, 0, 0.8], "translation": [9, 0, -9]}],
"materials": [{"doubleSided": true}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5},
  {"attributes": {"POSITION": 0}, "indices": 1, "material": 0, "mode": 4}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4},
  {"bufferView": 1, "byteOffset": 0, "componentType": 5121, "type": "SCALAR", "count": 3}],
"bufferViews": [{"buffer": 0, "byteLength": 48, "byteStride": 12},
  {"buffer": 0, "byteOffset": 48, "byteLength": 4}],
"buffers": [{)" +
           std::string(buffer_fields) + R"("byteLength": 52}]})";
}

} // namespace

Objection run_level(std::string_view input) {
    LevelFiles files = level_files_of(input);
    const SourceFile& first = files.front();
    thorp_import_def def;
    thorp_import_def_init(&def, sizeof def);
    def.name = first.name.empty() ? thorp_c_text("") : text_of(first.name);
    def.contents = {first.text.data(), first.text.size()};
    def.reader = {read_level_file, &files};
    const bool is_town_file = thorp_import_knows(def.name) == 0;
    def.flags = is_town_file ? THORP_IMPORT_TOWN_FILE : 0;
    thorp_import* made = nullptr;
    const thorp_status status = thorp_import_create(&def, &made);
    const std::unique_ptr<thorp_import, void (*)(thorp_import*)> import(made, thorp_import_destroy);
    if (status != THORP_OK) {
        expect(status == THORP_ERROR_BAD_INPUT, "the file to be blamed");
        return thorp_import_last_error();
    }
    return objection_to([&] { try_import(*import, is_town_file ? &first : nullptr); });
}

Inputs scene_seeds() {
    std::string buffer;
    for (const float coordinate : std::array<float, 12>{0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1}) {
        append_word(buffer, std::bit_cast<uint32_t>(coordinate));
    }
    buffer.append({0, 1, 2, 0});
    std::string mesh = "town.toml\nmap = [{ file = 'a.gltf', navigation_mesh = true }]";
    add_part(mesh, "a.gltf\n" + square_gltf(R"("uri": "a%20b+c.bin?v=1", )"));
    add_part(mesh, "a b+c.bin\n" + buffer);
    return {{"gltf", mesh}, {"glb", "a.glb\n" + binary_gltf(square_gltf(""), buffer)}};
}

} // namespace thorp::fuzz
