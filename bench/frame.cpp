// What a game's thread does in each frame, 60 times a second, while a threaded world of 100,000
// people runs beside it. Half a frame later, as many bytes are copied by memcpy, so each side
// starts from a sleep and with whatever the simulation has left in the caches.
#include "frame_game.hpp"
#include "turns.hpp"

#include <cstring>

namespace bench {
namespace {

constexpr FrameGame::Scene frame_scene{.people = 100000, .blocks_across = 40, .wanted_bodies = 500};
/// A turn spans four ticks, so it has its share of the frames that find a new view.
constexpr int frames_per_turn = 12;
constexpr int frame_turns = 50;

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
    FrameGame game(frame_scene, options.workers);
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
    if (!game.is_near_enough(bodies)) {
        figures["shortfall"] = "the camera did not have about 500 bodies in view";
    }
    return figures;
}

} // namespace bench
