#include "thorp/orders.h"

#include "api/sending.hpp"

using namespace thorp;

namespace {

/// An option that an order has no use for is a mistake, and would otherwise pass in silence.
void check_options(const thorp_order_def& def) {
    using enum OrderKind;
    constexpr std::array<std::string_view, 9> names{"go",     "talk", "join", "follow", "flee",
                                                    "patrol", "face", "wait", "use"};
    const auto only_for = [&](bool is_given, std::string_view option,
                              std::initializer_list<OrderKind> kinds) {
        require(!is_given || std::ranges::count(kinds, static_cast<OrderKind>(def.kind)) > 0,
                "an order to ", names[def.kind - 1], " takes no '", option, "'");
    };
    const bool runs = (def.flags & THORP_ORDER_FLAG_RUN) != 0;
    const bool approaches = (def.flags & THORP_ORDER_FLAG_APPROACH) != 0;
    only_for((def.flags & THORP_ORDER_FLAG_THEN_LEAVE) != 0, "then_leave", {go});
    only_for(runs, "run", {go, talk, join, follow, flee, patrol, use});
    only_for(approaches, "approach", {use});
    only_for(def.target.id.bits != 0 || def.target.key.size != 0, "target",
             {join, follow, flee, face});
    only_for(def.distance != 0, "distance", {follow, flee});
    only_for(def.point_count != 0, "points", {patrol});
    only_for(def.laps != 0, "laps", {patrol});
    only_for(def.thing.size != 0, "thing", {use});
    only_for(def.verb.size != 0, "verb", {use});
    require(def.kind != THORP_ORDER_USE || !runs || approaches,
            "an order to use takes 'run' only with 'approach'");
}

OrderTerms checked_terms(const Driver& driver, const thorp_order_def& def) {
    require(def.point_count <= max_patrol_points, "a patrol may have up to ", max_patrol_points,
            " points");
    OrderTerms terms{.goal = driver.space().to_local(def.goal),
                     .then_leave = (def.flags & THORP_ORDER_FLAG_THEN_LEAVE) != 0,
                     .runs = (def.flags & THORP_ORDER_FLAG_RUN) != 0,
                     .approaches = (def.flags & THORP_ORDER_FLAG_APPROACH) != 0,
                     .distance_m = checked_metres(driver, def.distance, "distance"),
                     .span = def.milliseconds,
                     .laps = def.laps};
    for (uint32_t index = 0; index < def.point_count; ++index) {
        terms.points.push_back(driver.space().to_local((&not_null(def.points, "points"))[index]));
    }
    return terms;
}

} // namespace

void thorp_order_def_init(thorp_order_def* def, uint32_t size) {
    thorp_order_def defaults{};
    defaults.kind = THORP_ORDER_GO;
    defaults.who_count = 1;
    initialise(def, size, defaults);
}

thorp_status thorp_world_order(thorp_world* world, const thorp_order_def* given_def,
                               thorp_ticket* ticket) {
    return send_made(world, ticket, [&](const Driver& driver) {
        const thorp_order_def def = checked_def(given_def);
        check_flags(def.flags,
                    THORP_ORDER_FLAG_THEN_LEAVE | THORP_ORDER_FLAG_RUN | THORP_ORDER_FLAG_APPROACH);
        require(def.kind > 0 && def.kind <= static_cast<int32_t>(last_order_kind),
                "unknown kind of order ", def.kind);
        require(def.who_count >= 1 && def.who_count <= max_group_size, "an order is for 1 to ",
                max_group_size, " people");
        check_options(def);
        GiveOrder command{static_cast<OrderKind>(def.kind), {}};
        for (const thorp_person_ref& who : std::span(&not_null(def.who, "who"), def.who_count)) {
            command.who.push_back(checked_person(driver, who));
        }
        command.terms = checked_terms(driver, def);
        command.target = optional_person(driver, def.target, "target");
        command.owner = optional_key(def.owner, "owner");
        command.thing = optional_key(def.thing, "thing");
        command.verb = optional_key(def.verb, "verb");
        return command;
    });
}

void thorp_hold_def_init(thorp_hold_def* def, uint32_t size) { initialise(def, size); }

thorp_status thorp_world_hold(thorp_world* world, const thorp_hold_def* given_def,
                              thorp_ticket* ticket) {
    return send_made(world, ticket, [&](const Driver& driver) {
        const thorp_hold_def def = checked_def(given_def);
        const uint32_t allowed = def.interruptions;
        check_flags(allowed, THORP_ALLOW_NEEDS | THORP_ALLOW_FRIENDS);
        return TakeHold{checked_person(driver, def.who),
                        {optional_key(def.owner, "owner"), def.priority,
                         (allowed & THORP_ALLOW_NEEDS) != 0, (allowed & THORP_ALLOW_FRIENDS) != 0}};
    });
}

thorp_status thorp_world_release(thorp_world* world, thorp_person_ref who, thorp_text owner,
                                 thorp_ticket* ticket) {
    return send_made(world, ticket, [&](const Driver& driver) {
        return Release{checked_person(driver, who), optional_key(owner, "owner")};
    });
}

thorp_status thorp_world_warp(thorp_world* world, thorp_person_ref who,
                              const thorp_position* position, thorp_ticket* ticket) {
    return send_made(world, ticket, [&](const Driver& driver) {
        return Warp{checked_person(driver, who),
                    driver.space().to_local(not_null(position, "position"))};
    });
}

thorp_status thorp_world_knock_out(thorp_world* world, thorp_person_ref who, int64_t milliseconds,
                                   thorp_ticket* ticket) {
    return send_made(world, ticket, [&](const Driver& driver) {
        return SetCondition{checked_person(driver, who), Condition::knocked_out, milliseconds};
    });
}

thorp_status thorp_world_revive(thorp_world* world, thorp_person_ref who, thorp_ticket* ticket) {
    return send_made(world, ticket, [&](const Driver& driver) {
        return SetCondition{checked_person(driver, who), Condition::well};
    });
}

thorp_status thorp_world_kill(thorp_world* world, thorp_person_ref who, thorp_ticket* ticket) {
    return send_made(world, ticket, [&](const Driver& driver) {
        return SetCondition{checked_person(driver, who), Condition::dead};
    });
}
