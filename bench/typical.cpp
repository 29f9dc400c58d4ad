// All that a typical game pays: the processor time of the whole process, the game's own calls at 60
// frames a second included, over the time that passes.
#include "frame_game.hpp"

#include <ctime>

namespace bench {

Json typical(const Options& options) {
    constexpr FrameGame::Scene scene{.people = 3000, .blocks_across = 8, .wanted_bodies = 200};
    constexpr int frame_count = 1200;
    const auto seconds_on = [](clockid_t clock) {
        timespec time{};
        clock_gettime(clock, &time);
        return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
    };
    FrameGame game(scene, options.workers);
    double all_s = -seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    double game_s = -seconds_on(CLOCK_THREAD_CPUTIME_ID);
    double bodies = 0;
    const double passed_s = seconds_for([&] {
        for (int index = 0; index < frame_count; ++index) {
            std::this_thread::sleep_for(2 * frame_half);
            game.play();
            bodies += game.body_count() / double{frame_count};
        }
    });
    all_s += seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    game_s += seconds_on(CLOCK_THREAD_CPUTIME_ID);
    Json figures{{"people", scene.people},
                 {"bodies", bodies},
                 {"percent_of_a_core", 100 * all_s / passed_s},
                 {"of_which_on_the_games_thread", 100 * game_s / passed_s}};
    if (!game.is_near_enough(bodies)) {
        figures["shortfall"] = "the camera did not have about 200 bodies in view";
    }
    return figures;
}

} // namespace bench
