#pragma once

#include "sim/life/store/character.hpp"

namespace thorp {

/// A moment at which people exchange what they know. It is acted on at the end of a step, since
/// learning something may send them running.
struct Encounter {
    enum class Kind : uint8_t { joined, has_news, reports };

    Kind kind = Kind::joined;
    PersonTag who = PersonTag::nobody;
    PersonTag to = PersonTag::nobody; ///< For a report. Otherwise it is their circle.
    IncidentId incident = IncidentId::none;
};

/// Those that are waiting.
using Encounters = Vector<Encounter>;

inline void describe(Archive& archive, Encounter& encounter) {
    archive.field("kind", encounter.kind, Encounter::Kind::reports);
    describe(archive, "who", encounter.who);
    describe(archive, "to", encounter.to);
    describe(archive, "incident", encounter.incident);
}

} // namespace thorp
