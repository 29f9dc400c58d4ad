#include "thorp/orders.h"

#include "api/sending.hpp"

using namespace thorp;

void thorp_order_def_init(thorp_order_def* def, uint32_t size) {
    thorp_order_def defaults{};
    defaults.kind = THORP_ORDER_GO;
    defaults.who_count = 1;
    initialise(def, size, defaults);
}

thorp_status thorp_world_order(thorp_world* world, const thorp_order_def* def,
                               thorp_ticket* ticket) {
    return send_made(world, ticket, [&](const Driver& driver) {
        check_flags(checked_def(def).flags, THORP_ORDER_THEN_LEAVE);
        require(def->kind > 0 && def->kind <= static_cast<int32_t>(last_order_kind),
                "unknown kind of order ", def->kind);
        require(def->who_count >= 1 && def->who_count <= max_group_size, "an order is for 1 to ",
                max_group_size, " people");
        GiveOrder command{static_cast<OrderKind>(def->kind), {}};
        for (const thorp_person_ref& who : std::span(&not_null(def->who, "who"), def->who_count)) {
            command.who.push_back(checked_person(driver, who));
        }
        command.goal = driver.space().to_local(def->goal);
        command.then_leave = (def->flags & THORP_ORDER_THEN_LEAVE) != 0;
        if (command.what == OrderKind::join) {
            command.target = checked_person(driver, def->target, "target");
        }
        return command;
    });
}
