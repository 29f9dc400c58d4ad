#include "support/imported.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

/// Two tilesets use the same tile numbers. A tuft is stacked on the wall in column 2, and a rule
/// has put water in column 5. Tile 0 of the other set, in column 7, has no tag.
Folder tagged_project() {
    return {{"a.ldtk", R"({"jsonVersion": "1.5.3", "defaultGridSize": 16, "defs": {"tilesets": [
  {"uid": 1, "enumTags": [{"enumValueId": "Wall", "tileIds": [0]}, {"enumValueId": "Tuft", "tileIds": [1]}]},
  {"uid": 2, "enumTags": [{"enumValueId": "Water", "tileIds": [1]}]}]},
"levels": [{"identifier": "Yard", "pxWid": 144, "pxHei": 16, "layerInstances": [
  {"__identifier": "Props", "__type": "Tiles", "__gridSize": 8, "__cWid": 18, "__cHei": 2, "__tilesetDefUid": 1,
   "gridTiles": [{"px": [32, 0], "t": 0}, {"px": [32, 0], "t": 1}]},
  {"__identifier": "Ground", "__type": "IntGrid", "__gridSize": 16, "__cWid": 9, "__cHei": 1, "__tilesetDefUid": 2,
   "intGridCsv": [1, 1, 1, 1, 1, 2, 1, 1, 1], "autoLayerTiles": [{"px": [80, 0], "t": 1}, {"px": [112, 0], "t": 0}]}]}]})"}};
}

TEST(LdtkTags, ATagIsAPropertyOfItsOwnTilesetsTiles) {
    Imported usual("a.ldtk", tagged_project());
    EXPECT_EQ(usual.blocked(), 1);
    EXPECT_FALSE(usual.is_floor(2.5, 0.5));
    Imported wet("a.ldtk", tagged_project(), with_rule("property:Water@Ground"));
    EXPECT_EQ(wet.blocked(), 1);
    EXPECT_FALSE(wet.is_floor(5.5, 0.5));
    EXPECT_TRUE(wet.can_see({4, 0.5, 0}, {7, 0.5, 0}));
    EXPECT_EQ(Imported("a.ldtk", tagged_project(), with_rule("layer:Ground=2")).blocked(), 1);
}

} // namespace
} // namespace thorp::testing
