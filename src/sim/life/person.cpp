#include "sim/life/person.hpp"

namespace thorp {
namespace {

constexpr size_t max_name_bytes = 2 * max_key_bytes + 1;

/// `never` would take ten bytes.
void describe_optional_time(Archive& archive, std::string_view name, Time& time) {
    Time stored = time == never ? -1 : time;
    archive.field(name, stored, {-1, 2 * latest_time});
    if (archive.is_reading()) {
        time = stored < 0 ? never : stored;
    }
}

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
}

void describe(Archive& archive, Journey& journey, const PersonLimits& limits) {
    archive.record("goal", journey.goal, limits.zones);
    archive.shared("path", journey.path, limits.zones);
    archive.field("departed_at", journey.departed_at, time_range);
    archive.field("exact", journey.exact);
    archive.field("replan_after_link", journey.replan_after_link);
}

void describe(Archive& archive, Order& order) {
    archive.field("active", order.active);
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
    describe_optional_time(archive, "wake_at", person.wake_at);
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
    describe_optional_time(archive, "began_at", person.began_at);
    archive.record("situation", person.situation, limits);
    archive.record("journey", person.journey, limits);
    archive.record("order", person.order);
    archive.record("timeline", person.timeline, limits.rules.activities.size(), limits.places);
    if (archive.is_reading()) {
        const bool has_errand = person.order.active || person.activity != no_index;
        require((person.stage == Stage::walking) == (person.journey.path != nullptr) &&
                    (person.stage == Stage::staying || has_errand) &&
                    (!person.is_guest || person.place != no_index) &&
                    (person.job == no_index) == (person.workplace == no_index) &&
                    is_utf8(person.name),
                "person '", person.key, "' does not hang together");
    }
}

} // namespace thorp
