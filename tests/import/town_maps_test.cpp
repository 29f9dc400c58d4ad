#include "support/imported.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

std::string warp_to(const std::string& map, int id) {
    return "<object id='" + std::to_string(id) +
           "' type='warp' x='16' y='16' width='16' height='16'><properties><property name='map' "
           "value='" +
           map +
           "'/><property name='x' value='8'/><property name='y' value='2'/></properties></object>";
}

Folder village() {
    return {{"town.toml", R"(
map = [{ file = "maps/green.tmx" }, { file = "maps/inside.tmx", zone = "inn", cell = 2 }]
map_object = [{ type = "shop", place = "workshop" }, { type = "Doors", door = "push_door" },
              { type = "warp", warp = { zone = "map", x = "x", y = "y" } }]
place = [{ key = "the \"smithy\"", capacity = 3 }]
)"},
            {"maps/green.tmx",
             tmx(objects("Things", warp_to("inside.tmx", 1) + warp_to("sea", 2) +
                                       "<object id='3' name='the &quot;smithy&quot;' class='shop' "
                                       "x='80' y='48'><point/></object>") +
                 objects("Doors", "<object id='4' x='96' y='96' width='32' height='4'/>"))},
            {"maps/inside.tmx", tmx(objects("Things", warp_to("green", 1)))}};
}

TEST(TownMaps, AnEnginesPrefixKeepsItsSlashes) {
    const Imported imported(
        "res://towns/town.toml",
        {{"res://towns/town.toml", "map = [{ file = '../maps/a.tmx' }, { file = 'user://b.tmx' }]"},
         {"res://maps/a.tmx", tmx("")},
         {"user://b.tmx", tmx("")}});
    EXPECT_EQ(imported.facts.at("zones").size(), 2U);
}

TEST(TownMaps, EachMapIsAZoneAndTheirWarpsJoinThem) {
    Imported town("town.toml", village());
    EXPECT_EQ(town.facts["zones"], (nlohmann::json{"green", "inn"}));
    EXPECT_EQ(town.facts["links"], 2);
    EXPECT_GT(town.way({{9, 9, 0}, 0, 0}, {{10, 10, 0}, 1, 0}), 0);
    EXPECT_GT(town.way({{10, 10, 0}, 1, 0}, {{9, 9, 0}, 0, 0}), 0);
    EXPECT_EQ(town.report["warnings"].back(),
              "maps/green.tmx, object 2: it leads to 'sea', which the town does not list");
}

TEST(TownMaps, ObjectsBecomePlacesAndDoorsThatTheTownFileCanChange) {
    Imported town("town.toml", village());
    ASSERT_EQ(town.places().size(), 1U);
    EXPECT_EQ(town.places()[0]["kind"], "workshop");
    EXPECT_EQ(town.places()[0]["at"], (nlohmann::json{5, 3, 0}));
    EXPECT_EQ(town.facts["things"], 1);
}

TEST(TownMaps, TwoWarpsOfOneNameLeadToEachOther) {
    const std::string map =
        tmx(objects("warp", R"(<object id="1" name="stairs" x="32" y="32"><properties>
        <property name="to" value="stairs"/></properties></object>)"));
    const Imported town("t.toml",
                        {{"a.tmx", map},
                         {"b.tmx", map},
                         {"t.toml", "map = [{ file = 'a.tmx' }, { file = 'b.tmx' }]\nmap_object = "
                                    "[{ type = 'warp', warp = { object = 'to' } }]"}});
    EXPECT_EQ(town.facts["islands"], 1);
}

TEST(TownMaps, APropertyNamesAPlaceForPlayers) {
    const std::string map = tmx(objects("inn", R"(<object id="1" name="a" x="32" y="32"><properties>
        <property name="name" value="the Red Lion"/></properties></object>
        <object id="2" x="64" y="64"/>)"));
    Imported town(
        "t.toml",
        {{"a.tmx", map},
         {"t.toml",
          "map = [{ file = 'a.tmx' }]\nmap_object = [{ type = 'inn', place = 'tavern' }]"}});
    EXPECT_EQ(town.places().at(0).at("name"), "the Red Lion");
    EXPECT_EQ(town.places().at(1).at("name"), "tavern no. 2");
}

TEST(TownMaps, AKeyOfVeryManyPartsIsRefused) {
    std::string key = "map";
    for (int part = 0; part < 200000; ++part) {
        key += ".a";
    }
    EXPECT_NE(
        refusal_of("t.toml", {{"t.toml", key + " = 1"}}).find("t.toml:1: a key has more than"),
        std::string::npos);
}

TEST(TownMaps, AFaultIsRefusedWithItsLine) {
    EXPECT_EQ(refusal_of("town.toml", {{"town.toml", "\n[[map]]\nfile = 'lost.tmx'"}}),
              "town.toml:2: the map 'lost.tmx' is missing, or cannot be read");
    EXPECT_TRUE(refusal_of("town.toml", {{"town.toml", "[[map]]\nfiel = 'a.tmx'"}})
                    .starts_with("town.toml:2: unknown field 'fiel'"));
}

TEST(TownMaps, AWrongValueInAMapObjectIsBlamedOnThatEntry) {
    const auto refusal_with = [](const std::string& right, const std::string& wrong) {
        Folder folder = village();
        std::string& town = folder["town.toml"];
        town = R"(map = [{ file = "maps/green.tmx" }]
[[map_object]]
type = "Doors"
door = "push_door"
[[map_object]]
type = "shop"
place = "workshop"
[[map_object]]
type = "warp"
thing = 'push_door'
warp = { zone = "map", x = "x", y = "y", seconds = 2 })";
        town.replace(town.find(right), right.size(), wrong);
        return refusal_of("town.toml", folder);
    };
    for (const auto& [right, wrong, message] :
         {std::array{"push_door", "psuh_door", "town.toml:2: unknown kind of thing 'psuh_door'"},
          {"workshop", "wrokshop", "town.toml:5: unknown kind of place 'wrokshop'"},
          {"'push_door'", "'odd'", "town.toml:8: unknown kind of thing 'odd'"},
          {"= 2", "= -2", "town.toml:11: 'seconds' must be from 0 to 86400"}}) {
        const std::string refusal = refusal_with(right, wrong);
        EXPECT_TRUE(refusal.starts_with(message)) << refusal;
    }
}

TEST(TownMaps, OneEntryMakesManyPlaces) {
    std::string spots;
    for (int id = 1; id <= 200; ++id) {
        spots += "<object id='" + std::to_string(id) + "' x='40' y='40'><point/></object>";
    }
    Imported town(
        "t.toml",
        {{"a.tmx", tmx(objects("spot", spots))},
         {"t.toml", "map_object = [{ type = 'spot', place = '' }]\nmap = [{ file = 'a.tmx' }]"}});
    EXPECT_EQ(town.places().size(), 200U);
}

TEST(TownMaps, TheSchemaHasTheFieldsThatAreRead) {
    thorp_file file{};
    ASSERT_EQ(thorp_built_in_file(text("schema"), &file), THORP_OK);
    const auto schema = nlohmann::ordered_json::parse(view_of(file.contents));
    for (const auto& [table, town] :
         {std::pair{"map", "map = [{ odd = 1 }]"},
          {"map_object", "map_object = [{ odd = 1 }]"},
          {"warp", "map_object = [{ type = 'a', warp = { odd = 1 } }]"}}) {
        std::string fields;
        for (const auto& entry : schema["$defs"][table]["properties"].items()) {
            fields += (fields.empty() ? "" : ", ") + entry.key();
        }
        EXPECT_EQ(refusal_of("t.toml", {{"t.toml", town}}),
                  "t.toml:1: unknown field 'odd'; expected " + fields);
    }
}

std::string ldtk_level(const std::string& name, int x, const std::string& cells,
                       const std::string& entities = "") {
    return R"({"identifier": ")" + name + R"(", "worldX": )" + std::to_string(x) +
           R"(, "worldY": 0, "pxWid": 24, "pxHei": 24, "layerInstances": [
        {"__identifier": "Things", "__type": "Entities", "entityInstances": [)" +
           entities + R"(]},
        {"__identifier": "Ground", "__type": "IntGrid", "__gridSize": 8, "__cWid": 3, "__cHei": 3, "intGridCsv": [)" +
           cells + "]}]}";
}

Folder project() {
    const auto stairs = [](const std::string& id, const std::string& other) {
        return R"({"__identifier": "Stairs", "iid": ")" + id +
               R"(", "px": [12, 16], "__pivot": [0.5, 1], "width": 8, "height": 8,
            "fieldInstances": [{"__identifier": "to", "__value": {"entityIid": ")" +
               other + R"("}}]})";
    };
    return {
        {"p.ldtk",
         R"({"defs": {"layers": [{"identifier": "Ground", "intGridValues": [{"value": 1, "identifier": "walls"}, {"value": 2, "identifier": "grass"}]}]},
        "worlds": [{"iid": "up", "worldLayout": "Free", "levels": [)" +
             ldtk_level("West", 0, "0,0,1,0,2,0,0,0,1", stairs("a", "b")) + "," +
             ldtk_level("East", 24, "1,0,0,0,0,0,1,0,0") + R"(]},
        {"iid": "down", "worldLayout": "Free", "levels": [{"layerInstances": null, "externalRelPath": "p/Cellar.ldtkl", "worldX": 48}]}]})"},
        {"p/Cellar.ldtkl", ldtk_level("Cellar", 48, "0,0,0,0,0,0,0,0,0", stairs("b", "a"))},
        {"town.toml", "map = [{ file = 'p.ldtk' }]\nmap_object = [{ type = 'Stairs', warp = { "
                      "object = 'to' } }]"}};
}

TEST(Ldtk, LevelsOfOneWorldThatTouchAreJoinedAtTheirOpenings) {
    Imported levels("p.ldtk", project());
    EXPECT_EQ(levels.facts["zones"], (nlohmann::json{"West", "East", "Cellar"}));
    EXPECT_EQ(levels.blocked(), 2);
    EXPECT_EQ(levels.facts["links"], 1);
    EXPECT_GT(levels.way({{0.5, 0.5, 0}, 0, 0}, {{2.5, 2.5, 0}, 1, 0}), 0);
    EXPECT_EQ(levels.facts["islands"], 2);
}

TEST(Ldtk, EntitiesThatReferToEachOtherJoinItsWorlds) {
    EXPECT_EQ(Imported("town.toml", project()).facts["islands"], 1);
}

} // namespace
} // namespace thorp::testing
