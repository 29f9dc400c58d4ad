/* Taking control of people. docs/control.md explains it.
 *
 * An order works watched or unwatched. It ends exactly once for each person that it names, with
 * THORP_EVENT_ORDER_DONE or with THORP_EVENT_ORDER_FAILED and one of these reasons:
 *
 *   no_such_person, dead, knocked_out, removed   They cannot be given it, or go on with it.
 *   avatar, held                                 Only a player moves them; another owner has them.
 *   displaced, released                          By a later order or hold; they were given back.
 *   off_floor, no_route, too_late                They cannot get there.
 *   blocked                                      Others kept them from nearing it for 3 minutes.
 *   no_such_target, target_gone                  The target is not in the town, or has left it.
 *   busy, alone                                  The target cannot talk now; nobody is left to.
 *   cornered                                     They have fled as far as they can.
 *   no_such_thing, no_such_verb, out_of_reach    They cannot claim the thing.
 *   locked, refused, stumbled                    They claimed it, and did not get it.
 *   resynced                                     In co-op, it ended in a way that was not kept.
 *
 * Afterwards, someone who is held waits for the next order, and anyone else goes back to their
 * life. */
#ifndef THORP_ORDERS_H
#define THORP_ORDERS_H

#include "thorp/world.h"

THORP_BEGIN_C

/* What may take someone who is held from their post. They come back to it, and to their order. */
enum {
    /* An urgent need, while they stand, wait or reach a point of a patrol. */
    THORP_ALLOW_NEEDS = 1,
    /* A chat with someone they know, while they stand, wait, go or patrol. */
    THORP_ALLOW_FRIENDS = 2
};

typedef struct thorp_hold_def {
    uint32_t struct_size;
    uint32_t interruptions;
    thorp_person_ref who;
    thorp_text owner; /* A key of your choice, such as a quest's; or empty. */
    int32_t priority;
    uint32_t reserved;
} thorp_hold_def;

/* An initialiser. */
THORP_API void thorp_hold_def_init(thorp_hold_def* def, uint32_t size);

/* A command. Takes someone from their own life. Up to 16 owners may hold one person. The one with
 * the highest priority, and of those the latest, is in effect: only its orders are taken. The
 * others wait their turn, and THORP_EVENT_HELD tells each when that comes. */
THORP_API thorp_status thorp_world_hold(thorp_world* world, const thorp_hold_def* def,
                                        thorp_ticket* ticket);

/* A command. Ends that owner's hold. For someone who is not held, it ends any order, ordered talk
 * or seat. */
THORP_API thorp_status thorp_world_release(thorp_world* world, thorp_person_ref who,
                                           thorp_text owner, thorp_ticket* ticket);

enum {
    /* Go to `goal`, within `milliseconds` if that is given. Several go as a party, which arrives
     * when its middle does. */
    THORP_ORDER_GO = 1,
    /* Gather in one circle. It is done for each as they get there, and they stay for
       `milliseconds`, or else until they are ordered otherwise. If an avatar is among them, they
       gather there. */
    THORP_ORDER_TALK = 2,
    /* Likewise, walk up to `target`, and join their circle or make one with them. */
    THORP_ORDER_JOIN = 3,
    /* Keep within `distance` (2 m) of `target`, for `milliseconds` or else for good. While a lock
       or an obstacle bars the way, they wait; so does a patrol. */
    THORP_ORDER_FOLLOW = 4,
    /* Run until `distance` (20 m) from `target`, or without one from `goal`, or through a door to
       another zone; for at most `milliseconds`. */
    THORP_ORDER_FLEE = 5,
    /* Go round `points`, `laps` times or else for good, and pause `milliseconds` at each. */
    THORP_ORDER_PATROL = 6,
    /* Turn to `target`, or without one to `goal`, and keep doing so for `milliseconds`. */
    THORP_ORDER_FACE = 7,
    /* Stand, for `milliseconds` or else for good. */
    THORP_ORDER_WAIT = 8,
    /* Claim `verb` on `thing`, within 1.5 m; see things.h. An avatar may be given this. If the verb
     * occupies a slot, the order is done once they are in it, and they keep it for `milliseconds`,
     * or else until its lease ends or they are ordered otherwise. Any other verb takes at least
     * `milliseconds`. */
    THORP_ORDER_USE = 9
};

enum {
    /* Within 1 m of the goal a go is done, and they are removed. */
    THORP_ORDER_FLAG_THEN_LEAVE = 1,
    THORP_ORDER_FLAG_RUN = 2,     /* For any order that takes them somewhere. */
    THORP_ORDER_FLAG_APPROACH = 4 /* Walk to the thing first, if it is out of reach. */
};

typedef struct thorp_order_def {
    uint32_t struct_size;
    uint32_t flags;
    int32_t kind;       /* THORP_ORDER_GO by default. */
    uint32_t who_count; /* 1, the default, to 64. */
    const thorp_person_ref* who;
    thorp_text owner; /* Of their hold, if they are held. */
    thorp_position goal;
    thorp_person_ref target;
    double distance; /* 0 for the usual. */
    int64_t milliseconds;
    const thorp_position* points;
    uint32_t point_count; /* 2 to 64. */
    uint32_t laps;
    thorp_text thing;
    thorp_text verb;
} thorp_order_def;

/* An initialiser. */
THORP_API void thorp_order_def_init(thorp_order_def* def, uint32_t size);

/* A command. Gives an order, in place of any that they have. The events that end it carry its
 * ticket. A flag or a field that its kind has no use for is refused; only `goal` is then ignored.
 */
THORP_API thorp_status thorp_world_order(thorp_world* world, const thorp_order_def* def,
                                         thorp_ticket* ticket);

/* A command. Moves anyone at once. They keep their order and where they were going, and lose any
 * seat. It is answered by THORP_EVENT_WARPED, or by THORP_EVENT_ORDER_FAILED with its ticket. */
THORP_API thorp_status thorp_world_warp(thorp_world* world, thorp_person_ref who,
                                        const thorp_position* position, thorp_ticket* ticket);

/* A command. They drop their order, company and seat, and lie where they are until they are
 * revived, or for `milliseconds` if that is not 0. Holds on them stay. */
THORP_API thorp_status thorp_world_knock_out(thorp_world* world, thorp_person_ref who,
                                             int64_t milliseconds, thorp_ticket* ticket);

/* A command. Someone who is knocked out gets up. The dead do not. */
THORP_API thorp_status thorp_world_revive(thorp_world* world, thorp_person_ref who,
                                          thorp_ticket* ticket);

/* A command. Frees all that they held, their home and their work too, and removes them. */
THORP_API thorp_status thorp_world_kill(thorp_world* world, thorp_person_ref who,
                                        thorp_ticket* ticket);

THORP_END_C

#endif
