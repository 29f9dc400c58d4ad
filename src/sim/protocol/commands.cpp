#include "sim/protocol/commands.hpp"

namespace thorp {
namespace {

constexpr size_t max_commands_per_seal = size_t{1} << 24U;

} // namespace

void describe(Archive& archive, Observe& command) {
    archive.key("key", command.key);
    archive.record("position", command.position, max_zones);
    archive.field("radius", command.radius_m, {0, max_local_metres});
}

void describe(Archive& archive, AddThing& command) {
    archive.key("key", command.key);
    archive.key("kind", command.thing_kind);
    archive.record("position", command.position, max_zones);
    archive.field("facing", command.facing, angle_range);
    archive.record("half_span", command.half_span);
    require(2 * length(command.half_span) <= longest_span_m, "a span may be up to ", longest_span_m,
            " m long");
    archive.shared("labels", command.labels);
}

void describe(Archive& archive, SetLock& command) {
    archive.key("key", command.key);
    archive.field("is_locked", command.is_locked);
    describe_keys(archive, "locked_to", command.locked_to, max_keyholders);
}

void describe(Archive& archive, Block& command) {
    archive.key("key", command.key);
    archive.index("zone", command.zone, max_zones);
    archive.records("outline", command.outline, max_obstacle_points);
    archive.field("z", command.z, {-max_local_metres, max_local_metres});
    archive.field("height", command.height_m, {0, max_local_metres});
    archive.field("blocks_sight", command.blocks_sight);
}

void describe(Archive& archive, SetZoneAwake& command) {
    archive.index("zone", command.zone, max_zones);
    archive.field("awake", command.awake);
}

void describe(Archive& archive, LimitRate& command) {
    SetRate rate{command.ticks_per_second};
    describe(archive, rate);
    command.ticks_per_second = rate.ticks_per_second;
}

void describe(Archive& archive, LimitDetail& command) {
    archive.field("attentive", command.attentive_m, {0, far_away});
    archive.field("reach", command.reach_m, {0, far_away});
}

void describe(Archive& archive, CommandHeading& heading) {
    archive.field("ticket", heading.ticket);
    archive.field("kind", heading.kind);
}

void describe(Archive& archive, Seal& seal) {
    archive.field("end", seal.end, time_range);
    archive.list("commands", seal.commands, max_commands_per_seal,
                 [&](Bytes& command) { archive.blob({}, command, max_command_bytes); });
    archive.list("towns", seal.towns, max_commands_per_seal,
                 [&](Bytes& source) { archive.blob({}, source, max_source_bytes); });
}

} // namespace thorp
