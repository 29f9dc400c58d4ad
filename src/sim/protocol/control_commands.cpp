#include "sim/protocol/control_commands.hpp"

namespace thorp {

void describe(Archive& archive, OrderTerms& terms, uint32_t zone_count) {
    archive.record("goal", terms.goal, zone_count);
    archive.field("then_leave", terms.then_leave);
    archive.field("runs", terms.runs);
    archive.field("approaches", terms.approaches);
    archive.field("distance", terms.distance_m, {0, max_zone_size_m});
    archive.field("milliseconds", terms.span, time_range);
    archive.records("points", terms.points, max_patrol_points, zone_count);
    archive.field("laps", terms.laps, {0, UINT32_MAX / max_patrol_points});
}

void describe(Archive& archive, GiveOrder& command) {
    const OrderKind& what = command.what;
    archive.field("kind", command.what, last_order_kind);
    archive.records("who", command.who, max_group_size);
    archive.record("terms", command.terms, max_zones);
    describe_optional(archive, "target", command.target);
    archive.text("owner", command.owner, max_key_bytes);
    if (what == OrderKind::use) {
        archive.key("thing", command.thing);
        archive.key("verb", command.verb);
    }
    require(what != OrderKind::none && !command.who.empty(),
            "an order needs a kind, and someone to give it to");
    require(what != OrderKind::talk || command.who.size() >= 2, "a talk needs two people or more");
    require(what != OrderKind::patrol || command.terms.points.size() >= 2,
            "a patrol needs two points or more");
    require(command.has_target() || (what != OrderKind::join && what != OrderKind::follow),
            "this order needs a target");
}

void describe(Archive& archive, Hold& hold) {
    describe_optional(archive, "owner", hold.owner);
    archive.field("priority", hold.priority);
    archive.field("allows_needs", hold.allows_needs);
    archive.field("allows_friends", hold.allows_friends);
}

void describe(Archive& archive, TakeHold& command) {
    archive.record("who", command.who);
    archive.record("hold", command.hold);
}

void describe(Archive& archive, SetCondition& command) {
    archive.record("who", command.who);
    archive.field("condition", command.condition, Condition::removed);
    archive.field("milliseconds", command.span, time_range);
}

void describe(Archive& archive, SetSystem& command) {
    archive.records("who", command.who, 1);
    archive.field("system", command.system, last_system);
    archive.field("is_on", command.is_on);
}

void describe(Archive& archive, Gather& command) {
    archive.key("key", command.key);
    archive.field("delay", command.delay, time_range);
    archive.field("milliseconds", command.span, time_range);
    archive.text("place", command.place, max_key_bytes);
    archive.text("activity", command.activity, max_key_bytes);
    describe_keys(archive, "who", command.invitation.names, max_invited_names);
    archive.field("share", command.invitation.share, {0, 1});
    archive.field("most", command.invitation.most, {1, max_guests});
    archive.field("layout", command.invitation.layout, Layout::rows);
    archive.field("facing", command.invitation.facing, angle_range);
}

} // namespace thorp
