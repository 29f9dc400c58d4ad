#pragma once

#include "sim/content/content.hpp"
#include "sim/life/routine/gatherings.hpp"
#include "sim/life/routine/routine.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/people.hpp"

namespace thorp {

/// The commands that change what a town's people plan: variables, switches and gatherings.
class Plans {
public:
    Plans(const Content& content, const Clock& clock, People& people, Circumstances& circumstances,
          Gatherings& gatherings, Routine& routine)
        : content_(content), clock_(clock), people_(people), circumstances_(circumstances),
          gatherings_(gatherings), routine_(routine) {}

    /// Runs the grid line that the clock stands on.
    void step();
    /// A grid line, at or after `from`, before which `step` would do nothing.
    [[nodiscard]] Time quiet_until(Time from) const;

    /// For the town's own gatherings. False if there are too many already.
    bool call(Gathering gathering, const Invitation& invitation);
    /// For those that effects and statuses call.
    void invite(const Gathering& gathering, std::span<const uint32_t> guests) {
        gatherings_.invite(gathering, guests, concerned_);
        tell_the_concerned();
    }
    /// `value` must be within its range.
    void set_variable(uint32_t variable, float value);
    /// For someone whom the town has given other things to do.
    void think_again(uint32_t slot, Occasion occasion) { routine_.think_again(slot, occasion); }

    void add_handlers(CommandTable& table);
    void handle(const SetVariable& command, Ticket ticket);
    void handle(const SetSystem& command, Ticket ticket);
    void handle(const Gather& command, Ticket ticket);
    void handle(const Dismiss& command, Ticket ticket);

private:
    [[nodiscard]] bool has_pace_changed() const;
    void follow_pace();
    void tell_the_concerned();
    [[nodiscard]] static Vector<const When*> conditions_on_variables(const Content& content);

    const Content& content_;
    const Clock& clock_;
    People& people_;
    Circumstances& circumstances_;
    Gatherings& gatherings_;
    Routine& routine_;
    Vector<uint32_t> concerned_;
    Vector<const When*> openings_ = conditions_on_variables(content_);
};

} // namespace thorp
