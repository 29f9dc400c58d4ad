// Ordinary ways to write a time of day, or a polygon.
#include "support/play.hpp"

#include <numbers>

namespace thorp::testing {
namespace {

double hour_of(const std::string& time, const std::string& calendar = "") {
    Play play("start = " + time + "\n" + field(9, 9) + calendar);
    View view;
    check(play.world().copy_view(view));
    return view.hour;
}

std::string objection_to_time(const std::string& time, const std::string& calendar = "") {
    try {
        return std::to_string(hour_of(time, calendar));
    } catch (const std::exception& error) {
        return error.what();
    }
}

TEST(Spellings, EveryPlainTimeOfDayIsRead) {
    for (const auto& [time, hour] :
         std::vector<std::pair<std::string, double>>{{"'07:00:00'", 7},
                                                     {"07:00:00", 7},
                                                     {"07:30:36.5", 7.51},
                                                     {"'7:30:36'", 7.51},
                                                     {"'7am'", 7},
                                                     {"' 7 PM '", 19},
                                                     {"'7:30 p.m.'", 19.5},
                                                     {"'7.30am'", 7.5},
                                                     {R"("7:30\u202FAM")", 7.5},
                                                     {"'12am'", 0},
                                                     {"'12:30pm'", 12.5},
                                                     {"'Noon'", 12},
                                                     {"'midnight'", 0},
                                                     {"'19h30'", 19.5},
                                                     {"'7h'", 7},
                                                     {"'0730'", 7.5},
                                                     {"'24:00:00'", 0}}) {
        EXPECT_NEAR(hour_of(time), hour, 0.001) << time;
    }
}

TEST(Spellings, ATimeThatCouldMeanTwoThingsOrNoneIsRefused) {
    for (const char* time : {"'7'", "'7.30'", "'730'"}) {
        EXPECT_NE(objection_to_time(time).find("more than one way"), std::string::npos) << time;
    }
    for (const char* time : {"'13pm'", "'0am'", "'7:5'", "'7:'", "'7:00:60'", "'24:00:01'",
                             "'07:00Z'", "'am'", "''"}) {
        EXPECT_NE(objection_to_time(time).find("is not a time of day"), std::string::npos) << time;
    }
    EXPECT_NE(objection_to_time("'7pm'", "[calendar]\nhours = 20").find("ambiguous in a day of 20"),
              std::string::npos);
}

/// A round plaza of 20 m radius, and a quay to the west of it beyond a gap.
std::string plaza_of(int corners, const std::string& open_edges) {
    std::string text = "[level]\npolygon = [{ corners = [[-30, -5], [-22, -5], [-22, 5], [-30, "
                       "5]], open_edges = [1] }, { corners = [";
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / corners;
        text += fmt::format("[{:.4f}, {:.4f}], ", 20 * std::cos(angle), 20 * std::sin(angle));
    }
    return text + "], open_edges = [" + open_edges + "] }]\n";
}

TEST(Spellings, APolygonOfManyCornersIsOneFloor) {
    for (const int corners : {33, 62, 63, 1000}) {
        Play play(plaza_of(corners, ""));
        play.save_and_load();
        thorp_route route{};
        check(play.read().find_route({{1, -19, 0}, 0, 0}, {{1, 19, 0}, 0, 0}, route));
        EXPECT_NEAR(route.length, 38, 0.1) << corners;
    }
}

TEST(Spellings, InTheApiTheLastBitOpensEveryLaterEdge) {
    constexpr int count = 80;
    for (const uint32_t bit : {30U, 31U}) {
        Level level;
        check(level.create(LevelDef()));
        uint32_t zone = 0;
        check(thorp_level_add_zone(level.get(), text("quay"), 0, &zone));
        for (const double middle : {0.0, 45.0}) {
            std::vector<thorp_vec3> corners;
            for (int corner = 0; corner < count; ++corner) {
                // The two face each other with their sixtieth edges.
                const double angle = 2 * std::numbers::pi * ((corner - 59.5) / count + middle / 90);
                corners.push_back({middle + 20 * std::cos(angle), 20 * std::sin(angle), 0});
            }
            PolygonDef polygon;
            polygon.corners = corners.data();
            polygon.corner_count = count;
            polygon.open_edges = 1U << bit;
            check(level.add_polygon(polygon));
        }
        TownDef town_def;
        town_def.level = level.get();
        Town town;
        check(town.create(town_def));
        WorldDef world_def;
        world_def.town = town.get();
        world_def.people = 0;
        World world;
        check(world.create(world_def));
        Reader reader;
        check(world.begin_read(0, reader));
        uint32_t visible = 0;
        check(reader.can_see({{17, 0, 0}, 0, 0}, {{28, 0, 0}, 0, 0}, visible));
        EXPECT_EQ(visible != 0, bit == 31);
    }
}

TEST(Spellings, EachEdgeOfSuchAPolygonCanBeOpenedAlone) {
    for (const int edge : {49, 50, 51}) {
        Play play(plaza_of(101, std::to_string(edge)));
        uint32_t visible = 0;
        check(play.read().can_see({{-15, 0, 0}, 0, 0}, {{-25, 0, 0}, 0, 0}, visible));
        EXPECT_EQ(visible != 0, edge == 50) << edge;
    }
}

} // namespace
} // namespace thorp::testing
