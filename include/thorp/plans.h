/* What people plan by: variables, switches and gatherings. docs/cast.md explains them. */
#ifndef THORP_PLANS_H
#define THORP_PLANS_H

#include "thorp/reader.h"

THORP_BEGIN_C

/* A command. Sets a variable that the town's files name. Whoever's schedule now says otherwise
 * changes plan. */
THORP_API thorp_status thorp_world_set_variable(thorp_world* world, thorp_text key, double value,
                                                thorp_ticket* ticket);

/* A question. A variable's value. THORP_ERROR_NOT_FOUND if the town's files do not name it. */
THORP_API thorp_status thorp_reader_variable(thorp_reader* reader, thorp_text key, double* value);

/* A command. Switches a system of life, such as "needs", off with 0 or on with 1: for one person,
 * or with a null `who` for the town. It runs for someone only while it is on for both. */
THORP_API thorp_status thorp_world_set_system(thorp_world* world, const thorp_person_ref* who,
                                              thorp_text system, uint32_t is_on,
                                              thorp_ticket* ticket);

enum {
    THORP_LAYOUT_MINGLE = 0,
    THORP_LAYOUT_RING = 1, /* Round the middle of the place, facing in. */
    THORP_LAYOUT_ROWS = 2  /* Before it, all with one `facing`. */
};

typedef struct thorp_gathering_def {
    uint32_t struct_size;
    int32_t layout;
    thorp_text key;
    int64_t delay_milliseconds; /* Until it begins. People set off in time. */
    int64_t milliseconds; /* 0 for as long as the town's file says, or else until dismissed. */
    thorp_text activity;  /* May be empty. */
    /* Without a place, it is the town's [[gathering]] with this key, and the rest is not used. */
    thorp_text place;
    /* Who is called: keys of people, tags, jobs or places. None for all. */
    const thorp_text* names;
    uint32_t name_count; /* Up to 64. */
    uint32_t most;       /* Up to 4096; 256 by default. */
    double share;        /* Of those named; 1 by default. */
    double facing;
} thorp_gathering_def;

/* An initialiser. */
THORP_API void thorp_gathering_def_init(thorp_gathering_def* def, uint32_t size);

/* A command. Calls a gathering, in place of any with its key. It visits everyone. */
THORP_API thorp_status thorp_world_gather(thorp_world* world, const thorp_gathering_def* def,
                                          thorp_ticket* ticket);

/* A command. Ends a gathering now, or calls it off. */
THORP_API thorp_status thorp_world_dismiss(thorp_world* world, thorp_text key,
                                           thorp_ticket* ticket);

THORP_END_C

#endif
