// The conversations, parties and queues that people form by themselves.
#include "support/scene.hpp"

#include <gtest/gtest.h>

#include <map>

namespace thorp::testing {
namespace {

template <class Visit> void for_groups(const Scene& scene, RoleKind kind, const Visit& visit) {
    const Groups& groups = scene.world().life().groups();
    for (uint32_t row = 0; row < groups.row_count(); ++row) {
        if (groups[row].kind == kind && groups[row].size() > 1) {
            visit(groups[row]);
        }
    }
}

TEST(Company, AsManyTalkWalkAndQueueTogetherWatchedAsUnwatched) {
    const Shared<Town> town = town_of(
        "start = '16:00'\nactivity = [{ key = 'shop', appeal = 1 }]\n" + level(box(0, 0, 90, 90)));
    std::array<std::map<RoleKind, double>, 2> together;
    for (const size_t watched : {0U, 1U}) {
        Scene scene(town, Scene::with_people(200));
        scene.send(SetRate{10});
        scene.watch({}, watched == 1 ? 1000 : 0);
        scene.run(700, 5, [&] {
            for (const RoleKind kind : {RoleKind::circle, RoleKind::party, RoleKind::queue}) {
                for_groups(scene, kind,
                           [&](const Group& group) { together[watched][kind] += group.size(); });
            }
        });
        EXPECT_EQ(scene.events(THORP_EVENT_REMARK).empty(), watched == 0);
    }
    EXPECT_NEAR(together[1][RoleKind::circle] / together[0][RoleKind::circle], 1, 0.15);
    EXPECT_NEAR(together[1][RoleKind::party] / together[0][RoleKind::party], 1, 0.5);
    EXPECT_NEAR(together[1][RoleKind::queue] / together[0][RoleKind::queue], 1, 0.5);
}

/// Of those who are on their way to a place, over a morning.
double share_in_parties(const Shared<Town>& town) {
    Scene scene(town, Scene::with_people(town->usual_population()));
    double walking = 0;
    double together = 0;
    scene.run(2400, 20, [&] {
        for (uint32_t slot = 0; slot < scene.people().slot_count(); ++slot) {
            const Person& person = scene.people()[slot];
            if (person.alive && person.doing == Doing::travelling &&
                person.journey.errand == Errand::place) {
                ++walking;
                together +=
                    scene.world().life().groups().kind_for(person) == RoleKind::party ? 1 : 0;
            }
        }
    });
    return together / walking;
}

TEST(Company, AboutHalfOfBirkasWalkersAreWithSomeoneBecauseTheySetOffTogether) {
    const double share = share_in_parties(birka());
    EXPECT_GT(share, 0.4);
    EXPECT_LT(share, 0.75);
    EXPECT_LT(
        share_in_parties(town_of(built_in_file("birka").text, {"[company]\nset_off_every = 0"})),
        share / 2);
}

TEST(Company, WhoeverWalksAFriendSomewhereGoesOnToTheirOwnPlace) {
    for (const float watched_m : {0.0F, 1000.0F}) {
        Scene scene("start = '06:00'\n" + level(box(0, 0, 150, 150)), 200);
        scene.send(SetRate{10});
        scene.watch({}, watched_m);
        std::map<uint32_t, uint32_t> bound_for; // By slot.
        int gone_on = 0;
        scene.run(500, 1, [&] {
            for (uint32_t slot = 0; slot < scene.people().slot_count(); ++slot) {
                const Person& person = scene.people()[slot];
                if (person.is_on_the_way() && person.journey.is_by_the_way) {
                    bound_for[slot] = person.place;
                } else if (person.began_at != never && bound_for.contains(slot)) {
                    gone_on += person.present_at == bound_for[slot] ? 1 : 0;
                    const Place& place = scene.world().places()[person.place];
                    ASSERT_LT(distance(scene.where(person.key).at, place.position.at),
                              place.radius_m + 3);
                    bound_for.erase(slot);
                }
            }
        });
        EXPECT_GT(gone_on, 5) << watched_m;
    }
}

TEST(Company, CirclesKeepClearOfADoorInTheMiddleOfTheirPlace) {
    Scene scene("start = '19:00'\n" + level(box(0, 0, 60, 60)) +
                    "[[place]]\nkey = 'green'\nkind = 'green'\nat = [30, 30]\nradius = 5\noffers = "
                    "['socialise']\n"
                    "[[place]]\nkey = 'hut'\nat = [30, 30]\nindoors = true\n"
                    "[[place_kind]]\nkey = 'market'\none_per = 0\n[[place_kind]]\nkey = "
                    "'meeting_place'\none_per = 0\n"
                    "[[activity]]\nkey = 'socialise'\nappeal = 3",
                14);
    scene.watch();
    uint32_t circles = 0;
    scene.run(400, 10, [&] {
        for_groups(scene, RoleKind::circle, [&](const Group& group) {
            if (group.place == 0) {
                ++circles;
                EXPECT_GT(distance(group.pitch.at, {30, 30}), 1.5F);
            }
        });
    });
    EXPECT_GT(circles, 40U);
}

TEST(Company, AQueueIsALineInTheOrderOfService) {
    Scene scene("start = '12:00'\n" + level(box(0, 0, 40, 40)) +
                    "[[activity]]\nkey = 'draw'\nappeal = 9\nqueues = true\nminutes = [10, 20]\n"
                    "[[place_kind]]\nkey = 'well'\noffers = ['draw']\ncounters = 1\nservice = "
                    "15\nradius = 4\n"
                    "[[place]]\nkey = 'well'\nkind = 'well'\nat = [20, 20]",
                6);
    scene.watch();
    uint32_t steps = 0;
    uint32_t in_line = 0;
    scene.run(400, 2, [&] {
        for_groups(scene, RoleKind::queue, [&](const Group& group) {
            for (uint32_t rank = 1; rank < group.size(); ++rank) {
                const Person& ahead = scene.people()[group.members[rank - 1]];
                const Person& behind = scene.people()[group.members[rank]];
                EXPECT_GE(behind.membership.until - ahead.membership.until, 15000);
                const Vec2 step =
                    relative_to(group.back, scene.where(behind.key).at - scene.where(ahead.key).at);
                ++steps;
                in_line += step.x > 0.4F && step.x < 1.6F && std::abs(step.y) < 0.5F ? 1 : 0;
            }
        });
    });
    EXPECT_GT(steps, 300U);
    EXPECT_GT(in_line, steps * 8 / 10);
}

} // namespace
} // namespace thorp::testing
