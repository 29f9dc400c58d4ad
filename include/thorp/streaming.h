/* Packs, and worlds too large to load. docs/streaming.md explains them. A pack is opened by
 * thorp_town_create; a world of it then loads zones as observers come near, on threads of its
 * own. */
#ifndef THORP_STREAMING_H
#define THORP_STREAMING_H

#include "thorp/reader.h"

THORP_BEGIN_C

/* A file of the game's own, to be loaded with a zone. */
typedef struct thorp_zone_file {
    uint32_t zone; /* Each may have up to 256. */
    uint32_t reserved;
    thorp_text name;      /* A key, for thorp_world_open_file. It is never used as a path. */
    thorp_bytes contents; /* Up to 1 GiB. */
} thorp_zone_file;

typedef struct thorp_bake_def {
    uint32_t struct_size;
    uint32_t file_count;
    const thorp_zone_file* files;
    /* Stores one file of the pack: each under "files/", and last the manifest, "town.pack". It is
     * called on the baking thread. Any status but THORP_OK ends the bake, which returns it. */
    thorp_status (*write)(void* user, thorp_text path, thorp_bytes contents);
    void* user;
} thorp_bake_def;

/* An initialiser. */
THORP_API void thorp_bake_def_init(thorp_bake_def* def, uint32_t size);

/* Writes a town, which must not itself be from a pack, as one. A zone that has not changed keeps
 * its files' names, so a patch downloads only what is new. Any thread. */
THORP_API thorp_status thorp_town_bake(const thorp_town* town, const thorp_bake_def* def);

/* A command. With 1, the zone is loaded and kept awake, observed or not. 0 undoes that. */
THORP_API thorp_status thorp_world_pin_zone(thorp_world* world, uint32_t zone, uint32_t is_pinned,
                                            thorp_ticket* ticket);

typedef struct thorp_open_file thorp_open_file;

/* One of the game's own files. Any thread may ask, and it never waits: THORP_ERROR_BUSY if the file
 * is not in memory, and THORP_ERROR_NOT_FOUND if the pack has none of that name. `contents` lasts
 * until `file` is closed, even if the zone is unloaded or the world destroyed. */
THORP_API thorp_status thorp_world_open_file(thorp_world* world, uint32_t zone, thorp_text name,
                                             thorp_open_file** file, thorp_bytes* contents);

/* Its contents are no longer valid. Null is allowed. Any thread. */
THORP_API void thorp_open_file_close(thorp_open_file* file);

/* A question. JSON: the numbers of the zones that are `awake`; `budget_bytes` and `resident_bytes`;
 * and the `loads`, the most pressing first. Each has `zone`, `key`, `doors` (unless it is out of
 * reach), `files`, `files_done`, `files_running`, `resident_bytes` and perhaps a `failure`. */
THORP_API thorp_status thorp_reader_zones(thorp_reader* reader, thorp_text* json);

THORP_END_C

#endif
