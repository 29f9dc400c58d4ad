#include "base/random.hpp"
#include "support/scene.hpp"

#include <gtest/gtest.h>

#include <map>

namespace thorp::testing {
namespace {

Shared<Path> route_in(Scene& scene, Position from, Position to, bool exact = true) {
    const ThreadContext::Scope scope(scene.driver().reading_context());
    return find_route(scene.world().ground().terrain(), {from, to, exact}).path;
}

/// -1 if there is no way.
float metres_between(Scene& scene, Position from, Position to, bool exact = true) {
    const Shared<Path> path = route_in(scene, from, to, exact);
    return path != nullptr ? path->points.back().metres : -1;
}

Outline random_triangle(Random& random, float side_m) {
    const Vec2 middle{random.between(0, side_m), random.between(0, side_m)};
    Outline corners;
    for (const float angle : {0.0F, 2.1F, 4.2F}) {
        const Vec2 way = direction_at(angle + random.between(0, 1));
        corners.push_back(to_point(middle + way * random.between(1, 6)));
    }
    return corners;
}

float distance_from(const Outline& outline, Vec2 point) {
    float least = encloses(outline, to_point(point)) ? 0 : far_away;
    for (size_t index = 0; index < outline.size(); ++index) {
        const Vec2 end = to_metres(outline[(index + 1) % outline.size()]);
        least = std::min(
            least, distance(nearest_on_segment(to_metres(outline[index]), end, point), point));
    }
    return least;
}

double walkable_area_m2(const Mesh& mesh) {
    double total = 0;
    mesh.for_polygons([&](PolygonRef ref) {
        total += signed_area_m2(mesh.chunks[ref.chunk()]->corners_of(mesh.polygon(ref)));
    });
    return total;
}

TEST(Ground, KeepsABodysRadiusFromWalls) {
    EXPECT_NEAR(town_of(level(box(0, 0, 40, 20), box(10, 5, 20, 10)))->survey.walkable_m2,
                39.6 * 19.6 - 10.4 * 5.4, 0.1);
}

TEST(Ground, FloorsThatTouchOrOverlapAreOne) {
    for (const std::string& second :
         {box(10, 2, 20, 4), box(7, 2, 20, 4), std::string("[[5, 5], [20, 0], [20, 6]]")}) {
        Scene scene(level(box(0, 0, 10, 10) + "," + second));
        EXPECT_EQ(scene.world().ground().terrain().island_count(), 1U) << second;
        EXPECT_GT(metres_between(scene, at(1, 1), at(19, 3)), 18) << second;
    }
}

TEST(Ground, AStepThatScrapesAWallGoesNoFurtherThanItsLength) {
    Scene scene(level("[[0, 0], [30, 0], [30, 30], [26, 30], [26, 4], [0, 4]]"));
    const Mesh& mesh = scene.world().ground().mesh();
    Random random(1, Purpose::gait);
    mesh.for_polygons([&](PolygonRef polygon) {
        for (const Side& side : mesh.sides(polygon)) {
            for (int attempt = 0; attempt < 200; ++attempt) {
                const Vec2 from = mix(side.start, side.end, random.share());
                const Vec2 step = left_of(side.outwards) * random.between(-0.1F, 0.1F) +
                                  side.outwards * random.between(0, 0.0002F);
                ASSERT_LE(distance(mesh.slide(polygon, from, from + step).reached, from),
                          length(step) + weld_m);
            }
        }
    });
}

TEST(Ground, RoutesAreTaut) {
    Scene scene(level(box(0, 0, 100, 60), box(40, 0, 44, 50)));
    const float taut = distance({5, 5}, {39.8F, 50.2F}) + 4.4F + distance({44.2F, 50.2F}, {95, 5});
    EXPECT_NEAR(metres_between(scene, at(5, 5), at(95, 5)), taut, 0.05);
    EXPECT_NEAR(metres_between(scene, at(5, 5), at(95, 5), false), taut, 0.08 * taut);
}

TEST(Ground, AFieldThatCostsAHundredTimesTheRoadIsAvoidedNearAndFar) {
    Scene scene(level(box(0, 0, 100, 50)) +
                "[[area]]\nkey = 'field'\ncost = 100\n[[level.area]]\nkind = 'field'\noutline = " +
                box(10, 0, 90, 45));
    for (const bool exact : {true, false}) {
        const Waypoint end = route_in(scene, at(5, 5), at(95, 5), exact)->points.back();
        EXPECT_NEAR(end.metres, 161, 10);
        EXPECT_NEAR(end.cost, end.metres, 1);
    }
}

TEST(Ground, AWallBlocksSightAndARiverDoesNot) {
    Scene scene(level(box(0, 0, 60, 20), box(40, 0, 41, 20)) + "water = [" + box(14, 0, 18, 20) +
                "]");
    const Mesh& mesh = scene.world().ground().mesh();
    EXPECT_EQ(metres_between(scene, at(5, 5), at(25, 5)), -1);
    EXPECT_TRUE(mesh.can_see(at(5, 5), at(25, 8)));
    EXPECT_FALSE(mesh.can_see(at(25, 5), at(50, 8)));
    scene.block("cart", box_outline(28, 0, 29, 20));
    scene.send(Block{"screen", 0, box_outline(34, 0, 35, 20), 0, 2, true});
    scene.run(0);
    EXPECT_TRUE(mesh.can_see(at(25, 5), at(32, 5)));
    EXPECT_FALSE(mesh.can_see(at(25, 5), at(37, 5)));
}

TEST(Ground, ABridgeIsReachedByItsRampAndNotFromBelow) {
    Scene scene(R"([level]
        polygon = [{ corners = [[0, 0, 0], [40, 0, 0], [40, 10, 0], [0, 10, 0]] },
                   { corners = [[2, 10, 0], [6, 10, 0], [6, 20, 4], [2, 20, 4]] },
                   { corners = [[2, 20, 4], [30, 20, 4], [30, 24, 4], [2, 24, 4]] },
                   { corners = [[26, 0, 4], [26, 20.005, 4], [30, 20.005, 4], [30, 0, 4]] }])");
    EXPECT_NEAR(metres_between(scene, at(28, 5), at(28, 5, 0, 4)), 22.56 + 10 + 20 + 15.13, 0.2);
    EXPECT_FALSE(scene.world().ground().mesh().can_see(at(28, 4), at(28, 6, 0, 4)));
    scene.block("cart", box_outline(27, 4, 29, 6));
    scene.watch();
    scene.walker("a", at(20, 5), at(28, 5, 0, 4));
    scene.run(60);
    EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 1U);
    EXPECT_NEAR(scene.where("a").z, 4, 0.01);
}

TEST(Ground, ALadderTakesItsTimeAndMayLeadOneWay) {
    const std::string toml =
        level(box(0, 0, 20, 10)) + "[[level.storey]]\nz = 3\nfloor = [" + box(0, 0, 20, 10) +
        "]\n[[link]]\nkey = 'ladder'\nfrom = [10, 5]\nto = [11, 5, 3]\nseconds = 6\none_way = true";
    for (const float radius : {0.0F, 100.0F}) {
        Scene scene(toml);
        EXPECT_EQ(metres_between(scene, at(2, 5, 0, 3), at(2, 5)), -1);
        scene.watch({}, radius);
        scene.walker("a", at(2, 5), at(15, 5, 0, 3));
        scene.run(8);
        scene.go("a", at(19, 5, 0, 3)); // Half way up.
        scene.run(20);
        ASSERT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 1U);
        EXPECT_NEAR(scene.events(THORP_EVENT_ORDER_DONE)[0].seconds, 16 / 1.33 + 6, 1);
    }
}

TEST(Ground, ALevelFarFromZeroLosesNoPrecision) {
    const Shared<Town> town = town_of(level(box(200000, -150000, 200020, -149990)));
    EXPECT_NEAR(town->survey.walkable_m2, 19.6 * 9.6, 0.05);
    const ZoneSpace space(Space({1, THORP_AXES_Z_UP, 0}), town->content.level);
    EXPECT_NEAR(space.to_global(space.to_local({{200001.234, -149995, 0}, 0, 0})).at.x, 200001.234,
                1e-4);
}

TEST(Obstacles, TheCutDependsOnTheSetAndNotOnTheOrder) {
    const std::string toml = level(box(0, 0, 50, 50), "[[20, 20], [31, 23], [24, 33]]");
    Scene forwards(toml);
    Scene backwards(toml);
    for (uint32_t index = 0; index < 25; ++index) {
        Random first(index, Purpose::layout);
        Random last(24 - index, Purpose::layout);
        forwards.block(concat(index), random_triangle(first, 50));
        backwards.block("passing", random_triangle(first, 50));
        backwards.block(concat(24 - index), random_triangle(last, 50));
    }
    backwards.send(Unblock{"passing"});
    forwards.run(0);
    backwards.run(0);
    Scene loaded = forwards.reloaded();
    for (Scene* other : {&backwards, &loaded}) {
        EXPECT_EQ(walkable_area_m2(forwards.world().ground().mesh()),
                  walkable_area_m2(other->world().ground().mesh()));
        for (int y = 1; y < 50; y += 4) {
            const Position goal = at(49, static_cast<float>(y));
            EXPECT_EQ(metres_between(forwards, at(1, 1), goal, false),
                      metres_between(*other, at(1, 1), goal, false));
        }
    }
}

/// Whether two numberings of the same regions part them into the same islands.
bool have_same_islands(const Terrain& first, const Terrain& second) {
    std::map<uint32_t, uint32_t> forwards;
    std::map<uint32_t, uint32_t> backwards;
    for (uint32_t chunk = 0; chunk < first.summaries.size(); ++chunk) {
        for (uint32_t region = 0;
             first.summaries[chunk] != nullptr && region < first.summaries[chunk]->region_count;
             ++region) {
            const uint32_t one = first.island_of(chunk, region);
            const uint32_t other = second.island_of(chunk, region);
            if (forwards.try_emplace(one, other).first->second != other ||
                backwards.try_emplace(other, one).first->second != one) {
                return false;
            }
        }
    }
    return true;
}

TEST(Obstacles, IslandsThatAreKeptUpAreThoseThatWouldBeFoundAfresh) {
    std::string houses;
    for (int house = 0; house < 36; ++house) {
        const int row = house / 6;
        const Vec2 low{2 + 15 * static_cast<float>(house % 6), 2 + 15 * static_cast<float>(row)};
        houses += box(low.x, low.y, low.x + 13, low.y + 13) + ",";
    }
    Scene scene(level(box(0, 0, 92, 92), houses));
    Random random(1, Purpose::layout);
    uint32_t most_islands = 0;
    for (int change = 0; change < 300; ++change) {
        const Vec2 crossing{1 + 15 * static_cast<float>(random.below(7)),
                            1 + 15 * static_cast<float>(random.below(7))};
        const float half_m = random.between(0.3F, 2.5F);
        const String key = concat(random.below(30));
        scene.block(key, box_outline(crossing.x - half_m, crossing.y - half_m, crossing.x + half_m,
                                     crossing.y + half_m));
        if (random.below(5) == 0) {
            scene.send(Unblock{key});
        }
        scene.run(0);
        const ThreadContext::Scope scope(scene.driver().reading_context());
        const Terrain& kept = scene.world().ground().terrain();
        Terrain afresh = kept;
        afresh.update_summaries({});
        ASSERT_TRUE(have_same_islands(kept, afresh)) << change;
        most_islands = std::max(most_islands, kept.island_count());
    }
    EXPECT_GT(most_islands, 3U);
}

TEST(Obstacles, RandomOnesLeaveTheRightFloorAndRoutesClearOfThem) {
    for (uint64_t seed = 0; seed < 12; ++seed) {
        Random random(seed, Purpose::layout);
        Scene scene(level(box(-9, -9, 59, 59)));
        std::vector<Outline> obstacles;
        for (int index = 0; index < 40; ++index) {
            scene.block(concat(index), obstacles.emplace_back(random_triangle(random, 50)));
        }
        scene.run(0);
        const auto clearance = [&](Vec2 point) {
            float least = far_away;
            for (const Outline& obstacle : obstacles) {
                least = std::min(least, distance_from(obstacle, point));
            }
            return least;
        };
        for (int probe = 0; probe < 100; ++probe) {
            const Position position{{random.between(0, 50), random.between(0, 50)}};
            const bool on_floor =
                scene.world().ground().mesh().locate(position, 0.002F).has_value();
            ASSERT_TRUE(on_floor ? clearance(position.at) > 0.19F : clearance(position.at) < 0.35F)
                << seed;
            const Shared<Path> path = on_floor ? route_in(scene, position, at(-8, -8)) : nullptr;
            for (int step = 0; path != nullptr && step < 100; ++step) {
                const Progress progress =
                    path->progress_after(path->seconds_at(1) * static_cast<float>(step) / 100, 1);
                ASSERT_EQ(path->points[progress.next].leg, Leg::straight) << seed;
                ASSERT_GT(clearance(path->position_at(progress).at), 0.18F) << seed;
            }
        }
    }
}

} // namespace
} // namespace thorp::testing
