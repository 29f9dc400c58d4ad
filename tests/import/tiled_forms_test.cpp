// What Tiled writes in two syntaxes must read alike in both.
#include "support/imported.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

const std::string square_xml = "width='10' height='10' tilewidth='16' tileheight='16' ";

std::string tmj(const std::string& layers,
                const std::string& fields = R"("orientation": "orthogonal")") {
    return R"({"width": 10, "height": 10, "tilewidth": 16, "tileheight": 16, )" + fields +
           R"(, "layers": [)" + layers + "]}";
}

std::string json_objects(const std::string& layer, const std::string& body) {
    return R"({"type": "objectgroup", "name": ")" + layer + R"(", "objects": [)" + body + "]}";
}

/// With one tile, in column 2 of row 1.
std::string lone_tile(const std::string& name) {
    return "<layer name='" + name +
           "' x='2' y='1' width='1' height='1'><data encoding='csv'>1</data></layer>";
}

Imported map_of(const std::string& contents, const ImportDef& def = {}) {
    return {"a.tmx", {{"a.tmx", contents}}, def};
}

TEST(TiledForms, ClassesAndListsReadAlikeInBothSyntaxes) {
    struct Case {
        std::string name, type, xml, json, rule;
        int blocked;
    };
    const auto member = [](const std::string& name, const std::string& value) {
        return "<property name='" + name + "' value='" + value + "'/>";
    };
    const auto members = [](const std::string& inner) {
        return "<properties>" + inner + "</properties>";
    };
    for (const Case& one : std::vector<Case>{
             {"collision", "class", "", "{}", "", 1},
             {"collision", "class", members(member("enabled", "false")), R"({"enabled": false})",
              "", 0},
             {"collision", "class", members(member("solid", "false") + member("grip", "2")),
              R"({"solid": false, "grip": 2})", "", 0},
             {"body", "class", members(member("solid", "true")), R"({"solid": true})", "", 1},
             {"body", "class",
              members("<property name='a' type='class'>" + members(member("b", "3")) +
                      "</property>"),
              R"({"a": {"b": 3}})", "property:body.a.b", 1},
             {"blocked", "list", "<item value='north'/>",
              R"([{"type": "string", "value": "north"}])", "property:blocked.0", 1},
             {"blocked", "list", "", "[]", "", 0},
             {"solid", "float", "0", "0.0", "", 0}}) {
        const std::string xml =
            tmx(objects("Things", "<object x='16' y='16' width='16' height='16'>" +
                                      members("<property name='" + one.name + "' type='" +
                                              one.type + "'>" + one.xml + "</property>") +
                                      "</object>"));
        const std::string json = tmj(json_objects(
            "Things", R"({"x": 16, "y": 16, "width": 16, "height": 16, "properties": [{"name": ")" +
                          one.name + R"(", "type": ")" + one.type + R"(", "value": )" + one.json +
                          "}]}"));
        EXPECT_EQ(map_of(xml, with_rule(one.rule)).blocked(), one.blocked) << xml;
        EXPECT_EQ(map_of(json, with_rule(one.rule)).blocked(), one.blocked) << json;
    }
}

TEST(TiledForms, ACapsuleHasRoundEndsWhicheverWayItLies) {
    Imported wide = map_of(tmx(
        objects("Collision", "<object x='16' y='16' width='128' height='96'><capsule/></object>")));
    Imported tall = map_of(tmj(json_objects(
        "Collision", R"({"x": 16, "y": 16, "width": 96, "height": 128, "capsule": true})")));
    for (Imported* map : {&wide, &tall}) {
        EXPECT_TRUE(map->is_floor(1.3, 1.3));
        EXPECT_FALSE(map->is_floor(2.1, 2.1)); // An ellipse leaves this open.
    }
    EXPECT_FALSE(wide.is_floor(8.8, 4));
    EXPECT_FALSE(tall.is_floor(4, 8.8));
    EXPECT_TRUE(tall.is_floor(8.8, 4));
}

TEST(TiledForms, AnUnknownShapeIsNamed) {
    for (const std::string& map :
         {tmx(objects("A", "<object id='7' width='9' height='9'><star points='5'/></object>")),
          tmj(json_objects("A", R"({"id": 7, "visible": true, "star": true})")),
          tmj(json_objects("A", R"({"id": 7, "star": {"points": 5}})")),
          tmx("<tileset firstgid='1'><tile id='0'><objectgroup><object "
              "id='7'><star/></object></objectgroup></tile></tileset>")}) {
        EXPECT_NE(refusal_of("a.tmx", {{"a.tmx", map}}).find("object 7 has the shape 'star'"),
                  std::string::npos)
            << map;
    }
}

TEST(TiledForms, AllThatLiesInAGroupGoesByTheGroupsName) {
    const auto grouped = [](const std::string& name) {
        return tmx("<group name='" + name + "'><group name='East'>" + lone_tile("Rocks") +
                   "</group>" + objects("Posts", "<object x='80' y='80' width='32' height='16'/>") +
                   "</group>");
    };
    EXPECT_EQ(map_of(grouped("Collision")).blocked(), 3);
    EXPECT_EQ(map_of(grouped("No collision")).blocked(), 0);
    EXPECT_EQ(map_of(grouped("Hard"), with_rule("layer:Hard")).blocked(), 1);
    EXPECT_EQ(map_of(grouped("Hard"), with_rule("objects:Hard")).blocked(), 2);
    EXPECT_FALSE(map_of(grouped("Collision")).can_see({6, 4, 0}, {6, 7, 0}));
    EXPECT_TRUE(map_of(grouped("LowCollision")).can_see({6, 4, 0}, {6, 7, 0}));
}

TEST(TiledForms, AnObliqueMapIsSquareOnTheGround) {
    const std::string skewed = square_xml + "orientation='oblique' skewx='8' skewy='-4'";
    EXPECT_EQ(
        map_of(tmx(objects("Collision", "<object x='48' y='96' width='32' height='16'/>"), skewed))
            .blocked(),
        2);
    Imported json =
        map_of(tmj(json_objects("Collision", R"({"x": 48, "y": 96, "width": 32, "height": 16})"),
                   R"("orientation": "oblique", "skewx": 8, "skewy": -4)"));
    EXPECT_FALSE(json.is_floor(4, 6.5));
    // A tile's picture is upright, so this shape is its cell as the screen shows it.
    const std::string tileset =
        "<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='0'><objectgroup><object "
        "x='0' y='16'>"
        "<polygon points='0,0 16,-4 8,-20 -8,-16'/></object></objectgroup></tile></tileset>";
    Imported shaped = map_of(tmx(tileset + lone_tile("Ground"), skewed));
    EXPECT_EQ(shaped.blocked(), 1);
    EXPECT_FALSE(shaped.is_floor(2.5, 1.5));
    EXPECT_NE(
        refusal_of("a.tmx",
                   {{"a.tmx", tmx("", square_xml + "orientation='oblique' skewx='16' skewy='16'")}})
            .find("flatten"),
        std::string::npos);
}

TEST(TiledForms, StaggeredCellsOfOddSizesAreWholePixelsApart) {
    struct Case {
        std::string grid;
        int x, y; // The middle of column 40 in row 40, where Tiled draws it.
    };
    for (const auto& [grid, x, y] : std::vector<Case>{
             {"orientation='hexagonal' staggeraxis='x' tilewidth='24' tileheight='20' "
              "hexsidelength='11'",
              40 * 17 + 11, 40 * 20 + 10},
             {"orientation='hexagonal' staggeraxis='y' tilewidth='21' tileheight='25' "
              "hexsidelength='12'",
              40 * 20 + 10, 40 * 18 + 12},
             {"orientation='staggered' staggeraxis='y' tilewidth='33' tileheight='17'",
              40 * 32 + 16, 40 * 8 + 8}}) {
        const std::string body =
            "<layer name='A' x='40' y='40' width='1' height='1'><data "
            "encoding='csv'>1</data></layer>" +
            objects("B", "<object width='2' height='2' x='" + std::to_string(x - 1) + "' y='" +
                             std::to_string(y - 1) + "'/>");
        EXPECT_EQ(map_of(tmx(body, grid + " width='44' height='44' staggerindex='odd'"),
                         with_rule("layer:A;objects:B"))
                      .blocked(),
                  1)
            << grid;
    }
}

std::string door_object(int id, int x, const std::string& to, const std::string& pair) {
    return "<object id='" + std::to_string(id) + "' x='" + std::to_string(x) +
           "' y='80'><properties><property name='to' value='" + to +
           "'/><property name='way' value='" + pair + "'/></properties></object>";
}

Folder two_maps(const std::string& key, const std::string& street, const std::string& inn) {
    return {{"t.toml", "map = [{ file = 'street.tmx' }, { file = 'inn.tmx' }]\n"
                       "map_object = [{ type = 'Doors', warp = { zone = 'to', seconds = 0, " +
                           key + " = 'way' } }]"},
            {"street.tmx", tmx(objects("Doors", street))},
            {"inn.tmx", tmx(objects("Doors", inn))}};
}

TEST(TiledForms, DoorsThatShareAValueAreJoined) {
    const auto is_paired = [](Imported town) {
        return town.facts["links"] == 4 && town.way({{1, 5, 0}, 0, 0}, {{9, 5, 0}, 1, 0}) < 2 &&
               town.way({{1, 5, 0}, 1, 0}, {{9, 5, 0}, 0, 0}) < 2;
    };
    for (const bool names_zones : {true, false}) {
        const std::string inn = names_zones ? "inn" : "";
        const std::string street = names_zones ? "street" : "";
        EXPECT_TRUE(is_paired(
            {"t.toml",
             two_maps("object", door_object(1, 16, inn, "front") + door_object(2, 144, inn, "back"),
                      door_object(1, 16, street, "back") + door_object(2, 144, street, "front"))}));
    }
    const std::string street = door_object(1, 16, "inn", "1") + door_object(2, 144, "inn", "2");
    const std::string inn = door_object(1, 16, "street", "2") + door_object(2, 144, "street", "1");
    EXPECT_TRUE(is_paired({"t.toml", two_maps("pair", street, inn)}));
    EXPECT_NE(Imported("t.toml", two_maps("object", street, inn))
                  .report["warnings"]
                  .dump()
                  .find("write 'pair'"),
              std::string::npos);
    EXPECT_NE(
        refusal_of("t.toml", two_maps("pair", street, inn + door_object(3, 80, "street", "1")))
            .find("pairs it with both"),
        std::string::npos);
}

} // namespace
} // namespace thorp::testing
