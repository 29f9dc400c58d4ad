#include "support/scene.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

/// Such a ray leaves each polygon round a corner by the side that leads to the next.
TEST(Trace, FromCornerToCornerNeverGoesRoundInARing) {
    Scene scene(birka());
    const Mesh& mesh = scene.world().ground().mesh();
    uint32_t most_steps = 0;
    mesh.for_polygons([&](PolygonRef start) {
        for (const Side& from : mesh.sides(start)) {
            for (const Vec2 offset : {Vec2{8, 0}, {0, 8}, {-8, 0}, {0, -8}, {8, 8}, {-8, 8}}) {
                most_steps =
                    std::max(most_steps, mesh.trace(start, from.start, from.start + offset).steps);
            }
        }
    });
    EXPECT_GT(most_steps, 2U);
    EXPECT_LT(most_steps, 200U);
}

} // namespace
} // namespace thorp::testing
