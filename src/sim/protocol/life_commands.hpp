// The commands about what people are and know. Their kinds are one series with those of
// commands.hpp.
#pragma once

#include "sim/content/facts.hpp"
#include "sim/protocol/commands.hpp"

#include <optional>

namespace thorp {

constexpr uint32_t max_named_witnesses = 64;

struct SetFact {
    static constexpr uint32_t kind = 32;
    PersonRef who;
    Fact fact;
    PersonRef other{}; ///< May be nobody.
};
void describe(Archive& archive, SetFact& command);

/// Adds a reason that all the members of a faction share.
struct AddStanding {
    static constexpr uint32_t kind = 33;
    String faction;
    PersonRef about;
    String reason;
    float amount = 0;
};
void describe(Archive& archive, AddStanding& command);

struct RaiseIncident {
    static constexpr uint32_t kind = 34;
    String key;
    String incident_kind;
    PersonRef who;
    Position position;
    PersonRef victim{}; ///< May be nobody.
    bool is_disguised = false;
    bool names_witnesses = false;
    Vector<PersonRef> witnesses{};
};
void describe(Archive& archive, RaiseIncident& command);

/// There is nothing left to find.
struct EndIncident {
    static constexpr uint32_t kind = 35;
    String key;
};
void describe(Archive& archive, EndIncident& command);

enum class Knowing : uint8_t { nothing, without_culprit, all };

struct SetKnowledge {
    static constexpr uint32_t kind = 36;
    PersonRef who;
    String incident;
    Knowing knowing = Knowing::all;
    PersonRef from{}; ///< May be nobody.
};
void describe(Archive& archive, SetKnowledge& command);

} // namespace thorp
