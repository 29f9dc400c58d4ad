// What a game's thread does in each frame, 60 times a second, while a threaded world of 100,000
// people runs beside it. Half a frame later, as many bytes are copied by memcpy, so each side
// starts from a sleep and with whatever the simulation has left in the caches.
#include "benchmarks.hpp"
#include "turns.hpp"

#include <cstring>
#include <thread>

namespace bench {
namespace {

constexpr uint32_t frame_people = 100000;
constexpr int frame_blocks_across = 40;
constexpr double frame_wanted_bodies = 500;
constexpr double frame_bodies_tolerance = 0.2;
constexpr int64_t frame_till_morning_milliseconds = 540000;
constexpr std::chrono::microseconds frame_half(8333);
constexpr double frame_stride_m = 1.3 / 60;
/// A turn spans four ticks, so it has its share of the frames that find a new view.
constexpr int frames_per_turn = 12;
constexpr int frame_turns = 50;

class FrameGame {
public:
    explicit FrameGame(uint32_t workers) {
        thorp::WorldDef def;
        def.flags = THORP_WORLD_THREADED;
        world_ = app::create_world(town_from(block_town(frame_blocks_across)),
                                   {.people = frame_people, .workers = workers, .load = {}}, def);
        check(world_.skip(frame_till_morning_milliseconds));
        play_until(frame_till_morning_milliseconds + 1000, &FrameGame::look);
        camera_.key = thorp::text("camera");
        camera_.position.at = {804, 804, 0}; // A crossroads in the middle of the town.
        camera_.radius = 40;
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
        while (view_.body_count < frame_wanted_bodies && camera_.radius < widest_m) {
            camera_.radius *= 1.04;
            play_until(view_.time_milliseconds + 300, &FrameGame::play);
        }
    }

    thorp::World world_;
    thorp::ObserveDef camera_;
    thorp::PoseDef pose_;
    thorp::View view_;
    std::vector<thorp_body> bodies_ = std::vector<thorp_body>(2048);
    std::vector<thorp_event> events_ = std::vector<thorp_event>(256);
    uint64_t events_taken_ = 0;
};

class FrameCopier {
public:
    double seconds_to_copy(size_t bytes) {
        from_.resize(std::max(from_.size(), bytes), 1);
        to_.resize(from_.size());
        // Called through a volatile pointer, since nothing reads the copy.
        void* (*volatile copy)(void*, const void*, size_t) = std::memcpy;
        return seconds_for([&] { copy(to_.data(), from_.data(), bytes); });
    }

private:
    std::vector<uint8_t> from_;
    std::vector<uint8_t> to_;
};

} // namespace

Json frame(const Options& options) {
    constexpr double frame_count = frame_turns * frames_per_turn;
    FrameGame game(options.workers);
    FrameCopier copier;
    std::vector<double> our_seconds(frame_turns);
    std::vector<double> their_seconds(frame_turns);
    const uint64_t events_before = game.events_taken();
    size_t all_bytes = 0;
    size_t all_bodies = 0;
    for (int index = 0; index < frame_turns * frames_per_turn; ++index) {
        size_t bytes = 0;
        std::this_thread::sleep_for(frame_half);
        our_seconds[index / frames_per_turn] += seconds_for([&] { bytes = game.play(); });
        std::this_thread::sleep_for(frame_half);
        their_seconds[index / frames_per_turn] += copier.seconds_to_copy(bytes);
        all_bytes += bytes;
        all_bodies += game.body_count();
    }
    const auto side = [](const std::vector<double>& seconds) {
        return Json{{"microseconds_per_frame", 1e6 * median_of(seconds) / frames_per_turn}};
    };
    const double bodies = static_cast<double>(all_bodies) / frame_count;
    const auto events = static_cast<double>(game.events_taken() - events_before);
    Json figures{{"ratio", median_of(their_seconds) / median_of(our_seconds)},
                 {"bodies", bodies},
                 {"events_per_frame", events / frame_count},
                 {"bytes_per_frame", static_cast<double>(all_bytes) / frame_count},
                 {"thorp", side(our_seconds)},
                 {"memcpy", side(their_seconds)}};
    if (std::abs(bodies / frame_wanted_bodies - 1) > frame_bodies_tolerance) {
        figures["shortfall"] = "the camera did not have about 500 bodies in view";
    }
    return figures;
}

} // namespace bench
