/* A town is its files and its level, checked and baked. It never changes, so any threads may use it
 * at once, and any number of worlds can share it. */
#ifndef THORP_TOWN_H
#define THORP_TOWN_H

#include "thorp/level.h"
#include "thorp/source.h"

THORP_BEGIN_C

typedef struct thorp_town thorp_town;

/* The game reads these, from wherever it keeps them. */
typedef struct thorp_file {
    thorp_text name; /* For messages only. */
    thorp_text contents;
} thorp_file;

/* A file that is built into the library: the town "birka" or "station"; "rules", which lies under
 * every town; "starter", a village to begin from; or "schema", the JSON Schema of town files. It
 * lasts as long as the library is loaded. THORP_ERROR_NOT_FOUND for any other name. Any thread. */
THORP_API thorp_status thorp_built_in_file(thorp_text name, thorp_file* file);

typedef struct thorp_town_def {
    uint32_t struct_size;
    uint32_t file_count;
    const thorp_file* files;  /* Town files. A later one overrides an earlier one. */
    const thorp_level* level; /* May be null if the files have a [level]. */
    thorp_space space;
    thorp_allocator allocator;
    /* If `data` is not null, the town is the one that this save or recording was made with, and has
     * no files or level of yours. */
    thorp_bytes save;
    /* Or else, if `data` is not null, the town is the pack of which this is the manifest. */
    thorp_bytes manifest;
    /* Of the pack's other files. A save of a pack needs it for zones that slept. */
    thorp_source source;
} thorp_town_def;

/* An initialiser. */
THORP_API void thorp_town_def_init(thorp_town_def* def, uint32_t size);

/* Bakes the level on the calling thread, so call it while loading. On THORP_ERROR_BAD_INPUT, the
 * last error names the file, the line and the cause. */
THORP_API thorp_status thorp_town_create(const thorp_town_def* def, thorp_town** town);

/* Null is allowed. Worlds keep what they need of it. Any thread. */
THORP_API void thorp_town_destroy(thorp_town* town);

/* JSON: `name`, `day_seconds`, `start_hour`, `people`, `walkable_m2`, `polygons`, `islands`,
 * `places`, `links`, and the keys of `zones`, `activities`, `animations`, `weekdays`, `seasons` and
 * `variables`; `hours` to a day; and counts of `things` and the `cast`; `factions`;
 * `goods`; `statuses`; `deeds`; `activity_names`; `work_activities`, which jobs have;
 * `variable_ranges`; `clashes`, a sentence for each
 * value that two files set; and the 32 `largest_islands`, each with its `m2` and a spot on it, as
 * `zone` and `at` in a town file's axes. Valid as long as the town. Any thread. */
THORP_API thorp_status thorp_town_facts(const thorp_town* town, thorp_text* json);

/* A JSON list of what is well formed and still cannot work, each as "file:line: cause". The first
 * call finds a route for every leg of every schedule. Valid as long as the town. Any thread. */
THORP_API thorp_status thorp_town_problems(const thorp_town* town, thorp_text* json);

/* A town's lists of keys. */
enum {
    THORP_KEYS_ZONES = 0,          /* For the zone of a position or a body. */
    THORP_KEYS_ACTIVITIES = 1,     /* For a body's activity. */
    THORP_KEYS_ANIMATIONS = 2,     /* For a body's animation. */
    THORP_KEYS_WEEKDAYS = 3,       /* For the view's weekday. */
    THORP_KEYS_SEASONS = 4,        /* For the view's season. */
    THORP_KEYS_ACTIVITY_NAMES = 5, /* Not keys, but what players read: "fetch water". */
    /* What a game must ship beside a pack's manifest, as paths from it. */
    THORP_KEYS_PACK_FILES = 6,
    THORP_KEYS_GOODS = 7,   /* For what a body carries. */
    THORP_KEYS_STATUSES = 8 /* For the bits of a body's statuses. */
};

/* The key that a number in a position, a body or a view stands for. Valid as long as the town.
 * THORP_ERROR_NOT_FOUND past the list's last. Any thread. */
THORP_API thorp_status thorp_town_key(const thorp_town* town, int32_t list, uint32_t number,
                                      thorp_text* key);

/* The number that positions give a zone. THORP_ERROR_NOT_FOUND for an unknown key. Any thread. */
THORP_API thorp_status thorp_town_find_zone(const thorp_town* town, thorp_text key, uint32_t* zone);

THORP_END_C

#endif
