// The comment on each key is its entry in the class reference. Run tools/generate after a change.
#include "dictionaries.hpp"

namespace thorp::godot {
namespace {

int64_t index_or_none(uint32_t index) { return index == THORP_NO_INDEX ? -1 : int64_t{index}; }

} // namespace

/// dictionary clock
Variant clock_dictionary(const thorp_view& view) {
    const auto has = [&](uint32_t flag) { return (view.flags & flag) != 0; };
    return Variant::dictionary({
        /// float: The time of day on the town's clock: from 0 to 24, unless its calendar differs.
        {"hour", view.hour},
        /// int: Midnights since the town began.
        {"day", view.day},
        /// int: An index into the `weekdays` of [method get_facts].
        {"weekday", view.weekday},
        /// int: From 1.
        {"day_of_season", view.day_of_season},
        /// int: An index into the `seasons` of [method get_facts].
        {"season", view.season},
        /// int: From 1.
        {"year", view.year},
        /// float: Simulation time since the town began. Walks and orders follow it.
        {"seconds", seconds_of(view.time_milliseconds)},
        /// float: Calendar time since the town began, which the hour and the date come from.
        {"calendar_seconds", seconds_of(view.calendar_milliseconds)},
        /// float: As [method set_calendar_pace] last set it; 1 at first.
        {"calendar_pace", view.calendar_pace},
        /// float: The length of a tick, in seconds.
        {"tick_seconds", seconds_of(view.tick_milliseconds)},
        /// int: How many people there are.
        {"people", view.people},
        /// int: How many of them have a body.
        {"bodies", view.body_count},
        /// bool: A [method skip] is under way.
        {"skipping", has(THORP_VIEW_SKIPPING)},
        /// float: The `seconds` at which the latest skip began. Use it for a progress bar.
        {"skip_start", seconds_of(view.skip_start_milliseconds)},
        /// float: The `seconds` at which the latest skip ends.
        {"skip_end", seconds_of(view.skip_end_milliseconds)},
        /// bool: A threaded town stands still, because its speed is 0 or its node is paused.
        {"paused", has(THORP_VIEW_PAUSED)},
        /// bool: The town stands still until its events are taken.
        {"waiting_for_game", has(THORP_VIEW_WAITING_FOR_GAME)},
        /// int: How many background events have been dropped so far.
        {"dropped_events", view.dropped_events},
        /// bool: A co-op guest has lost its link, and stands still until it has another.
        {"cut_off", has(THORP_VIEW_CUT_OFF)},
        /// bool: A replay has ended, and its recording was never finished, as after a crash.
        {"cut_short", has(THORP_VIEW_CUT_SHORT)},
    });
}

/// dictionary body
Variant body_dictionary(const Running& running, const thorp_body& body) {
    const GameSpace& space = running.space;
    const auto has = [&](uint32_t flag) { return (body.flags & flag) != 0; };
    const auto vector_of = [&](std::span<const float, 3> parts) {
        return space.vector_of({parts[0], parts[1], parts[2]});
    };
    Variant statuses = Variant::empty(Type::array);
    for (uint64_t left = body.statuses; left != 0; left &= left - 1) {
        statuses.append(key_of(running.statuses, static_cast<uint32_t>(std::countr_zero(left))));
    }
    return Variant::dictionary({
        /// vector: The point on the floor under its centre.
        {"at", space.vector_of(body.at)},
        /// String: The key of its zone.
        {"zone", key_of(running.zones, body.zone)},
        /// float: Which way it faces, like a node's rotation. It may be moving another way.
        {"rotation", space.rotation_of(body.facing)},
        /// float: How far the head is turned from `rotation`, in radians.
        {"head_turn", space.turn_of(body.head_facing - body.facing)},
        /// vector: In the scene's units a second. Its length tells standing, walking and running.
        {"velocity", vector_of(body.velocity)},
        /// float: The size of a collider for it.
        {"radius", body.radius},
        /// int: The id of whom they look at, or 0.
        {"gaze", body.gaze.bits},
        /// int: A number that those who talk together share, or 0.
        {"circle", body.circle},
        /// int: A number that those who walk together share, or 0.
        {"party", body.party},
        /// String: The key of the activity that they have begun, such as "work"; or empty.
        {"activity", key_of(running.activities, body.activity)},
        /// float: The clock's `seconds` when that began. Start a looping clip so far in.
        {"activity_began", seconds_of(body.activity_began_milliseconds)},
        /// String: The animation of the slot that they use, such as "sit" or "lie"; or empty.
        {"animation", key_of(running.animations, body.animation)},
        /// String: The animation of their deed or their step of work, such as "give"; or empty.
        {"action", key_of(running.animations, body.action)},
        /// String: The key of the good that they have in their hands; or empty.
        {"carries", key_of(running.goods, body.carries)},
        /// Array: The keys of their statuses, such as "drunk".
        {"statuses", statuses},
        /// vector: In a slot, exactly where that is, even off the floor. Otherwise where they stay
        /// or are going, their place in a queue, or the middle of their circle.
        {"spot", space.vector_of(body.spot)},
        /// vector: After [method hand_over], how thorp would move it.
        {"suggested_velocity", vector_of(body.suggested_velocity)},
        /// float: After [method hand_over], which way thorp would turn it. In a slot, the slot's.
        {"suggested_rotation", space.rotation_of(body.suggested_facing)},
        /// int: Your own, from [method add_person] or [method set_labels].
        {"number", body.number},
        /// int: How they react to an incident: 0 not at all, 1 flee, 2 cower, 3 watch, 4 report, 5
        /// investigate or patrol, 8 leave the town, 9 go after someone for a deed, 10 talk with a
        /// player.
        {"reaction", body.reaction},
        /// bool: It is a player's.
        {"avatar", has(THORP_BODY_AVATAR)},
        /// bool: It is their turn to speak, or they make a remark.
        {"speaking", has(THORP_BODY_SPEAKING)},
        /// bool: They stand in a queue.
        {"queueing", has(THORP_BODY_QUEUEING)},
        /// bool: They lie where they fell.
        {"knocked_out", has(THORP_BODY_KNOCKED_OUT)},
        /// bool: Your game moves it; see [method hand_over].
        {"handed_over", has(THORP_BODY_HANDED_OVER)},
        /// bool: They are on a link, such as a ladder or a ferry.
        {"on_link", has(THORP_BODY_ON_LINK)},
        /// bool: They are beginning to use a thing, as by sitting down.
        {"entering", has(THORP_BODY_ENTERING)},
        /// bool: They are in a thing's slot, such as a seat or a bed.
        {"in_slot", has(THORP_BODY_IN_SLOT)},
        /// bool: They are getting out of that.
        {"leaving", has(THORP_BODY_LEAVING)},
    });
}

/// dictionary event
Variant event_dictionary(const Running& running, const thorp_event& event, const char* signal) {
    return Variant::dictionary({
        /// String: The name of its signal.
        {"kind", signal},
        /// float: The clock's `seconds` when it happened.
        {"seconds", seconds_of(event.time_milliseconds)},
        /// int: It rises with every event. Sort by it to put background events among the others.
        {"sequence", event.sequence},
        /// int: The ticket of the command that it answers, or 0.
        {"ticket", event.ticket},
        /// int: The id of the person whom it is about.
        {"person", event.person.bits},
        /// String: That person's key.
        {"key", view_of(event.person_key)},
        /// int: The `number` that you gave that person.
        {"number", event.person_number},
        /// int: The id of a second person.
        {"other", event.other.bits},
        /// String: The second person's key.
        {"other_key", view_of(event.other_key)},
        /// int: The id of a third person, who is spoken of.
        {"about", event.about.bits},
        /// String: The third person's key.
        {"about_key", view_of(event.about_key)},
        /// String: A word or a sentence, such as a reason.
        {"text", view_of(event.text)},
        /// String: The key of what it is about, such as a thing or an incident.
        {"subject", view_of(event.subject)},
        /// float: An amount.
        {"value", event.value},
        /// int: To give to [method reply].
        {"question", event.question},
        /// int: An index into the `places` of [method get_map], or -1.
        {"place", index_or_none(event.place)},
        /// String: That place's key.
        {"place_key", view_of(event.place_key)},
        /// vector: Where it happened.
        {"at", running.space.vector_of(event.position.at)},
        /// String: The key of the zone in which it happened.
        {"zone", key_of(running.zones, event.position.zone)},
        /// int: For [signal logged]: the message replaces the last in its slot, unless that is 0.
        {"log_slot", event.log_slot},
        /// Color: For [signal logged]: the colour to show it in.
        {"log_colour", Variant::colour(event.log_colour)},
        /// float: For [signal logged]: how long to show it.
        {"log_seconds", event.log_seconds},
    });
}

/// dictionary position
Variant position_dictionary(const Running& running, const thorp_position& position) {
    return Variant::dictionary({
        /// vector: The point.
        {"at", running.space.vector_of(position.at)},
        /// String: The key of its zone.
        {"zone", key_of(running.zones, position.zone)},
    });
}

/// dictionary where
Variant where_dictionary(const Running& running, const thorp_where& where) {
    return Variant::dictionary({
        /// vector: Where they are. Indoors, it is the door.
        {"at", running.space.vector_of(where.position.at)},
        /// String: The key of their zone.
        {"zone", key_of(running.zones, where.position.zone)},
        /// bool: They are on their way somewhere.
        {"travelling", (where.flags & THORP_WHERE_TRAVELLING) != 0},
        /// bool: They are inside a building that has no floor of its own.
        {"indoors", (where.flags & THORP_WHERE_INDOORS) != 0},
        /// bool: They have a body.
        {"has_body", where.detail == THORP_DETAIL_EMBODIED},
        /// int: Their level of detail: 0 abstract, 1 on an exact route, 2 with a body.
        {"detail", where.detail},
        /// String: The key of the activity that they do or travel for; or empty.
        {"activity", key_of(running.activities, where.activity)},
        /// int: The place that they are at, as an index into the `places` of [method get_map]; or
        /// -1.
        {"place", index_or_none(where.place)},
        /// int: Likewise, the place that they travel to; or -1.
        {"destination", index_or_none(where.destination)},
    });
}

/// dictionary route
Variant route_dictionary(const Running& running, const thorp_route& route) {
    Variant points = Variant::empty(Type::array);
    for (const thorp_position& point : std::span(route.points, route.point_count)) {
        points.append(position_dictionary(running, point));
    }
    return Variant::dictionary({
        /// Array: Its corners and both its ends, each with `at` and `zone`.
        {"points", points},
        /// float: In the scene's units.
        {"length", route.length},
        /// float: At the usual walking speed, with the time spent on links.
        {"seconds", route.seconds},
    });
}

Variant packed_ids(const thorp_people& people) {
    std::vector<int64_t> ids;
    for (const thorp_person_id id : std::span(people.ids, people.count)) {
        ids.push_back(static_cast<int64_t>(id.bits));
    }
    return Variant::packed(std::span<const int64_t>(ids));
}

Variant packed_bytes(thorp_bytes bytes) {
    return Variant::packed(
        std::span(static_cast<const uint8_t*>(bytes.data), static_cast<size_t>(bytes.size)));
}

} // namespace thorp::godot
