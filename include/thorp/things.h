/* Places, things and locks that come and go. docs/control.md explains them.
 *
 * A kind of thing is a state machine in a town file. Using one, by THORP_ORDER_USE, is a claim. The
 * first claim opens a guard time, and when that ends the kind's rule settles all the claims in it.
 * Each raises THORP_EVENT_CLAIMED at once, and THORP_EVENT_USED when it is settled. */
#ifndef THORP_THINGS_H
#define THORP_THINGS_H

#include "thorp/reader.h"

THORP_BEGIN_C

typedef struct thorp_place_def {
    uint32_t struct_size;
    uint32_t capacity; /* THORP_NO_INDEX, the default, for that of its kind. */
    thorp_text key;
    thorp_text kind;         /* The key of a [[place_kind]]; or empty. */
    thorp_position position; /* Its middle, or its door. For walls, add an obstacle. */
    double radius;           /* Negative, the default, for that of its kind. */
    thorp_labels labels;
    thorp_text name; /* For players. Empty for the one that the town's files or its key give. */
} thorp_place_def;

/* An initialiser. */
THORP_API void thorp_place_def_init(thorp_place_def* def, uint32_t size);

/* A command. Adds a place, or changes the one with this key. Then, as when it is removed, whoever
 * is there or on the way there chooses again. Changing and removing visit everyone. */
THORP_API thorp_status thorp_world_add_place(thorp_world* world, const thorp_place_def* def,
                                             thorp_ticket* ticket);

/* A command. Those who lived or worked there are soon found somewhere else, if there is room. */
THORP_API thorp_status thorp_world_remove_place(thorp_world* world, thorp_text key,
                                                thorp_ticket* ticket);

enum {
    THORP_THING_SPANS = 1 /* It is a door, from `position` to `span_end`. */
};

typedef struct thorp_thing_def {
    uint32_t struct_size;
    uint32_t flags;
    thorp_text key;
    thorp_text kind; /* The key of a [[thing_kind]]. */
    thorp_position position;
    double facing;
    thorp_vec3 span_end; /* Up to 30 m away. */
    thorp_labels labels;
} thorp_thing_def;

/* An initialiser. */
THORP_API void thorp_thing_def_init(thorp_thing_def* def, uint32_t size);

/* A command. Adds a thing, in the first state of its kind. */
THORP_API thorp_status thorp_world_add_thing(thorp_world* world, const thorp_thing_def* def,
                                             thorp_ticket* ticket);

/* A command. Whoever uses it or is on the way to it is put off. It visits everyone. */
THORP_API thorp_status thorp_world_remove_thing(thorp_world* world, thorp_text key,
                                                thorp_ticket* ticket);

/* A command. Locks a door, or else the link with this key, to all but up to 64 names. Each is a
 * person's key, a tag, a job, or the key of a place for those who live or work there. The rest find
 * another way, watched or not, or report that there is none. */
THORP_API thorp_status thorp_world_lock(thorp_world* world, thorp_text key, const thorp_text* names,
                                        uint32_t name_count, thorp_ticket* ticket);

/* A command. Opens a locked door or link to everyone again. */
THORP_API thorp_status thorp_world_unlock(thorp_world* world, thorp_text key, thorp_ticket* ticket);

/* A question. JSON: a list of the things within `radius`, the nearest first; docs/control.md lists
 * the fields. */
THORP_API thorp_status thorp_reader_things(thorp_reader* reader, const thorp_position* centre,
                                           double radius, thorp_text* json);

THORP_END_C

#endif
