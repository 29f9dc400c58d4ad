/* The bodies as they stood after the latest tick, copied into the game's own array. */
#ifndef THORP_VIEW_H
#define THORP_VIEW_H

#include "thorp/world.h"

THORP_BEGIN_C

/* What a body is doing, for choosing its animation. */
enum {
    THORP_BODY_ON_LINK = 1, /* On a ladder, a ferry or the like. */
    THORP_BODY_AVATAR = 2,  /* A player's. */
    /* Do not interpolate: since the last view that you copied in full, however many ticks ago that
     * was, it has appeared or been moved without walking. */
    THORP_BODY_JUMPED = 4,
    THORP_BODY_SPEAKING = 8,     /* They are saying something. */
    THORP_BODY_QUEUEING = 16,    /* Waiting in a queue. */
    THORP_BODY_KNOCKED_OUT = 32, /* Lying where they fell. */
    THORP_BODY_HANDED_OVER = 64, /* The game moves it. */
    THORP_BODY_ENTERING = 128,   /* Beginning to use a thing. */
    THORP_BODY_IN_SLOT = 256,    /* Holding a thing's slot, such as a seat. */
    THORP_BODY_LEAVING = 512     /* Getting out of that slot. */
};

typedef struct thorp_body {
    thorp_person_id person;
    thorp_vec3 at; /* On the floor, under its centre. */
    uint32_t zone;
    uint32_t flags;
    float velocity[3];
    float facing;
    float head_facing;
    float radius;
    thorp_person_id gaze; /* Whom they look at; or nobody. */
    /* Those who talk or walk together share a number. Otherwise it is 0. */
    uint32_t circle;
    uint32_t party;
    uint32_t activity;  /* That they have begun, as in thorp_town_facts; or THORP_NO_INDEX. */
    uint32_t animation; /* Of the slot that they are in; likewise. */
    int64_t activity_began_milliseconds;
    /* Where they stay or are going; their place in a queue; the middle of their circle; or
     * exactly their slot, even if that is off the floor. */
    thorp_vec3 spot;
    /* How thorp would move it, for a body that is handed over. In a slot, the slot's facing. */
    float suggested_velocity[3];
    float suggested_facing;
    int64_t number;    /* Your own; see thorp_labels. */
    int32_t reaction;  /* To an incident; see lives.h. */
    uint32_t carries;  /* A good, as in thorp_town_facts; or THORP_NO_INDEX. */
    uint64_t statuses; /* A bit for each that they have, the first in thorp_town_facts lowest. */
    uint32_t action;   /* The animation of their deed or their step of work; or THORP_NO_INDEX. */
    uint32_t reserved;
} thorp_body;

/* What the world as a whole is doing. */
enum {
    THORP_VIEW_SKIPPING = 1,         /* A skip is under way. */
    THORP_VIEW_WAITING_FOR_GAME = 2, /* The backlog of crucial events is full. */
    THORP_VIEW_PAUSED = 4,           /* Its speed is 0. */
    THORP_VIEW_CUT_OFF = 8,   /* A guest has lost its link, and holds still until it has another. */
    THORP_VIEW_CUT_SHORT = 16 /* A replay has ended, and its recording was never finished. */
};

typedef struct thorp_view {
    uint32_t struct_size;
    uint32_t flags;
    int64_t time_milliseconds;
    /* When the last tick started; -1 before the first. Commands meant for later have not run. */
    int64_t tick_start_milliseconds;
    /* Of the latest skip, for showing its progress. */
    int64_t skip_start_milliseconds;
    int64_t skip_end_milliseconds;
    int64_t day;             /* Midnights since the town began. */
    uint64_t dropped_events; /* So far. */
    int64_t year;            /* From 1. */
    uint32_t season;         /* As in thorp_town_facts, like `weekday`. */
    uint32_t day_of_season;  /* From 1. */
    uint32_t weekday;
    uint32_t reserved;
    float hour; /* On the town's clock: from 0 to 24, unless its calendar says otherwise. */
    uint32_t tick_milliseconds;
    uint32_t body_count; /* All of them, however many were copied. */
    uint32_t people;
    /* The time on the calendar since the town began, which the date and the hour come from. It
     * equals `time_milliseconds` until thorp_world_set_calendar_pace is used. */
    int64_t calendar_milliseconds;
    double calendar_pace; /* As it was last set, during a skip too; 1 at first. */
} thorp_view;

/* An initialiser. */
THORP_API void thorp_view_init(thorp_view* view, uint32_t size);

/* Fills `view`, and copies up to `capacity` bodies, in no fixed order, all from one tick. Pass
 * sizeof(thorp_body) as `body_size`. `bodies` may be null if `capacity` is 0. One thread at a
 * time. */
THORP_API thorp_status thorp_world_copy_view(thorp_world* world, thorp_view* view,
                                             thorp_body* bodies, uint32_t capacity,
                                             uint32_t body_size);

THORP_END_C

#endif
