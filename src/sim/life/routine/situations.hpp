#pragma once

#include "sim/content/content.hpp"
#include "sim/life/economy/livelihood.hpp"
#include "sim/life/routine/agenda.hpp"
#include "sim/life/rules/choice.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/travel/positions.hpp"
#include "sim/protocol/clock.hpp"

namespace thorp {

/// Sets down all that someone's next choice goes by. Of other people it reads only their sightings,
/// which stand still while choices are made side by side.
class Situations {
public:
    Situations(const Content& content, const Clock& clock, const People& people,
               const Chooser& chooser, const Positions& positions, const Livelihood& livelihood,
               const Agenda& agenda, const Places& places)
        : content_(content), clock_(clock), people_(people), chooser_(chooser),
          positions_(positions), livelihood_(livelihood), agenda_(agenda), places_(places) {}

    /// Whether theirs can be taken in a job, if they are at rest.
    [[nodiscard]] bool is_plain(const Person& person) const {
        return !agenda_.concerns(person) || person.is_held();
    }
    /// As it would be if they chose now. `situation` may be their own.
    void take(uint32_t slot, Situation& situation) const;

private:
    [[nodiscard]] uint32_t parent_at_work(const Person& child) const;

    const Content& content_;
    const Clock& clock_;
    const People& people_;
    const Chooser& chooser_;
    const Positions& positions_;
    const Livelihood& livelihood_;
    const Agenda& agenda_;
    const Places& places_;
};

} // namespace thorp
