// The order of these fields is that of release 1.0, and must never change.

#include "sim/life/migration/format_1_person.hpp"

namespace thorp {
namespace {

/// How far a journey had got.
enum class Stage : uint8_t { staying, planning, walking };

void read_situation(Archive& archive, Situation& situation, const PersonLimits& limits) {
    const size_t activities = limits.rules.activities.size();
    Constraints constraints;
    uint32_t friends_home = no_index;
    archive.field("time", situation.time, time_range);
    archive.record("position", situation.position, limits.zones);
    for (size_t need = 0; need < limits.rules.needs.size(); ++need) {
        archive.field(limits.rules.needs[need].key, situation.needs[need], {0, 1});
    }
    archive.field("number", situation.number);
    describe_row(archive, "previous_activity", situation.previous_activity, activities);
    archive.field("full", situation.full);
    archive.field("unreachable", constraints.unreachable);
    describe_row(archive, "invited_to", situation.invited_to, activities);
    archive.optional_index("invited_at", situation.invited_at, limits.places);
    archive.optional_index("urgent_need", constraints.urgent_need, limits.rules.needs.size());
    archive.field("occasion", situation.occasion, Occasion::plan_changed);
    archive.shared("appointment", constraints.appointment, limits);
    archive.field("hours_to_spare", constraints.hours_to_spare);
    archive.optional_index("friend_at", situation.friend_at, limits.places);
    archive.optional_index("rival_at", situation.rival_at, limits.places);
    archive.optional_index("friends_home", friends_home, limits.places);
    archive.field("coins", situation.coins, {0, far_away});
    situation.is_friend_at_home = friends_home != no_index;
    if (constraints != Constraints()) {
        situation.constraints.edit() = std::move(constraints);
    }
}

void read_journey(Archive& archive, Journey& journey, const PersonLimits& limits) {
    uint64_t spot_seed = 0;
    archive.field("errand", journey.errand, Errand::thing);
    archive.record("goal", journey.goal, limits.zones);
    archive.field("spot_luck", spot_seed);
    archive.field("pace", journey.pace_mps, speed_range_mps);
    archive.field("speed", journey.speed_mps, speed_range_mps);
    archive.shared("path", journey.path, limits.zones);
    archive.field("departed_at", journey.departed_at, time_range);
    archive.field("is_to_spot", journey.is_to_spot);
    archive.field("exact", journey.exact);
    archive.field("replan_after_link", journey.replan_after_link);
    journey.spot_seed = static_cast<uint32_t>(spot_seed);
}

/// What they were doing lay in several fields. Whether they were queueing is known only with the
/// groups.
Doing doing_from(const Person& person, Stage stage, bool is_down) {
    if (stage != Stage::staying) {
        return stage == Stage::walking ? Doing::travelling : Doing::planning;
    }
    if (person.use().phase >= UsePhase::claiming) {
        return Doing::using_thing;
    }
    return is_down ? Doing::down : Doing::staying;
}

void read_control(Archive& archive, Person& person, const PersonLimits& limits) {
    bool is_down = false;
    Time remind_at = never;
    Stage stage = Stage::staying;
    archive.sparse("duties", person.duties, limits);
    archive.field("is_down", is_down);
    archive.field("is_handed_over", person.is_handed_over);
    archive.field("keeps_facing", person.keeps_facing);
    archive.field("is_interrupted", person.is_interrupted);
    archive.optional_time("remind_at", remind_at);
    archive.field("is_avatar", person.is_avatar);
    archive.field("detail", person.detail, Detail::embodied);
    archive.field("stage", stage, Stage::walking);
    person.doing = doing_from(person, stage, is_down);
    if (remind_at != never) {
        person.duties.edit().remind_at = remind_at;
    }
}

void read_living(Archive& archive, Person& person, const PersonLimits& limits) {
    uint32_t guest_number = 0;
    read_control(archive, person, limits);
    archive.field("luck", person.random_seed);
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
    archive.field("standing", person.attendance, Attendance::worker);
    archive.field("next_occasion", person.next_occasion, Occasion::plan_changed);
    archive.optional_index("cast", person.cast, limits.cast);
    archive.field("systems", person.systems.bits);
    archive.field("gathering", person.gathering);
    archive.field("guest_number", guest_number, {0, max_guests});
    archive.optional_index("gives_birth_on", person.gives_birth_on, no_index);
    archive.field("keeps_appointment", person.keeps_appointment);
    archive.field("has_spot", person.has_spot);
    archive.optional_time("began_at", person.began_at);
    archive.optional_time("chooses_at", person.chooses_at);
    archive.record("membership", person.membership);
    read_situation(archive, person.situation, limits);
    read_journey(archive, person.journey, limits);
    archive.record("timeline", person.timeline, limits.rules.activities.size(), limits.places);
    person.guest_number = static_cast<uint16_t>(guest_number);
    require((person.doing == Doing::travelling) == (person.journey.path != nullptr), "person '",
            person.key, "' does not hang together");
}

} // namespace

void read_person_of_format_1(Archive& archive, PersonTables& tables, uint32_t slot,
                             const PersonLimits& limits) {
    Person& person = tables.records[slot];
    archive.field("generation", person.generation);
    archive.field("alive", person.alive);
    if (!person.alive) {
        return;
    }
    String key;
    archive.key("key", key);
    person.key = key;
    describe_nature(archive, person.character, limits.rules, limits.words);
    describe_lists(archive, tables, slot, limits);
    read_living(archive, person, limits);
}

} // namespace thorp
