#include "support/imported.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <sstream>

namespace thorp::testing {
namespace {

/// An OBJ box with y up.
std::string block(double west, double east, double south, double north, double top,
                  double bottom = 0) {
    std::string text;
    for (const bool is_top : {false, true}) {
        for (const auto& [x, y] :
             {std::pair{west, south}, {east, south}, {east, north}, {west, north}}) {
            text += "v " + std::to_string(x) + " " + std::to_string(is_top ? top : bottom) + " " +
                    std::to_string(-y) + "\n";
        }
    }
    return text + "f -4 -3 -2 -1\nf -5 -6 -7 -8\nf -8 -7 -3 -4\nf -7 -6 -2 -3\nf -6 -5 -1 -2\n"
                  "f -5 -8 -4 -1\n";
}

Imported yard_with(const std::string& things) {
    return {"a.obj", {{"a.obj", block(0, 24, 0, 20, 0, -1) + things}}};
}

TEST(SightInScenes, WhatIsBelowTheEyesHidesNothing) {
    for (const double depth : {0.05, 0.8, 2.0, 5.0}) {
        for (const double height : {0.7, 1.0, 1.45, 1.8, 3.0}) {
            EXPECT_EQ(
                yard_with(block(10, 10 + depth, 4, 16, height)).can_see({8, 10, 0}, {18, 10, 0}),
                height < 1.6)
                << depth << " by " << height;
        }
    }
}

TEST(SightInScenes, AStallsPostsAndAwningHideNothingButAPillarDoes) {
    std::string stall = block(10, 11, 8, 12, 1) + block(9.5, 11.5, 8, 12, 2.3, 2.2);
    for (const double y : {8.0, 10.0, 11.85}) {
        stall += block(10, 10.15, y, y + 0.15, 2.2) + block(10.85, 11, y, y + 0.15, 2.2);
    }
    Imported market = yard_with(stall + block(10, 10.8, 15, 15.8, 3));
    for (const double y : {8.1, 9.0, 10.1, 11.5}) {
        EXPECT_TRUE(market.can_see({8, y, 0}, {13, y, 0})) << y;
    }
    EXPECT_FALSE(market.can_see({8, 15.4, 0}, {13, 15.4, 0}));
}

TEST(SightInScenes, AWallHidesThoughLowThingsLineBothItsSides) {
    for (const double gap : {0.0, 0.4, 1.2}) {
        Imported shop = yard_with(block(11 - gap, 12 - gap, 0, 20, 1) + block(12, 12.2, 0, 20, 3) +
                                  block(12.2 + gap, 13.2 + gap, 0, 20, 1));
        EXPECT_FALSE(shop.can_see({6, 10, 0}, {18, 10, 0})) << gap;
        EXPECT_TRUE(gap < 1 || shop.can_see({6, 10, 0}, {11.4, 10, 0}));
    }
}

TEST(SightInScenes, AHatchInAPartitionIsSeenThroughAndTheRestIsNot) {
    Imported inn = yard_with(block(10, 10.1, 0, 9, 3) + block(10, 10.1, 9, 11, 1) +
                             block(10, 10.1, 9, 11, 3, 2.1) + block(10, 10.1, 11, 20, 3));
    for (int step = 2; step < 39; ++step) {
        if (const double y = step / 2.0; y != 9 && y != 11) {
            EXPECT_EQ(inn.can_see({7, y, 0}, {13, y, 0}), y > 9 && y < 11) << y;
        }
    }
    EXPECT_EQ(inn.facts["islands"], 2);
}

TEST(SightInScenes, StairsHideWhereTheyAreAboveTheEyesAndAGalleryOverlooksTheHall) {
    std::string stairs;
    for (int step = 0; step < 15; ++step) {
        stairs += block(6 + 0.4 * step, 6.4 + 0.4 * step, 9, 11, 0.2 * (step + 1));
    }
    Imported hall = yard_with(stairs + block(12, 15, 0, 20, 3, 2.8) + block(14.9, 15, 0, 20, 4, 3));
    EXPECT_TRUE(hall.can_see({7.8, 6, 0}, {7.8, 14, 0}));
    EXPECT_FALSE(hall.can_see({11, 6, 0}, {11, 14, 0}));
    EXPECT_TRUE(hall.can_see({3, 10, 0}, {11, 10, 2.6}));
    EXPECT_TRUE(hall.can_see({14.3, 4, 3}, {22, 4, 0}));
}

TEST(SightInScenes, AWallBeyondAStairwellHidesTheStreet) {
    Imported house = yard_with(block(2, 8.5, 0, 20, 3, 2.8) + block(10, 10.2, 0, 20, 6));
    EXPECT_FALSE(house.can_see({7.5, 10, 3}, {22, 10, 0}));
}

/// About the origin, and then moved onto the corner where four of the bake's tiles meet.
thorp_vec3 askew(double x, double y, double radians) {
    return {32 + x * std::cos(radians) - y * std::sin(radians),
            32 + x * std::sin(radians) + y * std::cos(radians), 0};
}

std::string askew(const std::string& scene, double radians) {
    std::istringstream lines(scene);
    std::string text;
    for (std::string line; std::getline(lines, line);) {
        if (line[0] == 'v') {
            std::array<double, 3> at{};
            std::istringstream(line.substr(1)) >> at[0] >> at[1] >> at[2];
            const thorp_vec3 moved = askew(at[0], -at[2], radians);
            line = "v " + std::to_string(moved.x) + " " + std::to_string(at[1]) + " " +
                   std::to_string(-moved.y);
        }
        text += line + "\n";
    }
    return text;
}

TEST(SightInScenes, AFurnishedRoomIsOpenWithinAndClosedWithoutAtAnyAngle) {
    const std::string inn = block(-12, 12, -12, 12, 0, -1) + block(-5, -4.9, -5, 5, 3) +
                            block(4.9, 5, -5, 5, 3) + block(-5, 5, -5, -4.9, 3) +
                            block(-5, 5, 4.9, 5, 3) + block(-1, 1, -0.6, 0.6, 0.8) +
                            block(2, 2.6, -4.9, 2, 1.1) + block(-4.9, -4.3, -2, 2, 0.9) +
                            block(-5.6, -5, -3, 3, 0.6) + block(-7, 7, 6.5, 6.6, 1.2);
    const std::array<std::array<double, 2>, 5> spots{
        {{-3, 0}, {0, 3}, {0, -3}, {3.8, 0}, {-3.5, 4}}};
    for (const double radians : {0.1, 0.4, 0.785, 1.2, 2.0}) {
        Imported scene("a.obj", {{"a.obj", askew(inn, radians)}});
        for (const auto& [x, y] : spots) {
            for (const auto& [other_x, other_y] : spots) {
                EXPECT_TRUE(scene.can_see(askew(x, y, radians), askew(other_x, other_y, radians)))
                    << radians << ": " << x << " " << y << " to " << other_x << " " << other_y;
            }
            for (int step = 0; step < 630; ++step) {
                EXPECT_FALSE(scene.can_see(askew(x, y, radians), askew(11, 0, step / 100.0)))
                    << radians << ": " << x << " " << y << " towards " << step;
            }
        }
    }
}

bool is_seen_over(const std::string& body, const std::string& rule) {
    const std::string tileset =
        "<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='1'><properties>"
        "<property name='height' value='0.9'/></properties></tile><tile id='2'><properties>"
        "<property name='height' value='2'/></properties></tile></tileset>";
    Imported map("a.tmx", {{"a.tmx", tmx(tileset + body)}}, with_rule(rule));
    EXPECT_FALSE(map.is_floor(4.5, 4.5)) << body;
    return map.can_see({1, 4.5, 0}, {8, 4.5, 0});
}

std::string height_of(const std::string& value) {
    return "<properties><property name='height' value='" + value + "'/></properties>";
}

std::string painted(const std::string& name, int tile, const std::string& properties = "") {
    std::string cells;
    for (int cell = 0; cell < 100; ++cell) {
        cells += (cell == 0 ? "" : ",") + std::to_string(cell == 44 ? tile : 0);
    }
    return "<layer name='" + name + "' width='10' height='10'>" + properties +
           "<data encoding='csv'>" + cells + "</data></layer>";
}

TEST(SightInMaps, ATileIsLowByItsHeightOrItsLayersOrByName) {
    for (const auto& [body, is_low] :
         {std::pair{painted("Collision", 1), false},
          {painted("Collision", 2), true},
          {painted("Collision", 1, height_of("1")), true},
          {painted("Collision", 1, height_of("tall")), false},
          {painted("Collision", 3, height_of("1")), false},
          {"<group>" + height_of("1") + painted("Collision", 1) + "</group>", true},
          {painted("LowCollision", 1), true},
          {painted("Collision (fences)", 1), true},
          {painted("Collision below stable", 1), false},
          {painted("Collision", 1) + painted("Low collision", 1), false}}) {
        EXPECT_EQ(is_seen_over(body, ""), is_low) << body;
    }
}

TEST(SightInMaps, AnObjectIsLowByItsHeightOrItsType) {
    const auto object = [](const std::string& type, const std::string& properties) {
        return objects("Things", "<object type='" + type +
                                     "' x='66' y='60' width='13' height='30'>" + properties +
                                     "</object>");
    };
    EXPECT_FALSE(is_seen_over(object("crate", ""), "objects:Things"));
    EXPECT_TRUE(is_seen_over(object("crate", height_of("1.2")), "objects:Things"));
    EXPECT_TRUE(is_seen_over(object("table", ""), "objects:Things"));
    EXPECT_FALSE(is_seen_over(object("fence", height_of("2")), "objects:Things"));
}

TEST(SightInMaps, LdtkSaysLowInAValuesNameOrAnEntitysField) {
    const std::string project =
        R"({"jsonVersion": "1.5.3", "defs": {"layers": [{"identifier": "Ground",
        "intGridValues": [{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "wall_low"}]}]},
        "levels": [{"identifier": "a", "pxWid": 48, "pxHei": 48, "layerInstances": [
        {"__type": "IntGrid", "__identifier": "Ground", "__gridSize": 16, "__cWid": 3, "__cHei": 3,
         "intGridCsv": [0, 1, 0, 0, 2, 0, 0, 0, 0]},
        {"__type": "Entities", "__identifier": "Things", "__gridSize": 16, "entityInstances": [
         {"__identifier": "Crate", "px": [16, 32], "__pivot": [0, 0], "width": 16, "height": 16,
          "fieldInstances": [{"__identifier": "Height", "__value": 0.8}]}]}]}]})";
    Imported level("a.ldtk", {{"a.ldtk", project}}, with_rule("layer:Ground;objects:Crate"));
    EXPECT_EQ(level.facts["islands"], 2);
    EXPECT_FALSE(level.can_see({0.5, 0.5, 0}, {2.5, 0.5, 0}));
    EXPECT_TRUE(level.can_see({0.5, 1.5, 0}, {2.5, 1.5, 0}));
    EXPECT_TRUE(level.can_see({0.5, 2.5, 0}, {2.5, 2.5, 0}));
}

} // namespace
} // namespace thorp::testing
