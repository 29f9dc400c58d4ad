// The lists of places, as places come and go one at a time.
#include "base/random.hpp"
#include "sim/things/places.hpp"
#include "support/scene.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

/// All that the lists say.
std::vector<uint32_t> lists_of(const Places& places, const Rules& rules) {
    std::vector<uint32_t> rows;
    for (uint32_t place = 0; place < places.count(); ++place) {
        EXPECT_EQ(places.position_of(place), places[place].position);
        EXPECT_EQ(places.find(places[place].key), places[place].is_removed ? no_index : place);
        const uint32_t around = places.neighbourhood_of(places[place].position);
        for (uint32_t activity = 0; activity < rules.activities.size(); ++activity) {
            std::ranges::copy(places.nearest_offering(around, activity), std::back_inserter(rows));
        }
        for (uint32_t kind = 0; kind < rules.place_kinds.size(); ++kind) {
            std::ranges::copy(places.nearest_of_kind(around, kind), std::back_inserter(rows));
        }
    }
    places.for_buildings_near({}, 500, [&](uint32_t place) { rows.push_back(place); });
    return rows;
}

TEST(Places, ListsThatFollowEachChangeEqualThoseMadeAfresh) {
    const Shared<Town> town = town_of(
        level(box(0, 0, 300, 300)) + "[[zone]]\nkey = 'hall'\nfloor = [" + box(0, 0, 20, 8) +
        "]\n[[link]]\nkey = 'door'\nfrom = [90, 90]\nto = [1, 1]\nto_zone = 'hall'\n");
    ThreadContext context("places", ContextKind::visiting);
    const ThreadContext::Scope scope(context);
    const Rules& rules = town->content.rules;
    const Ground ground(town->content, town->resting, lender_for(*town, nullptr));
    Places places(town->content, ground.baked());
    places.lay_out(200, 1);
    Random random(1, Purpose::layout);
    for (int change = 1; change <= 300; ++change) {
        const uint32_t row = random.below(places.count());
        if (change % 3 == 0) {
            PlaceSource source = place_of_kind(rules, random.below(count_of(rules.place_kinds)));
            source.key = change % 2 == 0 ? places[row].key : concat("new-", change);
            const Position outdoors{{random.between(-140, 140), random.between(-140, 140)}};
            const uint32_t put =
                places.put(source, change % 5 == 0 ? Position{{}, 0, 1} : outdoors);
            EXPECT_EQ(put, change % 2 == 0 ? row : places.count() - 1);
        } else if (change % 3 == 1) {
            places.remove(row);
        } else {
            places.set_standing(row, change % 2 == 0);
        }
        if (change % 20 == 0) {
            const std::vector<uint32_t> followed = lists_of(places, rules);
            places.reset_caches();
            ASSERT_TRUE(followed == lists_of(places, rules)) << change;
        }
    }
    EXPECT_EQ(places.find("nowhere"), no_index);
}

} // namespace
} // namespace thorp::testing
