#include "support/imported.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

const std::string three_by_two =
    "orientation='orthogonal' width='3' height='2' tilewidth='16' tileheight='16'";

std::string small_map(const std::string& data) {
    return tmx("<group name='all'><layer name='Collision' width='3' height='2'>" + data +
                   "</layer></group>",
               three_by_two);
}

/// A layer of 10 by 10 with one cell painted, in column 4 of row 4.
std::string one_cell(const std::string& name, uint32_t value) {
    std::string cells;
    for (int cell = 0; cell < 100; ++cell) {
        cells += (cell == 0 ? "" : ",") + std::to_string(cell == 44 ? value : 0);
    }
    return "<layer name='" + name + "' width='10' height='10'><data encoding='csv'>" + cells +
           "</data></layer>";
}

/// Its first tile blocks in its top right quarter only, and its second has a property.
const std::string rocks = R"(<tileset tilewidth="16" tileheight="16">
<tile id="0"><objectgroup><object x="8" y="0" width="8" height="8"/></objectgroup></tile>
<tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
</tileset>)";
const std::string uses_rocks = "<tileset firstgid='1' source='..\\sets\\rocks.tsx'/>";

Imported with_rocks(const std::string& body, ImportDef def = {}) {
    def.cell_metres = 4;
    return {"maps/a.tmx",
            {{"maps/a.tmx", tmx(uses_rocks + body)},
             {"sets/rocks.tsx", rocks},
             {"maps/rock.tx", "<template><tileset firstgid='7' source='../sets/rocks.tsx'/><object "
                              "gid='7' width='32' height='32'/></template>"}},
            def};
}

TEST(Tiled, EveryEncodingGivesTheSameCells) {
    for (const char* data :
         {"<data encoding='csv'>\r\n0,1,0,\r\n0,2147483650,0\r\n</data>",
          "<data><tile/><tile gid='1'/><tile/><tile/><tile gid='2147483650'/><tile/></data>",
          "<data encoding='base64'>\n AAAAAAEAAAAAAAAAAAAAAAIAAIAAAAAA\n</data>",
          "<data encoding='base64' compression='zlib'>eJxjYGBgYGRAACYGhgYQDQACvACE</data>",
          "<data encoding='base64' "
          "compression='gzip'>H4sIAAAAAAACA2NgYGBgZEAAJgaGBhANAIlGZTUYAAAA</data>",
          "<data encoding='base64' "
          "compression='zstd'>KLUv/SAYwQAAAAAAAAEAAAAAAAAAAAAAAAIAAIAAAAAA</data>"}) {
        const Folder folder{{"a.tmx", "\xEF\xBB\xBF" + small_map(data)}};
        EXPECT_EQ(Imported("a.tmx", folder).facts["islands"], 2) << data;
        EXPECT_EQ(Imported("a.tmx", folder, with_rule("layer:Collision=2")).blocked(), 1) << data;
    }
}

TEST(Tiled, AnInfiniteMapKeepsItsCoordinatesAndIsAsLargeAsWhatIsPainted) {
    Imported map(
        "a.tmj",
        {{"a.tmj",
          R"({"orientation": "orthogonal", "infinite": true, "tilewidth": 8, "tileheight": 8, "layers": [
        {"type": "tilelayer", "name": "grass", "chunks": [{"x": -4, "y": 2, "width": 4, "height": 2, "data": [0, 1, 1, 1, 0, 1, 1, 1]}]},
        {"type": "tilelayer", "name": "blocked", "chunks": [{"x": -1, "y": 3, "width": 1, "height": 1, "data": [1]}]}]})"}});
    EXPECT_EQ(map.report["levels"][0]["width"], 3);
    EXPECT_TRUE(map.is_floor(-2.5, 3.5));
    EXPECT_FALSE(map.is_floor(-0.5, 3.5));
}

TEST(Tiled, ATilesShapeIsFlippedWithIt) {
    for (const auto& [value, x, y] : {std::tuple{1U, 19, 17},
                                      {0x80000001U, 17, 17},
                                      {0x40000001U, 19, 19},
                                      {0x20000001U, 17, 19},
                                      {0xA0000001U, 19, 19}}) {
        Imported map = with_rocks(one_cell("ground", value));
        EXPECT_EQ(map.blocked(), 1);
        EXPECT_FALSE(map.is_floor(x, y)) << value;
        EXPECT_TRUE(map.is_floor(36 - x, y) && map.is_floor(x, 36 - y)) << value;
    }
}

TEST(Tiled, AnIsometricTilesetsShapesLieAlongItsGrid) {
    Imported map(
        "a.tmx",
        {{"a.tmx",
          tmx(R"(<tileset firstgid="1" tilewidth="64" tileheight="96"><grid orientation="isometric" width="64" height="32"/>
        <tile id="0"><objectgroup><object x="0" y="0" width="32" height="32"/></objectgroup></tile></tileset>)" +
                  one_cell("ground", 1),
              "orientation='isometric' width='10' height='10' tilewidth='64' tileheight='32'")}});
    EXPECT_EQ(map.blocked(), 1);
    EXPECT_FALSE(map.is_floor(4.5, 4.5));
}

TEST(Tiled, ATilesShapeMayComeFromATemplateBesideItsTileset) {
    const Imported map(
        "maps/a.tmx",
        {{"maps/a.tmx", tmx(uses_rocks + one_cell("ground", 1))},
         {"sets/rocks.tsx", "<tileset><tile id='0'><objectgroup><object template='wide.tx' x='0' "
                            "y='0'/><object template='lost.tx'/></objectgroup></tile></tileset>"},
         {"sets/wide.tx", "<template><object width='32' height='16'/></template>"}});
    EXPECT_EQ(map.blocked(), 2);
    EXPECT_NE(map.report["warnings"].dump().find("'sets/lost.tx' is missing"), std::string::npos);
}

TEST(Tiled, ALayerThatIsSaidToHaveNoCollisionHasNone) {
    for (const auto& [name, blocked] : {std::pair{"Decor (no collision)", 0},
                                        {"Unblocked", 0},
                                        {"NonSolid", 0},
                                        {"North collision", 1}}) {
        EXPECT_EQ(Imported("a.tmx", {{"a.tmx", tmx(one_cell(name, 1))}}).blocked(), blocked)
            << name;
    }
}

TEST(Tiled, APropertyBlocksOnEveryLayerOrOnOne) {
    const std::string layers = one_cell("low", 1) + one_cell("high", 2);
    EXPECT_EQ(with_rocks(layers).report["levels"][0]["collision"][0], "property:collides");
    EXPECT_FALSE(with_rocks(layers, with_rule("property:collides@high")).is_floor(17, 19));
    EXPECT_THROW(with_rocks(layers, with_rule("property:collides@low")), std::runtime_error);
}

TEST(Tiled, ATemplatesTileIsScaledAndStandsOnItsBottomLeftCorner) {
    Imported map =
        with_rocks(objects("props", "<object id='1' template='rock.tx' x='32' y='64'/>"));
    EXPECT_EQ(map.blocked(), 1);
    EXPECT_FALSE(map.is_floor(14, 10));
}

TEST(Tiled, ObjectsTurnAboutTheirPositionAndALineCoversNoCell) {
    Imported map(
        "a.tmx",
        {{"a.tmx",
          tmx(objects("Collisions", R"(<object x="32" y="16" width="64" height="16" rotation="90"/>
        <object x="96" y="0"><polyline points="0,0 0,160"/></object>)"))}});
    EXPECT_EQ(map.blocked(), 4);
    EXPECT_FALSE(map.is_floor(1.5, 4.5));
    EXPECT_LT(map.way({{5, 5, 0}, 0, 0}, {{8, 5, 0}, 0, 0}), 0);
}

TEST(Tiled, AnIsometricMapsObjectsLieAlongItsOwnAxes) {
    Imported map(
        "a.tmx",
        {{"a.tmx",
          tmx(objects("collision", "<object x='32' y='96' width='64' height='32'/>"),
              "orientation='isometric' width='6' height='6' tilewidth='64' tileheight='32'")}});
    EXPECT_EQ(map.blocked(), 2);
    EXPECT_FALSE(map.is_floor(2.5, 3.5));
    EXPECT_TRUE(map.is_floor(3.5, 2.5));
}

TEST(Tiled, ARowOfHexagonsOrTwoOfDiamondsIsAWallAndAGapInItADoor) {
    const auto islands = [](const std::string& lattice, const std::string& cells) {
        return Imported(
                   "a.tmx",
                   {{"a.tmx", tmx("<layer name='collision' width='3' height='6'><data "
                                  "encoding='csv'>0,0,0,0,0,0," +
                                      cells + ",0,0,0,0,0,0</data></layer>",
                                  lattice + " width='3' height='6' tilewidth='32' tileheight='32' "
                                            "staggeraxis='y' staggerindex='odd'")}})
            .facts["islands"];
    };
    EXPECT_EQ(islands("orientation='hexagonal' hexsidelength='16'", "1,1,1,0,0,0"), 2);
    EXPECT_EQ(islands("orientation='hexagonal' hexsidelength='16'", "1,0,1,0,0,0"), 1);
    EXPECT_EQ(islands("orientation='staggered'", "1,1,1,1,1,1"), 2);
    EXPECT_EQ(islands("orientation='staggered'", "1,0,1,1,0,1"), 1);
}

TEST(Tiled, WithNoCollisionDataItIsOpenGroundWithAWarning) {
    const Imported map("a.tmx", {{"a.tmx", tmx(one_cell("grass", 1))}});
    EXPECT_EQ(map.blocked(), 0);
    EXPECT_EQ(map.report["warnings"].size(), 1U);
}

TEST(Tiled, ASmallMapCannotNameALargeFileWithoutEnd) {
    std::string tilesets;
    for (int first = 1; first <= 40; ++first) {
        tilesets += "<tileset firstgid='" + std::to_string(first) + "' source='large.tsx'/>";
    }
    const std::string large = "<tileset/><!--" + std::string(size_t{32} << 20U, ' ') + "-->";
    const std::string refusal =
        refusal_of("a.tmx", {{"a.tmx", tmx(tilesets)}, {"large.tsx", large}});
    EXPECT_NE(refusal.find("1 GiB"), std::string::npos) << refusal;
}

TEST(Tiled, WhatIsWrongIsRefusedWithTheFileAndTheCause) {
    const std::string whole = small_map("<data encoding='csv'>0,0,0,0,0,0</data>");
    for (const auto& [contents, message] :
         std::initializer_list<std::pair<std::string, const char*>>{
             {whole.substr(0, whole.size() - 30), "a.tmx:3: the file is cut short"},
             {R"({"orientation": )", "a.tmx:1: the file is cut short"},
             {std::string(500, '[') + "{", "nested too deeply"},
             {tmx(uses_rocks), "a.tmx: the tileset '../sets/rocks.tsx' is missing"},
             {tmx("",
                  "orientation='orthogonal' width='99999' height='2' tilewidth='1' tileheight='1'"),
              "'width' must be a whole number from 1 to 4096"},
             {small_map("<data encoding='csv'>0,0</data>"),
              "layer 'Collision': it has 2 cells, but should have 6"},
             {small_map("<data encoding='base64' compression='zlib'>AAAA</data>"),
              "zlib data is damaged"},
             {tmx(objects("collision", "<object x='1e300' y='0' width='9' height='9'/>")),
              "too far from the map"},
             {"{}", "not a Tiled map"}}) {
        const std::string refusal = refusal_of("a.tmx", {{"a.tmx", contents}});
        EXPECT_NE(refusal.find(message), std::string::npos) << refusal;
    }
    EXPECT_EQ(refusal_of("a.tmx", {{"a.tmx", whole}}, with_rule("layer:Walls")),
              "a.tmx: nothing here fits the collision rule 'layer:Walls'; its layers of cells are "
              "'Collision'");
}

} // namespace
} // namespace thorp::testing
