#include "support/imported.hpp"

#include <gtest/gtest.h>

#include <cstring>

namespace thorp::testing {
namespace {

ImportDef as_navigation_mesh() {
    ImportDef def;
    def.flags = THORP_IMPORT_NAVIGATION_MESH;
    return def;
}

TEST(SceneForms, AnObjMayContinueALineAndEndOneWithAComment) {
    const std::string corners =
        "# from C:\\yard\\\nv 0 0 0#a\nv 0 \\\r\n 0 4\r\nv 5 0 4 # c\rv 5 0 0\n";
    for (const char* face :
         {"f 1 2 3 4 # 5 6", "f 1 2 3 4#x", "f 1 \\\n2 \\ \r\n3\\\n4\n", "f 1 2 3 4 \\"}) {
        EXPECT_NEAR(Imported("a.obj", {{"a.obj", corners + face}}, as_navigation_mesh()).floor_m2(),
                    20, 0.01)
            << face;
    }
    EXPECT_NE(refusal_of("a.obj", {{"a.obj", corners + "f 1 2 # 3"}}).find("a.obj:7: a face must"),
              std::string::npos);
}

std::string gltf_naming(const std::string& uri) {
    return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
"images": [{"uri": "lost.tga"}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": ")" +
           uri + R"("}]})";
}

std::string glb_of(std::string json) {
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto size = static_cast<uint32_t>(json.size());
    const std::array<uint32_t, 5> words{0x46546C67, 2, size + 20, size, 0x4E4F534A};
    std::string heading(sizeof words, '\0');
    std::memcpy(heading.data(), words.data(), sizeof words);
    return heading + json;
}

TEST(SceneForms, ABuffersUriIsDecodedAsAUri) {
    const std::array<float, 10> corners{0, 0, 0, 0, 0, 8, 8, 0, 0, 99}; // It may run on.
    std::string bytes(sizeof corners, '\0');
    std::memcpy(bytes.data(), corners.data(), sizeof corners);
    for (const auto& [uri, name] : std::vector<std::pair<std::string, std::string>>{
             {"x+y.bin", "x+y.bin"},
             {"x%2by%20z.bin", "x+y z.bin"},
             {"g%C3%A5rd.bin", "gård.bin"},
             {"gård.bin", "gård.bin"},
             {"100%.bin", "100%.bin"},
             {"%2541.bin", "%41.bin"},
             {"%41.bin", "%41.bin"},
             {"x.bin?v=2#a", "x.bin"},
             {"no#2.bin", "no#2.bin"},
             {"x+z.bin", "x z.bin"},
             {"./x.png", "x.png"},
             {"data:application/"
              "x-mesh;v=1;BASE64,AAAAAAAAAAAAAAAAAAAAAAAAAAAAAABBAAAAQQAAAAAAAAA%41",
              "unused"}}) {
        for (const std::string& file : {gltf_naming(uri), glb_of(gltf_naming(uri))}) {
            const Folder folder{{"a.gltf", file}, {name, bytes}, {"x y.bin", "a decoy"}};
            EXPECT_NEAR(Imported("a.gltf", folder, as_navigation_mesh()).floor_m2(), 32, 0.01)
                << uri;
        }
    }
    EXPECT_NE(refusal_of("a.gltf", {{"a.gltf", gltf_naming("x")}, {"x", "abc"}})
                  .find("has 3 bytes, but should have 36"),
              std::string::npos);
}

std::string level_face(double west, double south, double east, double north, double z,
                       bool looks_up = true) {
    std::string text;
    for (const auto& [x, y] :
         {std::pair{west, south}, {east, south}, {east, north}, {west, north}}) {
        text +=
            "v " + std::to_string(x) + " " + std::to_string(z) + " " + std::to_string(-y) + "\n";
    }
    return text + (looks_up ? "f -4 -3 -2 -1\n" : "f -1 -2 -3 -4\n");
}

TEST(SceneForms, BareGroundIsNotCountedAgainstTheLimitOfABake) {
    ImportDef def;
    def.voxel_metres = 0.05; // So that this is more than 4,096 tiles.
    const std::string slab =
        level_face(-420, -420, 420, 420, 0) + level_face(-420, -420, 420, 420, -3, false);
    Imported scene("a.obj", {{"a.obj", slab + level_face(3, 3, 9, 9, 1)}}, def);
    EXPECT_NEAR(scene.floor_m2(), 839.4 * 839.4, 400);
    EXPECT_EQ(scene.facts["islands"], 2);
    EXPECT_FALSE(scene.is_floor(6, 6));
    EXPECT_FALSE(scene.is_floor(419.9, 100));
    EXPECT_NEAR(scene.way({{-419, 200, 0}, 0, 0}, {{419, 200, 0}, 0, 0}), 838, 2);
    EXPECT_TRUE(scene.can_see({-10, 40, 0}, {40, -30, 0}));
}

TEST(SceneForms, AHoleAndACellarAreNotTakenForBareGround) {
    // One strip is there twice, and makes up for the area of the hole.
    Imported holed("a.obj",
                   {{"a.obj", level_face(0, 0, 96, 47, 0) + level_face(0, 49, 96, 96, 0) +
                                  level_face(0, 47, 47, 49, 0) + level_face(49, 47, 96, 49, 0) +
                                  level_face(49, 47, 96, 49, 0)}});
    EXPECT_FALSE(holed.is_floor(48, 48));
    Imported cellar("a.obj",
                    {{"a.obj", level_face(0, 0, 96, 96, 0) + level_face(44, 44, 52, 52, -3)}});
    EXPECT_TRUE(cellar.is_floor(48, 48, -3));
}

} // namespace
} // namespace thorp::testing
