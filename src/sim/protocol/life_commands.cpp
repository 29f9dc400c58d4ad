#include "sim/protocol/life_commands.hpp"

namespace thorp {

void describe(Archive& archive, SetFact& command) {
    archive.record("who", command.who);
    archive.record("fact", command.fact);
    describe_optional(archive, "other", command.other);
    require(command.other.is_given() || !command.fact.needs_other(),
            "a tie or an opinion needs an 'other' person");
}

void describe(Archive& archive, AddStanding& command) {
    archive.key("faction", command.faction);
    archive.record("about", command.about);
    archive.key("reason", command.reason);
    archive.field("amount", command.amount, {-strongest_reason, strongest_reason});
}

void describe(Archive& archive, RaiseIncident& command) {
    archive.key("key", command.key);
    archive.key("kind", command.incident_kind);
    archive.record("who", command.who);
    archive.record("position", command.position, max_zones);
    describe_optional(archive, "victim", command.victim);
    archive.field("is_disguised", command.is_disguised);
    archive.field("names_witnesses", command.names_witnesses);
    archive.records("witnesses", command.witnesses, max_named_witnesses);
}

void describe(Archive& archive, EndIncident& command) { archive.key("key", command.key); }

void describe(Archive& archive, SetKnowledge& command) {
    archive.record("who", command.who);
    archive.key("incident", command.incident);
    archive.field("knowing", command.knowing, Knowing::all);
    describe_optional(archive, "from", command.from);
}

} // namespace thorp
