#include "sim/protocol/commands.hpp"

namespace thorp {
namespace {

constexpr size_t max_commands_per_seal = size_t{1} << 24U;

} // namespace

void describe(Archive& archive, PersonRef& person) {
    archive.record("id", person.id);
    if (person.id.generation == 0) {
        archive.key("key", person.key);
    }
}

void describe_optional(Archive& archive, std::string_view name, PersonRef& person) {
    size_t count = person.is_given() ? 1 : 0;
    archive.begin_list(name, count, 1);
    if (count == 1) {
        archive.record({}, person);
    }
    archive.end_list();
}

void describe(Archive& archive, Observe& command) {
    archive.key("key", command.key);
    archive.record("position", command.position, max_zones);
    archive.field("radius", command.radius_m, {0, max_local_metres});
}

void describe(Archive& archive, AddPerson& command) {
    archive.key("key", command.key);
    archive.record("position", command.position, max_zones);
    archive.field("speed", command.speed_mps, {0, speed_range_mps.high});
    require(command.speed_mps == 0 || command.speed_mps >= speed_range_mps.low,
            "'speed' must be at least ", speed_range_mps.low, " m/s");
    archive.field("facing", command.facing, angle_range);
    archive.field("held", command.held);
    archive.field("is_avatar", command.is_avatar);
    archive.text("culture", command.culture, max_key_bytes);
    archive.shared("labels", command.labels);
}

void describe(Archive& archive, Pose& command) {
    archive.record("who", command.who);
    archive.record("position", command.position, max_zones);
    archive.field("facing", command.facing, angle_range);
    archive.field("keep_on_floor", command.keep_on_floor);
}

void describe(Archive& archive, SkipToHour& command) {
    archive.field("hour", command.hour, {0, 100});
}

void describe(Archive& archive, AddPlace& command) {
    archive.key("key", command.key);
    archive.text("kind", command.place_kind, max_key_bytes);
    archive.record("position", command.position, max_zones);
    archive.optional_index("capacity", command.capacity, max_people);
    archive.field("radius", command.radius_m, {-far_away, 100});
    archive.shared("labels", command.labels);
    archive.text("name", command.name, max_key_bytes);
    require(command.name.empty() || is_key(command.name), "a place's 'name' must be plain text");
}

void describe(Archive& archive, RemovePlace& command) { archive.key("key", command.key); }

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

void describe(Archive& archive, RemoveThing& command) { archive.key("key", command.key); }

void describe(Archive& archive, SetLock& command) {
    archive.key("key", command.key);
    archive.field("is_locked", command.is_locked);
    describe_keys(archive, "locked_to", command.locked_to, max_keyholders);
}

void describe(Archive& archive, SetAsking& command) {
    constexpr Time most_patience = 60000;
    archive.field("milliseconds", command.patience, {0, most_patience});
    archive.field("usual_answer", command.usual_answer);
}

void describe(Archive& archive, Reply& command) {
    archive.field("question", command.question);
    archive.field("yes", command.yes);
}

void describe(Archive& archive, Block& command) {
    archive.key("key", command.key);
    archive.index("zone", command.zone, max_zones);
    archive.records("outline", command.outline, max_obstacle_points);
    archive.field("z", command.z, {-max_local_metres, max_local_metres});
    archive.field("height", command.height_m, {0, max_local_metres});
    archive.field("blocks_sight", command.blocks_sight);
}

void describe(Archive& archive, Unblock& command) { archive.key("key", command.key); }

void describe(Archive& archive, Skip& command) {
    archive.field("milliseconds", command.span, time_range);
}

void describe(Archive& archive, SetRate& command) {
    archive.field("ticks_per_second", command.ticks_per_second);
    const uint32_t rate = command.ticks_per_second;
    require(rate == 5 || rate == 10 || rate == 20 || rate == 40, "the tick rate is ", rate,
            " but must be 5, 10, 20 or 40");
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

void describe(Archive& archive, PinZone& command) {
    archive.index("zone", command.zone, max_zones);
    archive.field("is_pinned", command.is_pinned);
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
