#include "api/sending.hpp"

using namespace thorp;

namespace {

constexpr double left_to_thorp = -1;
constexpr float usual_resend_m = 2;

bool is_close_to(const Observe& sent, const Observe& wanted, float resend_m) {
    return sent.radius_m == wanted.radius_m && sent.position.zone == wanted.position.zone &&
           distance(sent.position.at, wanted.position.at) < resend_m;
}

} // namespace

void thorp_observe_def_init(thorp_observe_def* def, uint32_t size) {
    thorp_observe_def defaults{};
    defaults.resend_distance = left_to_thorp;
    initialise(def, size, defaults);
}

thorp_status thorp_world_observe(thorp_world* world, const thorp_observe_def* given_def,
                                 thorp_ticket* ticket) {
    return with_world(world, [&](Driver& driver) -> thorp_status {
        const thorp_observe_def def = checked_def(given_def);
        const Observe command{checked_key(def.key, "key"), driver.space().to_local(def.position),
                              checked_metres(driver, def.radius, "radius")};
        const float resend_m = checked_metres(driver, def.resend_distance, "resend_distance");
        const std::scoped_lock lock(world->observers_mutex);
        const Refusals& refusals = driver.outbox().refusals();
        auto& sent = world->observers_as_sent;
        const auto same_key = [&](const auto& other) { return other.command.key == command.key; };
        const auto is_refused = [&](auto& other) {
            return refusals.may_include(other.ticket, other.refusals_seen);
        };
        const auto last = std::find_if(sent.begin(), sent.end(), same_key);
        Ticket given = 0;
        thorp_status status = THORP_OK;
        if (last == sent.end() || is_refused(*last) ||
            !is_close_to(last->command, command, resend_m < 0 ? usual_resend_m : resend_m)) {
            const uint64_t refusals_before = refusals.count();
            status = send(driver, command, &given, ChannelKind::background);
            if (status == THORP_OK) {
                // Those that were refused must not use up the room of those that were not.
                const bool is_full = sent.size() == max_observers;
                std::erase_if(sent, [&](auto other) {
                    return same_key(other) || (is_full && is_refused(other));
                });
            }
            if (status == THORP_OK && command.radius_m > 0 && sent.size() < max_observers) {
                sent.push_back({command, given, refusals_before});
            }
        }
        if (ticket != nullptr) {
            *ticket = given;
        }
        return status;
    });
}

void thorp_person_def_init(thorp_person_def* def, uint32_t size) { initialise(def, size); }

thorp_status thorp_world_add_person(thorp_world* world, const thorp_person_def* given_def,
                                    thorp_ticket* ticket) {
    return with_world(world, [&](Driver& driver) {
        const thorp_person_def def = checked_def(given_def);
        check_flags(def.flags, THORP_PERSON_HELD | THORP_PERSON_AVATAR);
        const AddPerson command{checked_key(def.key, "key"),
                                driver.space().to_local(def.position),
                                checked_metres(driver, def.speed, "speed"),
                                checked_float(def.facing, "facing"),
                                (def.flags & THORP_PERSON_HELD) != 0,
                                (def.flags & THORP_PERSON_AVATAR) != 0,
                                optional_key(def.culture, "culture"),
                                checked_labels(def.labels)};
        return send(driver, command, ticket);
    });
}

thorp_status thorp_world_remove_person(thorp_world* world, thorp_person_ref who,
                                       thorp_ticket* ticket) {
    return send_made(world, ticket, [&](const Driver& driver) {
        return SetCondition{checked_person(driver, who), Condition::removed};
    });
}

thorp_status thorp_world_set_labels(thorp_world* world, thorp_person_ref who,
                                    const thorp_labels* labels, thorp_ticket* ticket) {
    return send_made(world, ticket, [&](const Driver& driver) {
        return SetLabels{checked_person(driver, who), checked_labels(not_null(labels, "labels"))};
    });
}

thorp_status thorp_world_set_manners(thorp_world* world, thorp_person_ref who, uint32_t manners,
                                     thorp_ticket* ticket) {
    return send_made(world, ticket, [&](const Driver& driver) {
        check_flags(manners, THORP_MANNERS_SOCIAL | THORP_MANNERS_AVOIDANCE);
        return SetManners{checked_person(driver, who), (manners & THORP_MANNERS_SOCIAL) != 0,
                          (manners & THORP_MANNERS_AVOIDANCE) != 0};
    });
}

void thorp_obstacle_def_init(thorp_obstacle_def* def, uint32_t size) {
    thorp_obstacle_def defaults{};
    defaults.height = left_to_thorp;
    initialise(def, size, defaults);
}

thorp_status thorp_world_block(thorp_world* world, const thorp_obstacle_def* given_def,
                               thorp_ticket* ticket) {
    return with_world(world, [&](Driver& driver) {
        const thorp_obstacle_def def = checked_def(given_def);
        check_flags(def.flags, THORP_OBSTACLE_BLOCKS_SIGHT);
        require(def.point_count >= 3 && def.point_count <= max_obstacle_points,
                "an obstacle must have 3 to ", max_obstacle_points, " points");
        const ZoneSpace& space = driver.space();
        Block command{checked_key(def.key, "key"), def.zone, {}};
        for (const thorp_vec3& point :
             std::span(&not_null(def.points, "points"), def.point_count)) {
            command.outline.push_back(space.to_point(point).at - space.origin_of(def.zone));
        }
        command.outline = checked_outline(std::move(command.outline));
        command.z = to_metres(space.to_point(def.points[0]).z);
        const float height_m = checked_metres(driver, def.height, "height");
        command.height_m = height_m < 0 ? command.height_m : height_m;
        command.blocks_sight = (def.flags & THORP_OBSTACLE_BLOCKS_SIGHT) != 0;
        return send(driver, command, ticket);
    });
}

thorp_status thorp_world_unblock(thorp_world* world, thorp_text key, thorp_ticket* ticket) {
    return with_world(world, [&](Driver& driver) {
        return send(driver, Unblock{checked_key(key, "key")}, ticket);
    });
}

thorp_status thorp_world_skip(thorp_world* world, int64_t milliseconds, thorp_ticket* ticket) {
    return with_world(world,
                      [&](Driver& driver) { return send(driver, Skip{milliseconds}, ticket); });
}

thorp_status thorp_world_skip_to_hour(thorp_world* world, double hour, thorp_ticket* ticket) {
    return with_world(world, [&](Driver& driver) {
        return send(driver, SkipToHour{checked_float(hour, "hour")}, ticket);
    });
}

thorp_status thorp_world_set_calendar_pace(thorp_world* world, double pace, thorp_ticket* ticket) {
    return with_world(world, [&](Driver& driver) {
        return send(driver, SetCalendarPace{checked_float(pace, "pace")}, ticket);
    });
}

void thorp_pose_def_init(thorp_pose_def* def, uint32_t size) { initialise(def, size); }

thorp_status thorp_world_pose(thorp_world* world, const thorp_pose_def* given_def,
                              thorp_ticket* ticket) {
    const auto make = [&](const Driver& driver) {
        const thorp_pose_def def = checked_def(given_def);
        check_flags(def.flags, THORP_POSE_KEEP_ON_FLOOR);
        return Pose{checked_person(driver, def.who), driver.space().to_local(def.position),
                    checked_float(def.facing, "facing"), def.flags != 0};
    };
    return send_made(world, ticket, make, ChannelKind::background);
}

thorp_status thorp_world_stop_skip(thorp_world* world, thorp_ticket* ticket) {
    return with_world(world, [&](Driver& driver) { return send(driver, StopSkip{}, ticket); });
}

thorp_status thorp_world_hand_over(thorp_world* world, thorp_person_ref who, uint32_t to_engine,
                                   thorp_ticket* ticket) {
    return send_made(world, ticket, [&](const Driver& driver) {
        return HandOver{checked_person(driver, who), checked_switch(to_engine)};
    });
}

thorp_status thorp_world_set_asking(thorp_world* world, int64_t milliseconds, uint32_t usual_answer,
                                    thorp_ticket* ticket) {
    return with_world(world, [&](Driver& driver) {
        return send(driver, SetAsking{milliseconds, checked_switch(usual_answer)}, ticket);
    });
}

thorp_status thorp_world_reply(thorp_world* world, uint64_t question, uint32_t yes,
                               thorp_ticket* ticket) {
    return with_world(world, [&](Driver& driver) {
        return send(driver, Reply{question, checked_switch(yes)}, ticket);
    });
}

thorp_status thorp_world_set_rate(thorp_world* world, uint32_t ticks_per_second,
                                  thorp_ticket* ticket) {
    return with_world(
        world, [&](Driver& driver) { return send(driver, SetRate{ticks_per_second}, ticket); });
}
