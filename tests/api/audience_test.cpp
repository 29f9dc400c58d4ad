#include "thorp/thorp.hpp"

#include <gtest/gtest.h>

#include <array>

namespace thorp {
namespace {

TEST(Audience, HasTheBodiesNearItAndHearsOnlyOfThem) {
    std::array<thorp_body, 3> bodies{};
    for (uint32_t index = 0; index < bodies.size(); ++index) {
        bodies[index].person.bits = 9 - index;
        bodies[index].at.x = 9;
    }
    bodies[1].zone = 1;
    Audience audience;
    ASSERT_EQ(audience.create(), THORP_OK);
    const auto counts_with = [&](double x) {
        bodies[0].at.x = x;
        thorp_interest interest{};
        EXPECT_EQ(audience.update({}, 10, bodies.data(), bodies.size(), interest), THORP_OK);
        EXPECT_EQ(interest.bodies[0], 2U);
        return std::array{interest.body_count, interest.entered_count, interest.left_count};
    };
    EXPECT_EQ(counts_with(10.5), (std::array{1U, 1U, 0U}));
    EXPECT_EQ(counts_with(9.5), (std::array{2U, 1U, 0U}));
    EXPECT_EQ(counts_with(10.5), (std::array{2U, 0U, 0U}));
    EXPECT_EQ(counts_with(11.5), (std::array{1U, 0U, 1U}));

    const auto hears = [&](int32_t kind, uint64_t person, double x = 0) {
        thorp_event event{};
        event.kind = kind;
        event.person.bits = person;
        event.position.at.x = x;
        return audience.hears(event);
    };
    EXPECT_TRUE(hears(THORP_EVENT_REMARK, 7) && hears(THORP_EVENT_DIED, 9) &&
                hears(THORP_EVENT_SHIP, 0) && hears(THORP_EVENT_THING_CHANGED, 0, 5));
    EXPECT_FALSE(hears(THORP_EVENT_REMARK, 8) || hears(THORP_EVENT_SHOWN, 7) ||
                 hears(THORP_EVENT_LOG, 0) || hears(THORP_EVENT_THING_CHANGED, 0, 50));
}

} // namespace
} // namespace thorp
