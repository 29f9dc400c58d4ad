/* What has happened, copied into the game's own array. */
#ifndef THORP_EVENTS_H
#define THORP_EVENTS_H

#include "thorp/world.h"

THORP_BEGIN_C

/* Skip kinds that you do not know. */
enum {
    /* Crucial. */
    THORP_EVENT_PERSON_ADDED = 1,   /* Those who are there at the start raise none. */
    THORP_EVENT_PERSON_REMOVED = 2, /* Their id is stale from now on. */
    THORP_EVENT_SHOWN = 3,          /* A body appears at `position`. A load raises one for each. */
    THORP_EVENT_HIDDEN = 4,
    THORP_EVENT_ORDER_DONE = 5,
    THORP_EVENT_ORDER_FAILED = 6,   /* `text` is the reason; orders.h lists them. */
    THORP_EVENT_COMMAND_FAILED = 7, /* `text` says why. */

    THORP_EVENT_HELD = 11,     /* `text` is the owner whose hold has come into effect. */
    THORP_EVENT_RELEASED = 12, /* They are their own again. */
    THORP_EVENT_KNOCKED_OUT = 13,
    THORP_EVENT_REVIVED = 14,
    /* At `position`, of `text` unless you killed them. Then they are removed. */
    THORP_EVENT_DIED = 15,
    THORP_EVENT_WARPED = 16,  /* To `position`. */
    THORP_EVENT_CLAIMED = 17, /* `text` is the verb for `subject`: time to start an animation. */
    THORP_EVENT_USED = 18,    /* `text` is "done", "refused" or "stumbled". */
    THORP_EVENT_THING_CHANGED = 19,   /* `text` is the state of `subject`, at `position`. */
    THORP_EVENT_QUESTION = 20,        /* See thorp_world_set_asking. */
    THORP_EVENT_GATHERING_BEGAN = 21, /* `text` is its key, and `place` is where. */
    THORP_EVENT_GATHERING_ENDED = 22,
    /* Of the incident `subject`. `text` is "saw", "heard", "found", "told" or "reported"; `other`
     * is who told them; and `value` is 1 if they know who did it. */
    THORP_EVENT_LEARNED = 23,
    THORP_EVENT_REACTED = 25, /* To the incident `subject`. `text` is how, such as "flee". */

    THORP_EVENT_BUILT = 27, /* The place `subject` now stands, and people walk round it. */
    /* Of the place `subject`. `text` is "begun", "improved", "decayed", "abandoned", "reoccupied"
     * or "pulled_down", and `value` how often it has been improved. */
    THORP_EVENT_BUILDING_CHANGED = 28,
    /* The ship `subject` has docked at `place`, and traded `value` coins' worth. */
    THORP_EVENT_SHIP = 30,
    /* The faction `subject` has taken the decision `text`, perhaps for `place`. */
    THORP_EVENT_DECIDED = 31,
    THORP_EVENT_PLANNER_FAILED = 32, /* The planner `subject`. `text` is "failed" or "hangs". */

    /* Ids of people still hold, but the numbers of zones, places and activities may have changed.
     */
    THORP_EVENT_RELOADED = 33,
    /* For a pack: all the files of the zone `subject`, whose number is `value`, are in memory. */
    THORP_EVENT_ZONE_LOADED = 34,
    THORP_EVENT_ZONE_UNLOADED = 35,
    THORP_EVENT_ZONE_FAILED = 36, /* `text` is the cause. It is tried again while it is wanted. */
    /* The guest named `subject`, whose number is `value`. A host's `text` says why they left, or is
       "returned" for one who has taken their place back after a crash. */
    THORP_EVENT_PLAYER_JOINED = 37,
    THORP_EVENT_PLAYER_LEFT = 38,
    /* Like THORP_EVENT_CLAIMED, and with its ticket, but before the host has logged it. It is only
     * a hint, for starting an animation: it may be missing, or come to nothing. */
    THORP_EVENT_CLAIM_HEARD = 39,
    /* The town of player `value` differs from the host's, in the subsystem `text`. */
    THORP_EVENT_DIVERGED = 40,
    /* A guest has gone on from a snapshot; `text` is "repaired" or "caught_up". It has just been
       given the crucial events that it missed, and its bodies anew. */
    THORP_EVENT_RESYNCED = 41,
    /* For a guest: `subject` is "cut_off", "playing", "ended" or "lost", and `text` the cause. */
    THORP_EVENT_SESSION_CHANGED = 42,

    /* Crucial if it answers a command, and otherwise background. `text` is the topic of a fact,
     * with its key in `subject`, and its `other` and `value`; see lives.h. */
    THORP_EVENT_CHANGED = 26,
    /* Background. */
    /* `text` is "born", "courting", "married", "taken_in" or "inherited", with an `other`; "aged",
     * "moved", "new_job", "retired" or "visiting", with a `subject`; "settled" or "leaving". */
    THORP_EVENT_MILESTONE = 29,
    /* Only with THORP_WORLD_KEEPS_DIARY: what someone does from now on. `text` is the key of an
     * activity, at `place`; "travel", to `place`; or "ordered", "held", "reacting", "down" or
     * "waiting". `subject` is the place's key. Of several at one time the last counts, and one may
     * repeat the one before. */
    THORP_EVENT_DOING = 43,
    THORP_EVENT_GOSSIP = 24,  /* Like THORP_EVENT_LEARNED, for news that the town made itself. */
    THORP_EVENT_ACTIVITY = 8, /* One has begun. `text` is its key, and `place` is where. */
    THORP_EVENT_LOG = 9,      /* `text` is a message, and `person_key` the context that sent it. */
    THORP_EVENT_REMARK = 10   /* To `other`. `text` is "greeting", "bumped" or "pressed". */
};

typedef struct thorp_event {
    int32_t kind;
    uint32_t place; /* Or THORP_NO_INDEX. */
    int64_t time_milliseconds;
    uint64_t sequence;   /* Rises with every event, across both lanes. */
    thorp_ticket ticket; /* Of the command that this answers, or 0. */
    thorp_person_id person;
    thorp_person_id other;
    int64_t person_number; /* Your own; see thorp_labels. */
    thorp_text person_key;
    thorp_text text;
    thorp_text subject; /* The key of a thing, an incident or a fact. */
    thorp_text other_key;
    double value;
    uint64_t question;
    thorp_position position;
    /* How to show a log message; see thorp_log_def. */
    uint32_t log_slot;
    uint32_t log_colour;
    float log_seconds;
    uint32_t reserved;
} thorp_event;

enum {
    /* Never dropped. If the game leaves them, they fill a backlog, and then the world waits. */
    THORP_LANE_CRUCIAL = 0,
    /* Dropped, and counted in the view, when the lane is full. */
    THORP_LANE_BACKGROUND = 1
};

/* Takes up to `capacity` of a lane's events, oldest first, and gives their `count`. Pass
 * sizeof(thorp_event) as `event_size`. Their text is valid until the next call for that lane. Each
 * frame, empty the crucial lane, then take from the background lane while there is time. One thread
 * at a time. */
THORP_API thorp_status thorp_world_take_events(thorp_world* world, int32_t lane,
                                               thorp_event* events, uint32_t capacity,
                                               uint32_t event_size, uint32_t* count);

THORP_END_C

#endif
