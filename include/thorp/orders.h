/* Telling people what to do. These are commands; see commands.h.
 *
 * An order works watched or unwatched. It ends exactly once for each person that it names, with
 * THORP_EVENT_ORDER_DONE or with THORP_EVENT_ORDER_FAILED and one of these reasons:
 *
 *   no_such_person  avatar          It cannot be given to them.
 *   off_floor  no_such_target       It names something that is not there.
 *   no_route                        There is no way there.
 *   blocked                         Others have kept them from getting nearer for three minutes.
 *   busy  alone                     The target cannot talk now; nobody is left to talk to.
 *   displaced                       A later order took its place. */
#ifndef THORP_ORDERS_H
#define THORP_ORDERS_H

#include "thorp/world.h"

THORP_BEGIN_C

enum {
    /* Walk to `goal`. Several walk as a party, which arrives when its middle does. */
    THORP_ORDER_GO = 1,
    /* Gather in one circle. It is done for each as they get there, and they stay until they are
     * ordered otherwise. If an avatar is among them, they gather there. */
    THORP_ORDER_TALK = 2,
    /* Likewise, walk up to `target`, and join their circle or make one with them. */
    THORP_ORDER_JOIN = 3
};

enum {
    THORP_ORDER_THEN_LEAVE = 1 /* Within 1 m of the goal the order is done, and they are removed. */
};

typedef struct thorp_order_def {
    uint32_t struct_size;
    uint32_t flags;
    int32_t kind;       /* THORP_ORDER_GO by default. */
    uint32_t who_count; /* 1, the default, to 64. */
    const thorp_person_ref* who;
    thorp_position goal;
    thorp_person_ref target;
} thorp_order_def;

THORP_API void thorp_order_def_init(thorp_order_def* def, uint32_t size);

THORP_API thorp_status thorp_world_order(thorp_world* world, const thorp_order_def* def,
                                         thorp_ticket* ticket);

THORP_END_C

#endif
