#pragma once

#include "runtime/driver/space.hpp"
#include "sim/world/world.hpp"
#include "thorp/view.h"

#include <atomic>

namespace thorp {

/// One tick as the game will see it. It is put into the public form here, on the simulation's
/// thread, so that the game's has only to copy it.
struct ViewFrame {
    thorp_view view{};
    Vector<thorp_body> bodies;
    uint64_t number = 0; ///< Counts the frames.
};

class ViewMaker {
public:
    /// For the simulation.
    void fill(ViewFrame& frame, const World& world, const ZoneSpace& space, Jobs& jobs);
    /// For the game. A body is marked as having jumped until a frame that says so has been copied.
    void note_copied(const ViewFrame& frame) {
        last_copied_.store(frame.number, std::memory_order_relaxed);
    }

private:
    struct Sighting {
        uint32_t jumps = 0;
        uint64_t jumped_in = 0; ///< A frame, by number.
    };

    void follow_rows(const Crowd& crowd);

    // By the crowd's rows, as they stood at the last frame.
    Vector<PersonId> people_;
    Vector<Sighting> sightings_;
    Vector<Sighting> earlier_;
    uint64_t frames_ = 0;
    std::atomic<uint64_t> last_copied_ = 0;
};

} // namespace thorp
