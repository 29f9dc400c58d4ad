/* Looking into a world: its map, overlays, profile and log. None of it changes the town. */
#ifndef THORP_DEBUG_H
#define THORP_DEBUG_H

#include "thorp/reader.h"

THORP_BEGIN_C

/* A question. JSON of the ground's outlines and the places, for drawing a map; docs/api.md lists
 * its fields. */
THORP_API thorp_status thorp_reader_map(thorp_reader* reader, thorp_text* json);

enum {
    THORP_SHAPE_LINE = 0,     /* Between the first two points. */
    THORP_SHAPE_TRIANGLE = 1, /* Filled. */
    THORP_SHAPE_CIRCLE = 2,   /* Flat on the ground, round the first point. */
    THORP_SHAPE_DISC = 3      /* Likewise, but filled. */
};

typedef struct thorp_shape {
    int32_t kind;
    uint32_t colour; /* 0xRRGGBBAA. */
    thorp_vec3 points[3];
    double radius;
} thorp_shape;

/* The names of the overlays, such as "walk_mesh" and "routes". Null past the last. They last as
 * long as the library is loaded. Any thread. */
THORP_API const char* thorp_overlay_name(uint32_t index);

typedef struct thorp_draw_def {
    uint32_t struct_size;
    uint32_t reserved;
    thorp_text overlay;
    thorp_position centre; /* Shapes in this zone, on any storey, */
    double reach;          /* that come within a square this far each way. */
} thorp_draw_def;

/* An initialiser. */
THORP_API void thorp_draw_def_init(thorp_draw_def* def, uint32_t size);

/* A question. Copies up to `capacity` of an overlay's shapes, and gives the `count` of all of them.
 * Pass sizeof(thorp_shape) as `shape_size`. THORP_ERROR_NOT_FOUND for an unknown overlay. */
THORP_API thorp_status thorp_reader_draw(thorp_reader* reader, const thorp_draw_def* def,
                                         thorp_shape* shapes, uint32_t capacity,
                                         uint32_t shape_size, uint32_t* count);

/* 1 times each context's work from now on, and 0 stops. It is off at first. Any thread may call
 * it. */
THORP_API thorp_status thorp_world_set_profiling(thorp_world* world, uint32_t enabled);

/* A question. JSON of running totals, to be compared with earlier ones: `clock_ms`, `ticks`;
 * `contexts`, each with `name`, `kind`, `busy_ms` and `phases_ms`; how full the four `lanes` are,
 * from 0 to 1; the people at each of the `levels` of detail; and the `governor`'s `load`, `stage`
 * and `reach_m`. */
THORP_API thorp_status thorp_reader_statistics(thorp_reader* reader, thorp_text* json);

/* A question. Each context's last 16384 timed spans, in the Trace Event format that Perfetto
 * opens. */
THORP_API thorp_status thorp_reader_trace(thorp_reader* reader, thorp_text* json);

/* Proves a build of thorp: runs a watched morning in Birka, which takes about half a second, and
 * compares its hash with the one that every correct build of this version gives. If they differ it
 * returns THORP_ERROR_FAILED, and the last error has both. Up to 256 workers; any thread may call
 * it. */
THORP_API thorp_status thorp_self_test(uint32_t worker_count);

typedef struct thorp_log_def {
    uint32_t struct_size;
    uint32_t slot;   /* A message replaces the last in its slot; 0 replaces none. Below 2^31. */
    thorp_text text; /* Cut at 1024 bytes. */
    float seconds;   /* To show it for; 5 by default. */
    uint32_t colour; /* 0xRRGGBBAA; white by default. */
} thorp_log_def;

/* An initialiser. */
THORP_API void thorp_log_def_init(thorp_log_def* def, uint32_t size);

/* Sends a message from any of the game's threads, to come back as THORP_EVENT_LOG beside thorp's
 * own. If very many are sent within one tick, some are dropped. */
THORP_API thorp_status thorp_world_log(thorp_world* world, const thorp_log_def* def);

THORP_END_C

#endif
