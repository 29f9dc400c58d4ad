// Routes that are read from the index, against those that plain A* finds on the same ground.
#include "base/random.hpp"
#include "sim/nav/gate_index.hpp"
#include "sim/nav/gate_lookup.hpp"
#include "support/scene.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

constexpr float index_town_m = 150;
constexpr int index_town_links = 6;

std::string spot_text(Vec2 spot, int z = 0) {
    return std::string(concat("[", spot.x, ",", spot.y, ",", z, "]"));
}

/// On a lane, which no house reaches. The lanes are 15 m apart.
Vec2 spot_on_a_lane(Random& random) {
    return {15 * std::floor(random.between(1, 10)), random.between(1, index_town_m - 1)};
}

/// Houses, dear and cheap ground, links of which some lead one way, and a hall with two doors.
std::string index_town(uint64_t seed) {
    Random random(seed, Purpose::layout);
    std::string walls;
    for (int plot = 0; plot < 100; ++plot) {
        const int row = plot / 10;
        const Vec2 low{15 * static_cast<float>(plot % 10) + random.between(1, 4),
                       15 * static_cast<float>(row) + random.between(-3, 3)};
        walls +=
            box(low.x, low.y, low.x + random.between(3, 10), low.y + random.between(6, 16)) + ",";
    }
    std::string toml = level(box(0, 0, index_town_m, index_town_m), walls) +
                       "[[area]]\nkey = 'mire'\ncost = 3\n[[zone]]\nkey = 'hall'\nfloor = [" +
                       box(0, 0, 20, 8) + "]\n";
    for (int mire = 0; mire < 4; ++mire) {
        const Vec2 low = spot_on_a_lane(random);
        toml += "[[level.area]]\nkind = 'mire'\noutline = " +
                box(low.x - 9, low.y - 7, low.x + 9, low.y + 7) + "\n";
    }
    for (int link = 0; link < index_town_links; ++link) {
        const Vec2 from = spot_on_a_lane(random);
        const Vec2 to = spot_on_a_lane(random);
        toml += concat("[[link]]\nkey = 'tunnel", link, "'\nfrom = ", spot_text(from),
                       "\nto = ", spot_text(to),
                       "\nseconds = 1\none_way = ", link % 3 == 0 ? "true\n" : "false\n");
    }
    for (const int door : {2, 18}) {
        toml +=
            concat("[[link]]\nkey = 'door", door, "'\nfrom = ", spot_text(spot_on_a_lane(random)),
                   "\nto = [", door, ", 4]\nto_zone = 'hall'\nseconds = 15\n");
    }
    return toml;
}

/// A plot that the town may build on and clear.
std::string index_plot(const char* door, const std::string& outline, const char* begins_empty) {
    return std::string(
        concat("[[place_kind]]\nkey = 'home'\ncost = 20\n[[place]]\nkey = 'plot'\nkind = 'home'\n"
               "systems = { building = true }\nat = ",
               door, "\nbuilding = ", outline, "\nempty = ", begins_empty));
}

/// Admits those with even numbers.
class EvenKeeper final : public Doorkeeper {
public:
    [[nodiscard]] bool admits(uint32_t person,
                              std::span<const String> /*locked_to*/) const override {
        return person % 2 == 0;
    }
};

/// The ground of a town alone, to be changed directly.
class IndexedGround {
public:
    explicit IndexedGround(const std::string& toml)
        : town_(town_of(toml)),
          ground_(town_->content, town_->resting, lender_for(*town_, nullptr)) {}

    Ground* operator->() { return &ground_; }

    /// Expects that routes cost within `share` of what A* finds. Gives how many of 100 the index
    /// knew.
    int compare(Random& random, float share) {
        const EvenKeeper keeper;
        const Terrain& terrain = ground_.terrain();
        Terrain plain = terrain;
        plain.indexes.assign(plain.indexes.size(), nullptr);
        int known = 0;
        for (uint32_t person = 0; person < 100; ++person) {
            const Anchor from = random_anchor(random);
            const Anchor to = random_anchor(random);
            const Traveller traveller{&keeper, person};
            SearchCost cost;
            const std::span<const Hop> read = look_up_gates(terrain, from, to, traveller, cost);
            if (!read.empty()) {
                ++known;
                const float searched = cost_of(
                    search_gates(plain, from, to, traveller, terrain.fixtures->least_cost, cost),
                    traveller);
                // Each gate on the way may be rounded by some millimetres.
                EXPECT_NEAR(cost_of(read, traveller), searched, 0.05F + share * searched) << person;
            }
            const float cheapest = cost_of(
                search_gates(plain, from, to, traveller, terrain.fixtures->least_cost, unsteered_),
                traveller);
            EXPECT_LE(cost_of(search_gates(terrain, from, to, traveller,
                                           terrain.fixtures->least_cost, steered_),
                              traveller),
                      0.05F + (1.2F + share) * cheapest)
                << person;
            const RouteRequest request{from.footing.position, to.footing.position, true, traveller};
            const Shared<Path> path = find_route(terrain, request).path;
            EXPECT_EQ(path != nullptr, find_route(plain, request).path != nullptr) << person;
            if (path != nullptr) {
                expect_on_the_floor(*path);
            }
        }
        return known;
    }

    /// Of the searches that `compare` has made: the work with the index over that without.
    [[nodiscard]] double share_of_work() const {
        return static_cast<double>(steered_.work) / unsteered_.work;
    }

    [[nodiscard]] Route route(Position from, Position to) const {
        return find_route(ground_.terrain(), {from, to, true});
    }

    /// What life would be told of some journeys: the work, and each waypoint with its cost.
    std::vector<float> answers(uint64_t seed) {
        Random random(seed, Purpose::layout);
        Vector<RouteRequest> requests;
        for (int journey = 0; journey < 40; ++journey) {
            requests.push_back(
                {{spot_on_a_lane(random)}, {spot_on_a_lane(random)}, journey % 4 == 0});
        }
        Vector<Route> routes(requests.size());
        SerialJobs jobs;
        ground_.find_routes(requests, routes, jobs);
        std::vector<float> told;
        for (const Route& route : routes) {
            told.push_back(static_cast<float>(route.cost.work));
            for (size_t next = 0; route.path != nullptr && next < route.path->points.size();
                 ++next) {
                const Waypoint& point = route.path->points[next];
                told.insert(told.end(), {point.position.at.x, point.position.at.y, point.cost});
            }
        }
        return told;
    }

    /// One of the things that can befall the ground, chosen by the seed.
    void change(uint64_t seed) {
        const Vector<String> keyholders{"even"};
        Random random(seed, Purpose::layout);
        const Vec2 spot = spot_on_a_lane(random);
        const auto number = static_cast<uint32_t>(random.between(0, 90));
        const bool is_on = random.between(0, 1) < 0.6F;
        if (seed % 5 == 0) {
            ground_.handle(Block{concat(number % 2), 0,
                                 box_outline(spot.x - 6, spot.y - 1, spot.x + 6, spot.y + 1)},
                           {});
        } else if (seed % 5 == 1) {
            ground_.lock_link(number % index_town_links, is_on ? &keyholders : nullptr);
        } else if (seed % 5 == 2) {
            ground_.handle(SetZoneAwake{1, is_on}, {});
        } else if (seed % 5 == 3) {
            ground_.set_building(0, is_on);
        } else {
            ground_.handle(PriceStreets{{number, number + 1, number + 9}}, {});
        }
    }

private:
    Anchor random_anchor(Random& random) const {
        while (true) {
            const Position position{
                {random.between(0, index_town_m), random.between(0, index_town_m)}};
            if (const std::optional<Anchor> anchor = ground_.terrain().anchor(position, 0.001F)) {
                return *anchor;
            }
        }
    }

    /// With the tolls and the links, each of which must be open.
    [[nodiscard]] float cost_of(std::span<const Hop> hops, Traveller traveller) const {
        const Terrain& terrain = ground_.terrain();
        float total = 0;
        for (const Hop& hop : hops) {
            const bool is_last = hop.exit == nullptr;
            total += hop.stride.cost * (is_last ? 1 : terrain.dearness_of(hop.to.polygon.chunk()));
            if (!is_last && hop.exit->is_link()) {
                const Link& link = terrain.fixtures->links[hop.exit->link.link()];
                EXPECT_FALSE(link.one_way && hop.exit->link.end() == 1);
                EXPECT_TRUE(link.locked_to == nullptr || traveller.person % 2 == 0);
                total += link.cost;
            }
        }
        return total;
    }

    void expect_on_the_floor(const Path& path) const {
        for (uint32_t next = 1; next < path.points.size(); ++next) {
            for (int step = 0; path.points[next].leg == Leg::straight && step < 10; ++step) {
                const Position position = path.position_at({next, static_cast<float>(step) / 10});
                EXPECT_TRUE(ground_.mesh().locate(position, weld_m).has_value());
            }
        }
    }

    ThreadContext context_{"routes", ContextKind::visiting};
    ThreadContext::Scope scope_{context_};
    Shared<Town> town_;
    Ground ground_;
    SearchCost steered_;
    SearchCost unsteered_;
};

TEST(RouteIndex, GivesWhatASearchWouldWhateverIsLockedCrowdedOrInTheWay) {
    // An obstacle moves the gates beside it, which may happen to suit a way slightly better.
    constexpr float share_for_moved_gates = 0.02F;
    const Vector<String> keyholders{"even"};
    for (uint64_t seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(seed);
        IndexedGround ground(index_town(seed));
        Random random(seed + 100, Purpose::layout);
        EXPECT_GT(ground.compare(random, 0), 50);

        for (const uint32_t link : {1U, 2U, 3U, 6U}) {
            ground->lock_link(link, &keyholders);
        }
        EXPECT_GT(ground.compare(random, 0), 40);

        ground->handle(PriceStreets{{23, 45, 46, 71}}, {});
        EXPECT_GT(ground.compare(random, 0), 20);

        for (uint32_t cart = 0; cart < 3; ++cart) {
            const Vec2 middle = spot_on_a_lane(random);
            ground->handle(
                Block{concat(cart), 0,
                      box_outline(middle.x - 6, middle.y - 1, middle.x + 6, middle.y + 1)},
                {});
            ground->lock_door({cart, {spot_on_a_lane(random)}, {2, 0}}, &keyholders);
        }
        EXPECT_GT(ground.compare(random, share_for_moved_gates), 5);
        EXPECT_LT(ground.share_of_work(), 0.6);
    }
}

TEST(RouteIndex, RoutesAndTheirWorkAreTheSameWithCachesAndWithout) {
    for (const char* begins_empty : {"true", "false"}) {
        const std::string toml =
            index_town(2) + index_plot("[75, 60]", box(70, 70, 80, 78), begins_empty);
        IndexedGround keeping(toml);
        IndexedGround forgetting(toml);
        for (uint64_t step = 0; step < 30; ++step) {
            keeping.change(step);
            forgetting.change(step);
            forgetting->reset_caches();
            ASSERT_EQ(keeping.answers(7), forgetting.answers(7)) << begins_empty << " " << step;
        }
    }
}

TEST(RouteIndex, AnObstacleThatHasGoneLeavesNoMarkOnRoutesOrTheirWork) {
    IndexedGround ground(index_town(1));
    const Route before = ground.route(at(15, 5), at(15, 140));
    const Position middle = before.path->position_at(before.path->progress_after(20, 1));
    ground->handle(
        Block{"cart", 0,
              box_outline(middle.at.x - 1, middle.at.y - 1, middle.at.x + 1, middle.at.y + 1)},
        {});
    EXPECT_GT(ground.route(at(15, 5), at(15, 140)).path->points.back().cost,
              before.path->points.back().cost);
    ground->handle(Unblock{"cart"}, {});
    const Route after = ground.route(at(15, 5), at(15, 140));
    EXPECT_EQ(after.cost.work, before.cost.work);
    EXPECT_EQ(after.path->points.back().cost, before.path->points.back().cost);
}

TEST(RouteIndex, ABuildingThatIsRazedOpensAWay) {
    IndexedGround ground(
        level(box(0, 0, 150, 150), box(0, 70, 20, 74) + "," + box(26, 70, 140, 74)) +
        index_plot("[23, 66]", box(19, 68, 27, 76), "false"));
    const auto metres = [&] {
        return ground.route(at(5, 5), at(5, 140)).path->points.back().metres;
    };
    const float round_about = metres();
    EXPECT_GT(round_about, 300);
    ground->set_building(0, false);
    EXPECT_LT(metres(), 145);
    ground->reset_caches();
    EXPECT_LT(metres(), 145);
    ground->set_building(0, true);
    EXPECT_NE(ground->terrain().indexes[0], nullptr);
    EXPECT_EQ(metres(), round_about);
}

TEST(RouteIndex, KeepsWithinItsBudgetOrIsNotMade) {
    const auto index_under = [](double mb) {
        return town_of(index_town(0) + std::string(concat("[budget]\nroute_index_mb = ", mb)))
            ->zones[0]
            ->as_begun.index;
    };
    const Shared<GateIndex> index = index_under(48);
    ASSERT_NE(index, nullptr);
    const double mb = static_cast<double>(index->bytes()) / 1e6;
    EXPECT_NE(index_under(mb * 1.05), nullptr);
    EXPECT_EQ(index_under(mb * 0.95), nullptr);
}

} // namespace
} // namespace thorp::testing
