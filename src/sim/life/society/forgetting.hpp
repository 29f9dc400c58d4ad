// What makes way when there is too much to keep. Trivia go before what matters, and no grudge
// outlasts the incident that it is for.
#pragma once

#include "sim/life/life_parts.hpp"
#include "sim/life/society/incidents.hpp"

namespace thorp {

/// Makes room in what someone knows. False if the incident is not worth it, which is never so of
/// the game's.
[[nodiscard]] bool make_room_to_know(Character& character, const Incidents& incidents,
                                     const Incident& incident, Time now);

/// Takes an incident from someone, with what they held against anyone for it.
void forget_incident(Character& character, IncidentId id);

/// Call this before adding an incident. Once in many thousands, it visits everyone.
void make_room_for(const Incident& incident, const LifeParts& life, Incidents& incidents);

/// Takes from everyone the incidents that are no longer kept, so that their ids are free.
void forget_lost_incidents(const LifeParts& life, const Incidents& incidents);

} // namespace thorp
