#include "sim/protocol/life_commands.hpp"

namespace thorp {

void describe(Archive& archive, SetFact& command) {
    archive.record("who", command.who);
    archive.record("fact", command.fact);
    describe_optional(archive, "other", command.other);
    require(command.other.is_given() || !command.fact.needs_other(),
            "a tie or an opinion needs an 'other' person");
}

void describe(Archive& archive, SetKnowledge& command) {
    archive.record("who", command.who);
    archive.key("incident", command.incident);
    archive.field("knowing", command.knowing, Knowing::all);
    describe_optional(archive, "from", command.from);
    describe_optional(archive, "blamed", command.blamed);
}

} // namespace thorp
