// Birka, with four observers who never stop wandering. tools/soak makes it last 30 days.
#include "base/random.hpp"
#include "support/auditor.hpp"
#include "support/block_counts.hpp"
#include "support/setting.hpp"

#include <gtest/gtest.h>

#include <iostream>

namespace thorp::testing {
namespace {

constexpr int64_t birka_day_s = 4320;

/// Walks from one place to another as the crow flies, and now and then jumps.
class Wanderer {
public:
    Wanderer(Scene& scene, uint64_t number)
        : scene_(scene), key_(concat("wanderer-", number)), random_(number, Purpose::choice),
          position_(any_place()), goal_(any_place()) {}

    void walk_for_a_second() {
        constexpr float speed_mps = 2;
        constexpr float radius_m = 30;
        if (distance(position_.at, goal_.at) < speed_mps || position_.zone != goal_.zone) {
            position_ = random_.below(4) == 0 ? any_place() : goal_;
            goal_ = any_place();
        }
        position_.at += direction_of(goal_.at - position_.at, {1, 0}) * speed_mps;
        scene_.watch(position_, radius_m, key_);
    }

private:
    Position any_place() {
        const Places& places = scene_.world().places();
        return places[random_.below(places.count())].position;
    }

    Scene& scene_;
    String key_;
    Random random_;
    Position position_;
    Position goal_;
};

/// Finds those who have made no choice for a day, and bodies that walk and get nowhere.
class StuckWatch {
public:
    [[nodiscard]] std::vector<std::string> find(const Scene& scene) {
        const Time now = scene.world().clock().now();
        std::vector<std::string> stuck;
        for (uint32_t slot = 0; slot < scene.people().slot_count(); ++slot) {
            if (const Person& person = scene.people()[slot];
                person.alive && now - person.situation.time > birka_day_s * 1000) {
                stuck.emplace_back(concat(person.key, " has made no choice for a day at ", now));
            }
        }
        std::map<uint64_t, Halt> halts;
        const Bodies& bodies = scene.bodies();
        for (uint32_t body = 0; body < bodies.count(); ++body) {
            if (bodies.stands(body)) {
                continue;
            }
            const auto last = halts_.find(bodies.person[body].bits());
            const bool is_still =
                last != halts_.end() && distance(last->second.at, bodies.at[body]) < headway_m;
            const Halt halt = is_still ? last->second : Halt{bodies.at[body], now};
            halts[bodies.person[body].bits()] = halt;
            longest_halt_ms = std::max(longest_halt_ms, now - halt.since);
            if (now - halt.since > patience_ms) {
                stuck.emplace_back(
                    concat(scene.people()[bodies.person[body].slot].key, " gets nowhere at ", now));
            }
        }
        halts_ = std::move(halts);
        return stuck;
    }

    Time longest_halt_ms = 0;

private:
    static constexpr float headway_m = 1;
    static constexpr Time patience_ms = 60000;

    struct Halt {
        Vec2 at;
        Time since = 0;
    };
    std::map<uint64_t, Halt> halts_;
};

/// Compares the most memory held in the last third of a run with the most before that.
class MemoryWatch {
public:
    /// `days` is 0 for a run of less than one.
    MemoryWatch(int64_t days, int64_t seconds)
        : days_(days), interval_s_(seconds / std::max(days, fewest_samples)) {}

    void look(const Scene& scene, const BlockCounts& blocks, int64_t second) {
        if (second % interval_s_ != 0) {
            return;
        }
        // For twenty days the route cache fills, which would hide a leak. Only a longer run can
        // count caches too: that one then forgets its older half every ten days or so.
        if (days_ < days_to_count_caches) {
            const_cast<World&>(scene.world()).reset_caches();
        }
        bytes_.push_back(blocks.held_bytes);
    }

    void expect_no_growth() const {
        const int64_t allowed_percent = days_ == 0 ? 1 : 5;
        ASSERT_GE(std::ssize(bytes_), fewest_samples);
        const auto last_third = bytes_.begin() + std::ssize(bytes_) * 2 / 3;
        EXPECT_LT(*std::max_element(last_third, bytes_.end()),
                  *std::max_element(bytes_.begin(), last_third) * (100 + allowed_percent) / 100)
            << ::testing::PrintToString(bytes_);
    }

private:
    static constexpr int64_t fewest_samples = 12;
    static constexpr int64_t days_to_count_caches = 30;

    int64_t days_;
    int64_t interval_s_;
    std::vector<int64_t> bytes_;
};

TEST(Soak, WatchedByFourWanderersBirkaHasNobodyStuckNoLeakedClaimAndNoGrowingMemory) {
    constexpr int64_t audit_interval_s = 10;
    const int64_t days = setting("THORP_SOAK_DAYS", 0);
    const int64_t seconds = days > 0 ? days * birka_day_s : birka_day_s / 4;
    const Shared<Town> town = birka();
    BlockCounts blocks;
    {
        const AllocatorScope allocator(blocks.allocator());
        Scene scene(town, Scene::with_people(town->usual_population()));
        Auditor auditor(scene);
        StuckWatch watch;
        std::array<Wanderer, 4> wanderers{{{scene, 1}, {scene, 2}, {scene, 3}, {scene, 4}}};
        MemoryWatch memory(days, seconds);
        for (int64_t second = 1; second <= seconds; ++second) {
            for (Wanderer& wanderer : wanderers) {
                wanderer.walk_for_a_second();
            }
            scene.run(1);
            if (second % audit_interval_s == 0) {
                ASSERT_EQ(auditor.audit(), std::vector<std::string>());
                ASSERT_EQ(watch.find(scene), std::vector<std::string>());
            }
            memory.look(scene, blocks, second);
            if (second % birka_day_s == 0) {
                std::cout << "Day " << second / birka_day_s << ": " << scene.people().alive_count()
                          << " people, " << blocks.held_bytes << " bytes, longest halt "
                          << watch.longest_halt_ms << " ms\n";
            }
        }
        EXPECT_GT(auditor.events_seen(THORP_EVENT_SHOWN), seconds / 10);
        EXPECT_GT(auditor.leases_seen(), 0);
        memory.expect_no_growth();
    }
    EXPECT_EQ(blocks.held, 0);
}

} // namespace
} // namespace thorp::testing
