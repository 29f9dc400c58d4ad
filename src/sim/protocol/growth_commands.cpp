#include "sim/protocol/growth_commands.hpp"

namespace thorp {

void describe(Archive& archive, Settle& command) {
    archive.record("who", command.who);
    archive.optional_index("home", command.home, max_places);
    archive.optional_index("job", command.job, max_rule_entries);
    archive.optional_index("workplace", command.workplace, max_places);
}

void describe(Archive& archive, ClosePlan& command) {
    archive.field("planner", command.planner);
    archive.field("digest_taken_at", command.digest_taken_at, time_range);
}

void describe(Archive& archive, Build& command) {
    archive.key("place", command.place);
    archive.field("work", command.work, Work::begin_at_public_cost);
}

void describe(Archive& archive, PriceStreets& command) {
    archive.list("crowded_chunks", command.crowded_chunks, max_crowded_chunks,
                 [&](uint32_t& chunk) { archive.field({}, chunk); });
}

void describe(Archive& archive, Regroup& command) {
    archive.record("who", command.who);
    archive.record("with", command.with);
}

void describe(Archive& archive, Decide& command) {
    archive.index("faction", command.faction, max_rule_entries);
    archive.index("decision", command.decision, max_decisions);
    archive.list("places", command.places, max_decision_places,
                 [&](uint32_t& place) { archive.index({}, place, max_places); });
}

} // namespace thorp
