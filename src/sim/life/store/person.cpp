#include "sim/life/store/person.hpp"

namespace thorp {

void describe(Archive& archive, std::optional<float>& facing) {
    bool is_given = facing.has_value();
    float radians = facing.value_or(0);
    archive.field("is_given", is_given);
    archive.field("radians", radians, angle_range);
    if (archive.is_reading()) {
        facing = is_given ? std::optional(radians) : std::nullopt;
    }
}

void describe(Archive& archive, Appointment& appointment, const PersonLimits& limits) {
    archive.optional_index("entry", appointment.entry, max_schedule_entries);
    archive.field("gathering", appointment.gathering);
    archive.field("from", appointment.from, {-latest_time, 2 * latest_time});
    archive.optional_index("activity", appointment.activity, limits.rules.activities.size());
    archive.optional_index("place", appointment.place, limits.places);
    bool has_spot = appointment.spot.has_value();
    Position spot = appointment.spot.value_or(Position{});
    archive.field("has_spot", has_spot);
    archive.record("spot", spot, limits.zones);
    if (archive.is_reading() && has_spot) {
        appointment.spot = spot;
    }
    archive.begin_record("facing");
    describe(archive, appointment.facing);
    archive.end_record();
    archive.field("is_strict", appointment.is_strict);
    archive.field("mingles", appointment.mingles);
}

void describe(Archive& archive, Constraints& constraints, const PersonLimits& limits) {
    archive.field("unreachable", constraints.unreachable);
    archive.optional_index("urgent_need", constraints.urgent_need, limits.rules.needs.size());
    archive.field("hours_to_spare", constraints.hours_to_spare);
    archive.shared("appointment", constraints.appointment, limits);
    archive.field("is_confined", constraints.is_confined);
    archive.optional_index("confined_to", constraints.confined_to, limits.places);
}

void describe(Archive& archive, Situation& situation, const PersonLimits& limits) {
    archive.field("time", situation.time, time_range);
    archive.record("position", situation.position, limits.zones);
    archive.begin_record("needs");
    for (size_t need = 0; need < limits.rules.needs.size(); ++need) {
        archive.field(limits.rules.needs[need].key, situation.needs[need], {0, 1});
    }
    archive.end_record();
    archive.field("number", situation.number);
    archive.field("coins", situation.coins, {0, far_away});
    archive.optional_index("place", situation.place, limits.places);
    archive.optional_index("friend_at", situation.friend_at, limits.places);
    archive.optional_index("rival_at", situation.rival_at, limits.places);
    archive.optional_index("parent_at", situation.parent_at, limits.places);
    archive.optional_index("invited_at", situation.invited_at, limits.places);
    describe_row(archive, "invited_to", situation.invited_to, limits.rules.activities.size());
    describe_row(archive, "previous_activity", situation.previous_activity,
                 limits.rules.activities.size());
    bool is_friend_at_home = situation.is_friend_at_home;
    Charge charge = situation.charge;
    archive.field("is_friend_at_home", is_friend_at_home);
    archive.field("occasion", situation.occasion, Occasion::taken_along);
    archive.field("charge", charge, Charge::minding_walkers);
    if (archive.is_reading()) {
        situation.is_friend_at_home = is_friend_at_home;
        situation.charge = charge;
    }
    archive.field("full", situation.full);
    archive.sparse("constraints", situation.constraints, limits);
}

void describe(Archive& archive, Journey& journey, const PersonLimits& limits) {
    archive.field("errand", journey.errand, Errand::thing);
    archive.record("goal", journey.goal, limits.zones);
    archive.field("spot_seed", journey.spot_seed);
    archive.field("pace", journey.pace_mps, speed_range_mps);
    archive.field("speed", journey.speed_mps, speed_range_mps);
    archive.shared("path", journey.path, limits.zones);
    archive.field("trip_metres", journey.trip_m, {0, max_local_metres});
    archive.field("trip_doubt_metres", journey.trip_doubt_m);
    archive.field("departed_at", journey.departed_at, time_range);
    archive.field("is_to_spot", journey.is_to_spot);
    archive.field("is_by_the_way", journey.is_by_the_way);
    archive.field("exact", journey.exact);
    archive.field("replan_after_link", journey.replan_after_link);
}

void describe(Archive& archive, Membership& membership) {
    archive.field("has_arrived", membership.has_arrived);
    archive.field("has_met", membership.has_met);
    archive.field("is_bound", membership.is_bound);
    archive.optional_time("until", membership.until);
}

void describe(Archive& archive, Order& order, const PersonLimits& limits) {
    archive.field("kind", order.kind, last_order_kind);
    if (!order.is_active()) {
        return;
    }
    archive.shared("terms", order.terms, limits.zones);
    archive.ticket("ticket", order.ticket);
    archive.record("target", order.target);
    archive.index("leader", order.leader, max_people);
    archive.field("points_passed", order.points_passed);
    archive.optional_time("ends_at", order.ends_at);
    archive.field("reaction", order.reaction, last_reaction);
    describe(archive, "incident", order.incident);
    require(order.terms != nullptr &&
                (order.kind != OrderKind::patrol || !order.terms->points.empty()),
            "an order lacks its terms");
    require(order.reaction != Reaction::leave || order.incident == IncidentId::none,
            "an order to leave the town names an incident");
}

void describe(Archive& archive, Use& use) {
    archive.field("phase", use.phase, UsePhase::leaving);
    if (use.phase != UsePhase::none) {
        archive.index("thing", use.thing, max_things);
        archive.index("verb", use.verb, max_thing_verbs);
        archive.optional_index("slot", use.slot, max_thing_slots);
        archive.field("span", use.span, time_range);
    }
}

void describe(Archive& archive, Craft& craft, const Rules& rules) {
    archive.optional_index("recipe", craft.recipe, rules.recipes.size());
    archive.index("step", craft.step,
                  craft.recipe != no_index ? rules.recipes[craft.recipe].steps.size() : 1);
    archive.optional_time("due_at", craft.due_at);
    archive.field("left", craft.left, time_range);
}

void describe(Archive& archive, Duties& duties, const PersonLimits& limits) {
    archive.record("order", duties.order, limits);
    archive.records("holds", duties.holds, max_holds);
    archive.record("post", duties.post, limits.zones);
    archive.record("use", duties.use);
    archive.shared("labels", duties.labels);
    archive.record("feared", duties.fear.position, limits.zones);
    archive.field("fear_radius", duties.fear.radius_m, {0, max_zone_size_m});
    archive.field("fear_until", duties.fear.until, {0, 2 * latest_time});
    archive.optional_time("leaves_at", duties.departure.time);
    archive.optional_index("leaves_from", duties.departure.place, limits.places);
    archive.field("attempts_to_leave", duties.departure.attempts);
    if (archive.has_format(2)) {
        archive.optional_time("remind_at", duties.remind_at);
        archive.field("fell_at", duties.fell_at, time_range);
        archive.text("left_seat", duties.left_seat.thing, max_key_bytes);
        archive.text("left_seat_verb", duties.left_seat.verb, max_key_bytes);
        archive.record("craft", duties.craft, limits.rules);
        archive.field("poses", duties.pose.is_held);
        archive.optional_index("pose", duties.pose.animation, limits.rules.animations.size());
        archive.field("is_protected", duties.is_protected);
        archive.field("radius", duties.radius_m, {0, body_radius_range_m.high});
    }
}

namespace {

void describe_station(Archive& archive, Person& person, const PersonLimits& limits) {
    archive.field("random_seed", person.random_seed);
    archive.optional_index("cast", person.cast, limits.cast);
    archive.index("culture", person.culture, limits.rules.cultures.size());
    archive.field("systems", person.systems.bits);
    archive.field("speed", person.speed_mps, speed_range_mps);
    archive.field("status_pace", person.status_pace,
                  {speed_range_mps.low / speed_range_mps.high / 2,
                   2 * speed_range_mps.high / speed_range_mps.low});
    archive.field("heard_decrees", person.heard_decrees);
    archive.field("clock_offset_hours", person.clock_offset_hours, {-hours_per_day, hours_per_day});
    archive.optional_index("home", person.home, limits.places);
    archive.optional_index("job", person.job, limits.rules.jobs.size());
    archive.optional_index("workplace", person.workplace, limits.places);
    archive.optional_index("gives_birth_on", person.gives_birth_on, no_index);
    archive.field("is_avatar", person.is_avatar);
    archive.field("is_traveller", person.is_traveller);
    archive.field("needs_minding", person.needs_minding);
    archive.field("is_handed_over", person.is_handed_over);
    archive.field("has_manners", person.has_manners);
    archive.field("avoids", person.avoids);
}

void describe_doings(Archive& archive, Person& person, const PersonLimits& limits) {
    archive.field("doing", person.doing, Doing::down);
    archive.field("detail", person.detail, Detail::embodied);
    archive.optional_time("wake_at", person.wake_at);
    archive.field("wakes_by_calendar", person.wakes_by_calendar);
    archive.record("position", person.position, limits.zones);
    archive.field("has_spot", person.has_spot);
    archive.field("facing", person.facing, angle_range);
    archive.field("keeps_facing", person.keeps_facing);
    archive.optional_index("activity", person.activity, limits.rules.activities.size());
    archive.optional_index("place", person.place, limits.places);
    archive.optional_index("present_at", person.present_at, limits.places);
    archive.field("attendance", person.attendance, Attendance::worker);
    archive.optional_time("began_at", person.began_at);
    archive.optional_time("chooses_at", person.chooses_at);
    archive.optional_time("tries_at", person.tries_at);
    describe_row(archive, "tempted_to", person.tempted_to, limits.rules.deeds.size());
    archive.field("next_occasion", person.next_occasion, Occasion::taken_along);
    archive.field("keeps_appointment", person.keeps_appointment);
    archive.field("is_interrupted", person.is_interrupted);
    archive.field("gathering", person.gathering);
    archive.field("guest_number", person.guest_number);
    archive.sparse("duties", person.duties, limits);
    archive.record("membership", person.membership);
    archive.record("situation", person.situation, limits);
    archive.record("journey", person.journey, limits);
    archive.record("timeline", person.timeline, limits.rules.activities.size(), limits.places);
}

} // namespace

void describe(Archive& archive, Person& person, const PersonLimits& limits) {
    archive.field("generation", person.generation);
    archive.field("alive", person.alive);
    archive.field("is_away", person.is_away);
    if (!person.alive && !person.is_away) {
        return;
    }
    String key(person.key.view());
    archive.key("key", key);
    if (archive.is_reading()) {
        person.key = key;
    }
    describe(archive, "tag", person.tag);
    archive.field("is_noted", person.is_noted);
    archive.field("is_chronicled", person.is_chronicled);
    archive.record("character", person.character, limits.rules, limits.words);
    if (person.alive) {
        describe_station(archive, person, limits);
        describe_doings(archive, person, limits);
    }
}

void check_hangs_together(const Person& person) {
    const bool may_be_on_a_trip = person.detail == Detail::abstract &&
                                  person.journey.errand == Errand::place &&
                                  !person.journey.replan_after_link && person.position.zone == 0 &&
                                  person.journey.goal.zone == 0;
    require((person.doing == Doing::travelling || person.journey.path == nullptr) &&
                (may_be_on_a_trip || !person.is_on_a_trip()) &&
                (person.doing == Doing::using_thing) ==
                    (person.use().phase >= UsePhase::claiming) &&
                (person.is_at_rest() || !person.wakes_by_calendar) &&
                (person.attendance == Attendance::none || person.place != no_index) &&
                (person.activity != no_index || person.began_at == never) &&
                (person.job == no_index) == (person.workplace == no_index),
            "person '", person.key, "' does not hang together");
}

} // namespace thorp
