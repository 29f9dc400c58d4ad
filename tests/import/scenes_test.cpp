#include "support/imported.hpp"

#include <gtest/gtest.h>

#include <cstring>

namespace thorp::testing {
namespace {

/// An OBJ quadrangle with y up, from `west` to `east`, rising from `low` to `high` on the way.
std::string slab(double west, double east, double south, double north, double low, double high) {
    std::string text;
    for (const auto& [x, y, z] : {std::array{west, south, low},
                                  {east, south, high},
                                  {east, north, high},
                                  {west, north, low}}) {
        text +=
            "v " + std::to_string(x) + " " + std::to_string(z) + " " + std::to_string(-y) + "\r\n";
    }
    return text + "f -4 -3 -2 -1\r\n";
}

TEST(Scenes, PeopleCanWalkUnderABridgeAndOverItAcrossTheSeamsOfTiles) {
    Imported scene("a.obj", {{"a.obj", "mtllib lost.mtl\r\n" + slab(0, 70, 0, 20, 0, 0) +
                                           slab(20, 28, 8, 12, 0, 3) + slab(28, 40, 8, 12, 3, 3)}});
    EXPECT_TRUE(scene.is_floor(36, 10, 0));
    EXPECT_TRUE(scene.is_floor(36, 10, 3));
    EXPECT_FALSE(scene.is_floor(23, 10, 0)); // There is no headroom under the ramp.
    EXPECT_NEAR(scene.way({{36, 2, 0}, 0, 0}, {{36, 18, 0}, 0, 0}), 16, 0.1);
    EXPECT_GT(scene.way({{36, 10, 0}, 0, 0}, {{36, 10, 3}, 0, 0}), 28);
    EXPECT_NEAR(scene.way({{2, 2, 0}, 0, 0}, {{68, 2, 0}, 0, 0}), 66, 0.1);
}

/// Upright, from west to east.
std::string wall(double west, double east, double y, double low, double high) {
    std::string text;
    for (const auto& [x, z] : {std::pair{west, low}, {east, low}, {east, high}, {west, high}}) {
        text +=
            "v " + std::to_string(x) + " " + std::to_string(z) + " " + std::to_string(-y) + "\n";
    }
    return text + "f -4 -3 -2 -1\n";
}

TEST(Scenes, AMapSaysWhatBodyItsSceneIsBakedFor) {
    const std::string west = slab(0, 10, 0, 10, 0, 0);
    const auto is_joined = [](const std::string& scene, const std::string& key, double height) {
        Imported town("t.toml", {{"a.obj", scene}, {"t.toml", "[[map]]\nfile = 'a.obj'\n" + key}});
        return town.way({{5, 5, 0}, 0, 0}, {{18, 5, height}, 0, 0}) > 0;
    };
    const auto passage = [&](double width) {
        return west + slab(10, 14, 4, 4 + width, 0, 0) + slab(14, 24, 0, 10, 0, 0);
    };
    const std::string step = west + slab(10, 24, 0, 10, 0.7, 0.7);
    const std::string ramp = west + slab(10, 14, 0, 10, 0, 2) + slab(14, 24, 0, 10, 2, 2);
    const std::string beam = slab(0, 24, 0, 10, 0, 0) + slab(10, 11, 0, 10, 1.3, 1.3);
    for (const auto& [scene, key, height, is_usually_joined] :
         {std::tuple{passage(2), "body_radius = 1", 0.0, true},
          {passage(2), "voxel = 0.5", 0, true},
          {beam, "body_height = 1", 0, false},
          {step, "step = 0.8", 0.7, false},
          {ramp, "slope = 20", 2, true}}) {
        EXPECT_EQ(is_joined(scene, "", height), is_usually_joined) << key;
        EXPECT_EQ(is_joined(scene, key, height), !is_usually_joined) << key;
    }
}

TEST(Scenes, TheImportSaysWhatBodyASceneIsBakedFor) {
    const Folder folder{{"a.obj", slab(0, 30, 0, 10, 0, 0)}};
    ImportDef def;
    def.body_radius_metres = 0;
    EXPECT_EQ(Imported("a.obj", folder, def).floor_m2(), Imported("a.obj", folder).floor_m2());
    def.body_radius_metres = 1;
    def.voxel_metres = 0.1; // Its tiles meet at 25.6 m.
    const Imported wide("a.obj", folder, def);
    EXPECT_NEAR(wide.floor_m2(), 27.9 * 7.9, 4);
    EXPECT_EQ(wide.facts["islands"], 1);
    for (const auto field : {&thorp_import_def::body_radius_metres,
                             &thorp_import_def::body_height_metres, &thorp_import_def::step_metres,
                             &thorp_import_def::slope_degrees, &thorp_import_def::voxel_metres}) {
        for (const double value : {-1.0, 90.0, std::nan("")}) {
            ImportDef wrong;
            wrong.*field = value;
            EXPECT_NE(refusal_of("a.obj", folder, wrong).find("must be from"), std::string::npos);
        }
    }
}

TEST(Scenes, PeopleSeeAcrossADropAndOverARailingButNotThroughAWall) {
    // The quay's edge is inside a tile, just before a seam, and where the floor ends on the seam.
    for (const double edge : {10.0, 31.9, 32.3}) {
        const auto is_seen = [&](const std::string& between) {
            Imported quays("a.obj", {{"a.obj", slab(0, 20, 0, edge, 0, 0) + between +
                                                   slab(0, 20, edge + 5, edge + 15, 0, 0)}});
            return quays.can_see({10, edge - 3, 0}, {10, edge + 8, 0});
        };
        EXPECT_TRUE(is_seen("")) << edge;
        EXPECT_TRUE(is_seen(wall(0, 20, edge, 0, 1))) << edge;
        EXPECT_FALSE(is_seen(wall(0, 20, edge, 0, 3))) << edge;
        EXPECT_FALSE(is_seen(wall(0, 20, edge + 0.8, 0, 3))) << edge;
    }
}

TEST(Scenes, ABalconyOverlooksTheGroundButASteepHillHidesIt) {
    Imported balcony("a.obj", {{"a.obj", slab(0, 30, 0, 20, 0, 0) + slab(0, 5, 0, 20, 4, 4)}});
    EXPECT_TRUE(balcony.can_see({4, 10, 4}, {25, 10, 0}));
    Imported hill("a.obj",
                  {{"a.obj", slab(0, 10, 0, 20, 0, 0) + slab(10, 15, 0, 20, 0, 6.5) +
                                 slab(15, 20, 0, 20, 6.5, 0) + slab(20, 30, 0, 20, 0, 0)}});
    EXPECT_FALSE(hill.can_see({5, 10, 0}, {25, 10, 0}));
}

TEST(Scenes, OpenGroundJoinsTheTilesAroundItWithAnyNumberOfWorkers) {
    const Folder folder{{"a.obj", slab(28, 68, 28, 68, 0, 4)}};
    Imported alone("a.obj", folder);
    EXPECT_EQ(alone.facts["islands"], 1);
    EXPECT_NEAR(alone.floor_m2(), 39.25 * 39.25, 12);
    EXPECT_TRUE(alone.is_floor(48, 48, 2));
    ImportDef def;
    def.worker_count = 3;
    EXPECT_EQ(Imported("a.obj", folder, def).facts, alone.facts);
    EXPECT_NE(
        refusal_of("a.obj", {{"a.obj", slab(0, 9, 0, 99, 0, 0) + wall(0, 9, 40, 0, 500)}}, def)
            .find("rises more than"),
        std::string::npos);
}

TEST(Scenes, AnEnginesNavigationMeshIsWeldedWhateverItsWindingUnitsAndAxes) {
    ImportDef def;
    def.flags = THORP_IMPORT_NAVIGATION_MESH;
    def.space = {100, THORP_AXES_Z_UP_LEFT_HANDED, 0};
    // The second square is wound the other way, and meets the middle of the first one's side.
    Imported mesh(
        "a.obj",
        {{"a.obj", "v 0 0 50\nv 1000 0 50\nv 1000 1000 50\nv 0 1000 50\nf 1 2 3 4\n"
                   "v 1000 400 50\nv 1200 400 50\nv 1200 600 50\nv 1000 600 50\nf 8 7 6 5\n"}},
        def);
    EXPECT_NEAR(mesh.floor_m2(), 104, 0.01);
    EXPECT_EQ(mesh.facts["islands"], 1);
    EXPECT_TRUE(mesh.is_floor(11.9, -5, 0.5));
}

TEST(Scenes, AConcaveFaceGainsNoFloor) {
    ImportDef def;
    def.flags = THORP_IMPORT_NAVIGATION_MESH;
    const Imported dart("a.obj", {{"a.obj", "v 0 0 -2\nv 40 0 0\nv 0 0 2\nv 10 0 0\nf 1 2 3 4"}},
                        def);
    EXPECT_NEAR(dart.floor_m2(), 60, 0.1);
}

/// A square of 1 m as a strip, placed by a node inside another.
Folder square_scene(const std::string& inner_node, int count = 4) {
    const std::array<float, 12> corners{0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1};
    std::string buffer(sizeof corners, 0);
    std::memcpy(buffer.data(), corners.data(), sizeof corners);
    return {
        {"in/a b.bin", buffer},
        {"in/a.gltf",
         R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "images": [{"uri": "lost.png"}],
        "nodes": [{"translation": [100, 2, 0], "children": [1]}, {"mesh": 0, )" +
             inner_node + R"(}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": )" +
             std::to_string(count) + R"(}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}], "buffers": [{"uri": "a%20b.bin", "byteLength": 48}]})"}};
}

TEST(Scenes, GltfNodesMoveTurnScaleAndMirrorTheirMeshes) {
    Imported turned(
        "in/a.gltf",
        square_scene(R"("scale": [10, 1, 4], "rotation": [0, 0.7071068, 0, 0.7071068])"));
    EXPECT_TRUE(turned.is_floor(102, 8, 2));
    EXPECT_NEAR(turned.floor_m2(), 9.3 * 3.3, 3);
    EXPECT_TRUE(Imported("in/a.gltf", square_scene(R"("scale": [-10, 1, 4])")).is_floor(92, -2, 2));
}

TEST(Scenes, WhatIsWrongIsRefusedWithTheCause) {
    Folder no_buffer = square_scene(R"("name": "")");
    no_buffer.erase("in/a b.bin");
    for (const auto& [name, folder, message] :
         std::initializer_list<std::tuple<std::string, Folder, const char*>>{
             {"in/a.gltf", square_scene(R"("children": [0])"), "node 0 has two parents"},
             {"in/a.gltf", square_scene(R"("name": "")", 5), "past the end of its buffer"},
             {"in/a.gltf", square_scene(R"("translation": [null, 0, 0])"),
              "'nodes/1/translation' must be 3 numbers"},
             {"in/a.gltf", square_scene(R"("scale": [9, 9])"), "'nodes/1/scale' must be 3 numbers"},
             {"in/a.gltf", square_scene(R"("children": ["2"])"),
              "'nodes/1/children' must be whole numbers"},
             {"a.gltf",
              {{"a.gltf", R"({"bufferViews": [{"byteOffset": 48.0}]})"}},
              "'bufferViews/0/byteOffset' must be a whole number"},
             {"in/a.gltf", no_buffer, "the buffer 'in/a b.bin' is missing"},
             {"a.glb", {{"a.glb", "glTF\2"}}, "cut short"},
             {"a.obj", {{"a.obj", "v 0 0 0\nf 1 2 3\n"}}, "a vertex that the file does not have"},
             {"a.obj", {{"a.obj", "# nothing"}}, "no triangles"},
             {"a.obj",
              {{"a.obj", "\nv 1,5 0 0"}},
              "a.obj:2: 'a vertex's coordinate' must be a number"},
             {"a.obj", {{"a.obj", slab(0, 1, 0, 9, 0, 9)}}, "flat and wide enough"},
             {"a.obj", {{"a.obj", slab(0, 90000, 0, 90000, 0, 0)}}, "too large to bake"}}) {
        const std::string refusal = refusal_of(name, folder);
        EXPECT_NE(refusal.find(message), std::string::npos) << refusal;
    }
}

} // namespace
} // namespace thorp::testing
