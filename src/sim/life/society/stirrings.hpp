#pragma once

#include "sim/life/routine/temptations.hpp"
#include "sim/life/society/acts.hpp"
#include "sim/life/society/courses.hpp"
#include "sim/life/venues/crafts.hpp"

namespace thorp {

/// What happens to people in the middle of what they are doing: a status turns, a step of work
/// ends, or they do a deed.
class Stirrings {
public:
    Stirrings(const Clock& clock, People& people, const Attempts& attempts, Crafts& crafts,
              Temptations& temptations, Consequences& consequences, Courses& courses, Acts& acts)
        : clock_(clock), people_(people), attempts_(attempts), crafts_(crafts),
          temptations_(temptations), consequences_(consequences), courses_(courses), acts_(acts) {}

    /// Runs the grid line that the clock stands on, before anyone wakes.
    void step();
    /// Apart from people's alarms.
    [[nodiscard]] Time quiet_until() const {
        return people_.befallings().empty()
                   ? std::min(attempts_.quiet_until(), courses_.quiet_until())
                   : 0;
    }

private:
    void stir(uint32_t slot);

    const Clock& clock_;
    People& people_;
    const Attempts& attempts_;
    Crafts& crafts_;
    Temptations& temptations_;
    Consequences& consequences_;
    Courses& courses_;
    Acts& acts_;
    Vector<uint32_t> due_;
};

} // namespace thorp
