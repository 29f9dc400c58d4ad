// The lengths that the distance table gives, against those of routes on the same ground.
#include "base/random.hpp"
#include "sim/nav/refuge.hpp"
#include "support/packed.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

/// Blocks of houses 40 m apart, and a river from the south with one bridge.
std::string table_town(int blocks, uint64_t seed) {
    Random random(seed, Purpose::layout);
    const double size = 40.0 * blocks;
    std::string walls = box(size / 2 - 3, -1, size / 2 + 3, size / 3) + "," +
                        box(size / 2 - 3, size / 3 + 8, size / 2 + 3, size - 30) + ",";
    for (int row = 0; row < blocks; ++row) {
        for (int column = 0; column < blocks; ++column) {
            const double left = 40 * column + double{random.between(5, 12)};
            const double low = 40 * row + double{random.between(5, 12)};
            const double top = low + double{random.between(8, 24)};
            const double right = left + double{random.between(8, 24)};
            walls += box(left, low, right, top) + ",";
        }
    }
    return level(box(0, 0, size, size), walls);
}

/// The ground of a town alone, with positions as its files give them.
class TabledGround {
public:
    explicit TabledGround(Shared<Town> town)
        : town_(std::move(town)),
          ground_(town_->content, town_->resting, lender_for(*town_, nullptr)) {}
    explicit TabledGround(const std::string& toml) : TabledGround(town_of(toml)) {}

    Ground* operator->() { return &ground_; }

    [[nodiscard]] Position at(double x, double y, uint32_t zone = 0) const {
        return town_->content.level.position_of({zone, checked_point(x, y, 0)});
    }
    [[nodiscard]] float way_m(const Position& from, const Position& to) const {
        return ground_.open_way_m(from.at, ground_.waymark_at(from), to.at, ground_.waymark_at(to));
    }
    void block(const char* key, double left, double low, double right, double high) {
        const Vec2 a = at(left, low).at;
        const Vec2 b = at(right, high).at;
        ground_.handle(Block{key, 0, box_outline(a.x, a.y, b.x, b.y)}, {});
    }

    [[nodiscard]] Vector<Position> spots(double size_m) const {
        Random random(1, Purpose::layout);
        Vector<Position> found;
        while (found.size() < 400) {
            const double y = size_m * double{random.share()};
            const Position spot = at(size_m * double{random.share()}, y);
            if (ground_.mesh().locate(spot, 0)) {
                found.push_back(spot);
            }
        }
        return found;
    }

    /// Of trips between 40 m and `furthest_m` as the crow flies.
    void expect_accuracy(std::span<const Position> spots, float furthest_m, int trips) const {
        Random random(2, Purpose::layout);
        const auto any_spot = [&] { return spots[random.below(count_of(spots))]; };
        double shares = 0;
        int close = 0;
        int strayed = 0;
        for (int trip = 0; trip < trips;) {
            const Position from = any_spot();
            const Position to = any_spot();
            if (const float apart_m = distance(from.at, to.at);
                apart_m < 40 || apart_m > furthest_m) {
                continue;
            }
            const Shared<Path> path = find_route(ground_.terrain(), {from, to}).path;
            const float metres = way_m(from, to);
            ASSERT_EQ(metres >= 0, path != nullptr);
            if (path == nullptr) {
                continue;
            }
            ++trip;
            EXPECT_EQ(metres, way_m(to, from));
            const float share = metres / path->points.back().metres;
            shares += double{share};
            close += std::abs(share - 1) <= 0.15F ? 1 : 0;
            const Box bounds = bounds_of_way(
                from.at, to.at,
                longest_way_m(metres, ground_.open_way_doubt_m(ground_.waymark_at(from),
                                                               ground_.waymark_at(to))));
            strayed +=
                std::ranges::any_of(path->points,
                                    [&](const Waypoint& point) {
                                        return !bounds.overlaps(Box::around(point.position.at, 0));
                                    })
                    ? 1
                    : 0;
        }
        EXPECT_NEAR(shares / trips, 1, 0.03);
        EXPECT_GE(close, trips * 9 / 10);
        EXPECT_LE(strayed, trips / 1000);
    }

private:
    ThreadContext context_{"distances", ContextKind::visiting};
    ThreadContext::Scope scope_{context_};
    Shared<Town> town_;
    Ground ground_;
};

std::vector<float> numbers_of_path(const Path& path) {
    std::vector<float> numbers;
    for (const Waypoint& point : path.points) {
        numbers.insert(numbers.end(), {point.position.at.x, point.position.at.y, point.metres});
    }
    return numbers;
}

TEST(DistanceTable, AgreesWithRoutesBetweenBirkasPlaces) {
    TabledGround ground(birka());
    Vector<Position> places = ground->terrain().fixtures->landmarks;
    std::erase_if(places, [](const Position& place) { return place.zone != 0; });
    ground.expect_accuracy(places, 400, 3000);
}

TEST(DistanceTable, AgreesWithRoutesAcrossARiver) {
    for (const int blocks : {3, 8, 20}) {
        const TabledGround ground(table_town(blocks, 1));
        ground.expect_accuracy(ground.spots(40 * blocks), 400, 1000);
    }
}

TEST(DistanceTable, ServesAZoneOfOneChunkAndOneOfTheGreatestLength) {
    const TabledGround small(level(box(1, 1, 5, 5)));
    EXPECT_NEAR(small.way_m(small.at(2, 2), small.at(2, 4)), 2, 0.1);
    const TabledGround road(level(box(0, 0, 16000, 20)));
    EXPECT_NEAR(road.way_m(road.at(1, 5), road.at(15999, 15)), 15998, 480);
}

TEST(DistanceTable, GivesTheMetresOfTheCheapestWayAndNotTheShortest) {
    TabledGround ground(
        level(box(0, 0, 120, 100)) +
        "[[area]]\nkey = 'mire'\ncost = 9\n[[level.area]]\nkind = 'mire'\noutline = " +
        box(40, 0, 80, 80) + "\n");
    const RouteRequest request{ground.at(10, 10), ground.at(110, 10)};
    const float round_the_mire_m =
        find_route(ground->terrain(), request).path->points.back().metres;
    EXPECT_GT(round_the_mire_m, 190);
    EXPECT_NEAR(ground.way_m(request.from, request.to), round_the_mire_m, 10);
}

TEST(DistanceTable, KnowsNoWayToAnotherIslandOrZoneOrIntoAWallOrAPlot) {
    TabledGround ground(level(box(0, 0, 90, 40), box(60, -1, 70, 41)) +
                        "[[zone]]\nkey = 'hall'\nfloor = [" + box(0, 0, 9, 9) +
                        "]\n[[place_kind]]\nkey = 'home'\ncost = 20\n[[place]]\nkey = 'plot'\nkind "
                        "= 'home'\nat = [19, 15]\nempty = true\nbuilding = " +
                        box(20, 10, 30, 20) + "\n");
    const Position start = ground.at(5, 5);
    EXPECT_GT(ground.way_m(start, ground.at(50, 30)), 0);
    EXPECT_LT(ground.way_m(start, ground.at(80, 5)), 0);
    EXPECT_LT(ground->likely_way_m(start, ground.at(80, 5)), 0);
    EXPECT_LT(ground->likely_way_m(start, ground.at(4, 4, 1)), 0);
    for (const Position& unknown : {ground.at(65, 5), ground.at(25, 15), ground.at(4, 4, 1)}) {
        EXPECT_FALSE(ground->waymark_at(unknown).is_known());
        EXPECT_LT(ground.way_m(start, unknown), 0);
    }
    EXPECT_EQ(ground->open_way(start, ground.at(80, 5))->points.size(), 2U);
}

TEST(DistanceTable, DoubtsOnlyTheWaysThatAnObstacleMayLieOn) {
    TabledGround ground(level(box(0, 0, 400, 400)));
    const auto north_m = [&] { return ground.way_m(ground.at(20, 380), ground.at(90, 380)); };
    const auto south_m = [&] { return ground.way_m(ground.at(20, 20), ground.at(90, 20)); };
    const float open_m = south_m();
    ground.block("cart", 50, 18, 54, 22);
    EXPECT_EQ(south_m(), open_m); // It is too slight to matter.
    ground.block("cart", 50, 14, 54, 26);
    EXPECT_LT(south_m(), 0);
    EXPECT_GT(north_m(), 0);
    ground.block("cart", 50, 374, 54, 386);
    ground->reset_caches();
    EXPECT_EQ(south_m(), open_m);
    EXPECT_LT(north_m(), 0);
    ground->handle(Unblock{"cart"}, {});
    ground->handle(PriceStreets{{0, 1, 2, 3, 26, 27, 28, 29}}, {});
    EXPECT_EQ(south_m(), open_m);
    EXPECT_GT(north_m(), 0);
}

TEST(DistanceTable, SeesWhenAnObstacleHasPartedTwoWaymarks) {
    const Shared<Town> town = town_of(level(box(0, 0, 200, 20)));
    TabledGround ground(town);
    const OpenWays ways(town->resting, *town->zones[0]);
    const Position west = ground.at(5, 5);
    const auto is_parted_from = [&](const Position& other) {
        return ways.are_parted(ground->terrain(), west.at, ways.waymark_at(west), other.at,
                               ways.waymark_at(other));
    };
    EXPECT_FALSE(is_parted_from(ground.at(195, 5)));
    ground.block("wall", 120, -1, 122, 21);
    EXPECT_TRUE(is_parted_from(ground.at(195, 5)));
    EXPECT_FALSE(is_parted_from(ground.at(50, 5)));
}

TEST(DistanceTable, DoubtsAWayPastAShortCutButNotPastADeadEnd) {
    const std::string door =
        "[[zone]]\nkey = 'hall'\nfloor = [" + box(0, 0, 20, 9) +
        "]\n[[link]]\nkey = 'in'\nfrom = [50, 20]\nto = [1, 1]\nto_zone = 'hall'\n";
    const auto way_m_with = [](const std::string& links) {
        const TabledGround ground(level(box(0, 0, 400, 400)) + links);
        EXPECT_GT(ground.way_m(ground.at(20, 380), ground.at(90, 380)), 0);
        return ground.way_m(ground.at(20, 20), ground.at(90, 20));
    };
    EXPECT_GT(way_m_with(door), 0);
    EXPECT_LT(
        way_m_with(door +
                   "[[link]]\nkey = 'out'\nfrom = [300, 20]\nto = [19, 1]\nto_zone = 'hall'\n"),
        0);
    EXPECT_LT(way_m_with("[[link]]\nkey = 'ferry'\nfrom = [50, 20]\nto = [300, 20]\n"), 0);
}

TEST(DistanceTable, PathsAndGuessesDependOnlyOnTheBakedLevel) {
    TabledGround ground(village());
    const auto answers = [&] {
        ground->reset_caches();
        std::vector<float> numbers =
            numbers_of_path(*ground->open_way(ground.at(2, 2), ground.at(58, 27)));
        numbers.push_back(ground->likely_way_m(ground.at(2, 2), ground.at(38, 2, 1)));
        return numbers;
    };
    const std::vector<float> before = answers();
    const Shared<Path> indoors =
        find_route(ground->terrain(), {ground.at(2, 2), ground.at(38, 2, 1)}).path;
    ASSERT_NE(indoors, nullptr);
    EXPECT_NEAR(before.back(), indoors->points.back().cost, 0.15 * indoors->points.back().cost);
    ground.block("cart", 20, -1, 24, 5);
    ground->handle(SetZoneAwake{1, true}, {});
    ground->handle(PriceStreets{{0, 1, 2}}, {});
    const Vector<String> nobody;
    ground->lock_link(0, &nobody);
    EXPECT_EQ(answers(), before);
}

TEST(DistanceTable, IsTheSameWhenAZoneIsBakedAloneAsFromAPack) {
    ThreadContext context("loading", ContextKind::visiting);
    const ThreadContext::Scope scope(context);
    const Shared<Town> town = birka();
    const Shared<Town> packed = MemoryPack(*town).open();
    const ZoneDetail loaded =
        bake_zone(packed->content, packed->resting, 0, town->zones[0]->source);
    EXPECT_FALSE(loaded.distances->excesses.empty());
    EXPECT_TRUE(loaded.distances->excesses == town->zones[0]->distances->excesses);
}

TEST(DistanceTable, GuidesCoarseRoutesInAZoneThatIsTooLargeForAnIndex) {
    TabledGround ground(table_town(20, 2) + "[budget]\nroute_index_mb = 1\n");
    const Terrain& guided = ground->terrain();
    ASSERT_EQ(guided.indexes[0], nullptr);
    Terrain plain = guided;
    plain.guide = nullptr;
    const Vector<Position> spots = ground.spots(800);
    std::array<double, 2> work{};
    std::array<double, 2> cost{};
    for (size_t trip = 0; trip < 60; ++trip) {
        for (const size_t side : {0U, 1U}) {
            const Route route =
                find_route(side == 0 ? guided : plain, {spots[trip], spots[trip + 1]});
            ASSERT_NE(route.path, nullptr);
            work[side] += route.cost.work;
            cost[side] += double{route.path->points.back().cost};
        }
        const RouteRequest exact{spots[trip], spots[trip + 1], true};
        EXPECT_EQ(numbers_of_path(*find_route(guided, exact).path),
                  numbers_of_path(*find_route(plain, exact).path));
    }
    EXPECT_LT(work[0], work[1] / 2);
    EXPECT_LT(cost[0], cost[1] * 1.03);
}

TEST(RouteIndex, AZoneThatLosesItSaysWhatBudgetWouldGiveItBack) {
    const auto town_under = [](uint64_t mb) {
        return town_of(table_town(12, 3) + std::string(concat("[budget]\nroute_index_mb = ", mb)));
    };
    const uint64_t needed_mb = town_under(1)->zones[0]->index_mb_needed;
    ASSERT_GT(needed_mb, 1U);
    EXPECT_NE(town_under(needed_mb)->zones[0]->as_begun.index, nullptr);
    EXPECT_EQ(town_under(needed_mb)->zones[0]->index_mb_needed, 0U);
    EXPECT_EQ(town_under(0)->zones[0]->index_mb_needed, 0U);
}

TEST(Refuge, CountsItsStepsAndStopsAtALimit) {
    TabledGround ground(table_town(20, 4));
    const auto work_to_get = [&](float safe_m) {
        uint32_t work = 0;
        EXPECT_TRUE(find_refuge(ground->terrain(),
                                {ground.at(200, 200), ground.at(201, 200).at, safe_m}, &work));
        return work;
    };
    EXPECT_GT(work_to_get(10), 0U);
    EXPECT_LT(work_to_get(10), 100U);
    EXPECT_GE(work_to_get(5000), most_refuge_work);
    EXPECT_LT(work_to_get(5000), most_refuge_work + 1000);
}

} // namespace
} // namespace thorp::testing
