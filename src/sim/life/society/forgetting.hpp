// What makes way when there is too much to keep. Trivia go before what matters, and no grudge
// outlasts the incident that it is for.
#pragma once

#include "sim/life/store/incidents.hpp"
#include "sim/life/store/opinions.hpp"
#include "sim/life/store/people.hpp"

namespace thorp {

/// Makes room in what someone knows. False if the incident is not worth it, which is never so of
/// one with a key.
[[nodiscard]] bool make_room_to_know(People& people, uint32_t slot, const Incidents& incidents,
                                     const Incident& incident, Time now);

/// Takes an incident from someone, with what they held against anyone for it.
void forget_incident(People& people, uint32_t slot, IncidentId id);

/// Call this before adding an incident. Now and then, it visits everyone.
void make_room_for(const Incident& incident, const Content& content, Incidents& incidents,
                   People& people, Opinions& opinions);

} // namespace thorp
