/* Questions about a world. They are asked inside a read window, which holds the simulation between
 * two ticks, so keep it short. types.h says what they all share. */
#ifndef THORP_READER_H
#define THORP_READER_H

#include "thorp/world.h"

THORP_BEGIN_C

typedef struct thorp_reader thorp_reader;

/* Waits up to `wait_milliseconds` for the tick under way, or another thread's window, to end. With
 * 0 it does not wait. THORP_ERROR_BUSY if the time runs out. Any thread may open one, and the same
 * thread must end it. */
THORP_API thorp_status thorp_world_begin_read(thorp_world* world, uint32_t wait_milliseconds,
                                              thorp_reader** reader);

/* Lets the simulation go on. The reader and its answers are no longer valid. Null is allowed. Call
 * it on the thread that opened the window. */
THORP_API void thorp_reader_end(thorp_reader* reader);

/* A question. JSON: `seconds`, `people`, `houses`, `hash`, and `hashes` by subsystem. It reads the
 * whole state. */
THORP_API thorp_status thorp_reader_summary(thorp_reader* reader, thorp_text* json);

/* A question. The whole state as JSON, for debugging. Its layout may change in any release. */
THORP_API thorp_status thorp_reader_dump(thorp_reader* reader, thorp_text* json);

/* A question. A save, to give to thorp_world_create. Commands that have not run yet are not in
 * it. */
THORP_API thorp_status thorp_reader_save(thorp_reader* reader, thorp_bytes* save);

/* A question. A person's id. THORP_ERROR_NOT_FOUND if nobody has this key. */
THORP_API thorp_status thorp_reader_find_person(thorp_reader* reader, thorp_text key,
                                                thorp_person_id* person);

typedef struct thorp_route {
    const thorp_position* points; /* Both ends included. */
    uint32_t point_count;
    uint32_t reserved;
    double length;
    double seconds; /* At the rules' usual speed, with the time spent on links. */
} thorp_route;

/* A question. The way that people would take. In a zone that is asleep, the points are up to 23 m
 * apart and the way between them is not given. THORP_ERROR_NOT_FOUND if there is none. */
THORP_API thorp_status thorp_reader_find_route(thorp_reader* reader, const thorp_position* from,
                                               const thorp_position* to, thorp_route* route);

/* A question. 1 if two people who stood there would see each other, and otherwise 0.
 * THORP_ERROR_NOT_FOUND in a zone of a pack that is not loaded. */
THORP_API thorp_status thorp_reader_can_see(thorp_reader* reader, const thorp_position* from,
                                            const thorp_position* to, uint32_t* visible);

THORP_END_C

#endif
