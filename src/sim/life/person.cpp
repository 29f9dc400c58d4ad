#include "sim/life/person.hpp"

namespace thorp {
namespace {

constexpr size_t max_name_bytes = 2 * max_key_bytes + 1;

} // namespace

void describe(Archive& archive, Situation& situation, const PersonLimits& limits) {
    archive.field("time", situation.time, time_range);
    archive.record("position", situation.position, limits.zones);
    archive.begin_record("needs");
    for (size_t need = 0; need < limits.rules.needs.size(); ++need) {
        archive.field(limits.rules.needs[need].key, situation.needs[need], {0, 1});
    }
    archive.end_record();
    archive.field("number", situation.number);
    archive.optional_index("previous_activity", situation.previous_activity,
                           limits.rules.activities.size());
    archive.field("full", situation.full);
    archive.field("unreachable", situation.unreachable);
    archive.optional_index("invited_to", situation.invited_to, limits.rules.activities.size());
    archive.optional_index("invited_at", situation.invited_at, limits.places);
}

void describe(Archive& archive, Journey& journey, const PersonLimits& limits) {
    archive.field("errand", journey.errand, Errand::company);
    archive.record("goal", journey.goal, limits.zones);
    archive.field("spot_luck", journey.spot_luck);
    archive.field("pace", journey.pace_mps, speed_range_mps);
    archive.field("speed", journey.speed_mps, speed_range_mps);
    archive.shared("path", journey.path, limits.zones);
    archive.field("departed_at", journey.departed_at, time_range);
    archive.field("exact", journey.exact);
    archive.field("replan_after_link", journey.replan_after_link);
}

void describe(Archive& archive, Membership& membership) {
    archive.field("has_arrived", membership.has_arrived);
    archive.field("is_bound", membership.is_bound);
    archive.optional_time("until", membership.until);
}

void describe(Archive& archive, Order& order) {
    archive.field("kind", order.kind, last_order_kind);
    archive.field("then_leave", order.then_leave);
    archive.ticket("ticket", order.ticket);
}

void describe(Archive& archive, Person& person, const PersonLimits& limits) {
    archive.field("generation", person.generation);
    archive.field("alive", person.alive);
    if (!person.alive) {
        return;
    }
    archive.key("key", person.key);
    archive.text("name", person.name, max_name_bytes);
    archive.field("held", person.held);
    archive.field("is_avatar", person.is_avatar);
    archive.field("detail", person.detail, Detail::embodied);
    archive.field("stage", person.stage, Stage::walking);
    archive.field("luck", person.luck);
    archive.optional_time("wake_at", person.wake_at);
    archive.field("has_manners", person.has_manners);
    archive.field("avoids", person.avoids);
    archive.index("culture", person.culture, limits.rules.cultures.size());
    archive.record("position", person.position, limits.zones);
    archive.field("facing", person.facing, angle_range);
    archive.field("speed", person.speed_mps, speed_range_mps);
    archive.field("clock_offset_hours", person.clock_offset_hours, {-hours_per_day, hours_per_day});
    archive.optional_index("home", person.home, limits.places);
    archive.optional_index("job", person.job, limits.rules.jobs.size());
    archive.optional_index("workplace", person.workplace, limits.places);
    archive.optional_index("activity", person.activity, limits.rules.activities.size());
    archive.optional_index("place", person.place, limits.places);
    archive.optional_index("present_at", person.present_at, limits.places);
    archive.field("is_guest", person.is_guest);
    archive.field("has_spot", person.has_spot);
    archive.optional_time("began_at", person.began_at);
    archive.optional_time("chooses_at", person.chooses_at);
    archive.record("membership", person.membership);
    archive.record("situation", person.situation, limits);
    archive.record("journey", person.journey, limits);
    archive.record("order", person.order);
    archive.record("timeline", person.timeline, limits.rules.activities.size(), limits.places);
    if (archive.is_reading()) {

        require((person.stage == Stage::walking) == (person.journey.path != nullptr) &&

                    (!person.is_guest || person.place != no_index) &&
                    (person.job == no_index) == (person.workplace == no_index) &&
                    is_utf8(person.name),
                "person '", person.key, "' does not hang together");
    }
}

} // namespace thorp
