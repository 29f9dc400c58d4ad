// A game with a threaded world, in which a player strolls through city blocks in the morning.
#pragma once

#include "benchmarks.hpp"

#include <thread>

namespace bench {

constexpr int64_t frame_till_morning_milliseconds = 540000;
constexpr std::chrono::microseconds frame_half(8333);
constexpr double frame_stride_m = 1.3 / 60;

class FrameGame {
public:
    struct Scene {
        uint32_t people = 0;
        int blocks_across = 0;
        double wanted_bodies = 0;
    };

    FrameGame(const Scene& scene, uint32_t workers) : wanted_bodies_(scene.wanted_bodies) {
        thorp::WorldDef def;
        def.flags = THORP_WORLD_THREADED;
        world_ = app::create_world(town_from(block_town(scene.blocks_across)),
                                   {.people = scene.people, .workers = workers, .load = {}}, def);
        check(world_.skip(frame_till_morning_milliseconds));
        play_until(frame_till_morning_milliseconds + 1000, &FrameGame::look);
        camera_.key = thorp::text("camera");
        const int middle_block = scene.blocks_across / 2;
        const double crossroads_m = middle_block * 40 + 4;
        camera_.position.at = {crossroads_m, crossroads_m, 0};
        camera_.radius = 20;
        pose_.who = thorp::by_key("player");
        thorp::PersonDef player;
        player.key = thorp::text("player");
        player.flags = THORP_PERSON_AVATAR;
        player.position = camera_.position;
        check(world_.add_person(player));
        widen_camera();
    }

    /// Gives the bytes that passed between the game and thorp.
    size_t play() {
        camera_.position.at.x += frame_stride_m;
        pose_.position = camera_.position;
        check(world_.observe(camera_));
        check(world_.pose(pose_));
        return sizeof camera_ + sizeof pose_ + look();
    }

    [[nodiscard]] uint32_t body_count() const { return view_.body_count; }
    [[nodiscard]] bool is_near_enough(double mean_bodies) const {
        constexpr double tolerance = 0.2;
        return std::abs(mean_bodies / wanted_bodies_ - 1) <= tolerance;
    }
    [[nodiscard]] uint64_t events_taken() const { return events_taken_; }

private:
    size_t look() {
        const size_t event_bytes = take(THORP_LANE_CRUCIAL) + take(THORP_LANE_BACKGROUND);
        check(world_.copy_view(view_, bodies_.data(), static_cast<uint32_t>(bodies_.size())));
        const size_t copied = std::min<size_t>(view_.body_count, bodies_.size());
        return event_bytes + sizeof view_ + copied * sizeof(thorp_body);
    }

    /// Their texts are copied too, but are left out of the bytes that this gives.
    size_t take(int32_t lane) {
        const auto capacity = static_cast<uint32_t>(events_.size());
        size_t taken = 0;
        for (uint32_t count = capacity; count == capacity; taken += count) {
            check(world_.take_events(lane, events_.data(), capacity, count));
        }
        events_taken_ += taken;
        return taken * sizeof(thorp_event);
    }

    void play_until(int64_t time_milliseconds, size_t (FrameGame::*each_frame)()) {
        while (view_.time_milliseconds < time_milliseconds) {
            std::this_thread::sleep_for(2 * frame_half);
            (this->*each_frame)();
        }
    }

    void widen_camera() {
        constexpr double widest_m = 800;
        while (view_.body_count < wanted_bodies_ && camera_.radius < widest_m) {
            camera_.radius *= 1.04;
            play_until(view_.time_milliseconds + 300, &FrameGame::play);
        }
    }

    double wanted_bodies_;
    thorp::World world_;
    thorp::ObserveDef camera_;
    thorp::PoseDef pose_;
    thorp::View view_;
    std::vector<thorp_body> bodies_ = std::vector<thorp_body>(2048);
    std::vector<thorp_event> events_ = std::vector<thorp_event>(256);
    uint64_t events_taken_ = 0;
};

} // namespace bench
