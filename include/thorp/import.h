/* The thorp-import library: level files to levels. It reads Tiled maps, LDtk projects, OBJ and glTF
 * scenes, and Moving AI grids; docs/levels.md explains each. It needs the core library. */
#ifndef THORP_IMPORT_H
#define THORP_IMPORT_H

#include "thorp/town.h"

THORP_BEGIN_C

typedef struct thorp_import thorp_import;

/* How thorp-import gets the files that a file names: tilesets, templates, levels, buffers, maps. */
typedef struct thorp_file_reader {
    /* Called on the importing thread. `path` is joined to that of the file that names it, keeps any
     * prefix such as "res://", and may lead anywhere, so keep it in bounds if players supply maps.
     * The bytes must last until the next call. Any status but THORP_OK says that there is no such
     * file. */
    thorp_status (*read)(void* user, thorp_text path, thorp_bytes* contents);
    void* user;
} thorp_file_reader;

/* How to read a level file. */
enum {
    /* Every triangle of a scene is floor, and nothing is baked. */
    THORP_IMPORT_NAVIGATION_MESH = 1,
    THORP_IMPORT_TOWN_FILE = 2 /* The file is a town file: import each [[map]] that it lists. */
};

/* For a town file, the options are those of any map that does not give its own. */
typedef struct thorp_import_def {
    uint32_t struct_size;
    uint32_t flags;
    thorp_text name; /* Its ending tells the format. */
    thorp_bytes contents;
    double cell_metres;   /* The side of a cell: 0.05 to 100; 1 by default. */
    thorp_text collision; /* What blocks, such as "layer:Walls"; empty to look for the usual. */
    thorp_space space;    /* Of a 3D scene; metres with y up by default. */
    thorp_file_reader reader;
    /* The body that a 3D scene is baked for. In each of these five, 0 also means the default. */
    double body_radius_metres; /* 0.05 to 2; 0.25 by default. Rounded up to whole voxels. */
    double body_height_metres; /* 0.2 to 5; 1.7 by default. Rounded up to 0.05. */
    double step_metres;        /* 0.05 to 1; 0.4 by default. Rounded down to 0.05. */
    double slope_degrees;      /* 1 to 80; 50 by default. */
    double voxel_metres;       /* The width of Recast's cells: 0.05 to 0.5; 0.125 by default. */
    /* More threads to bake with: 0, the default, to 256. Changes speed, never results. */
    uint32_t worker_count;
    uint32_t reserved;
} thorp_import_def;

/* An initialiser. */
THORP_API void thorp_import_def_init(thorp_import_def* def, uint32_t size);

/* 1 if a file of this name is a level that can be imported, and otherwise 0. Any thread. */
THORP_API uint32_t thorp_import_knows(thorp_text name);

/* Why this thread's last failed call into thorp-import failed. Never null; valid until its next
 * failure. */
THORP_API const char* thorp_import_last_error(void);

/* Reads a file, and bakes a 3D scene, on the calling thread. On THORP_ERROR_BAD_INPUT,
 * thorp_import_last_error names the file, the line if there is one, and the cause. */
THORP_API thorp_status thorp_import_create(const thorp_import_def* def, thorp_import** import);

/* Its level goes with it. Null is allowed. Any thread. */
THORP_API void thorp_import_destroy(thorp_import* import);

/* The level, in metres with z up, to give to thorp_town_create. The import owns it. Null for a town
 * file that lists no maps. Any thread. */
THORP_API thorp_level* thorp_import_level(const thorp_import* import);

/* Town files of the places and things that the maps' objects have become, to give to
 * thorp_town_create before the town's own. `*count` is set, and may be 0. A message about one names
 * the town file and the line of the [[map_object]]. Valid as long as the import. Any thread. */
THORP_API const thorp_file* thorp_import_objects(const thorp_import* import, uint32_t* count);

/* JSON: `levels`, each with its `zone`, `width`, `height`, `blocked` cells and `collision` rules;
 * `scenes`, each with its `zone`, `triangles` and whether it was `baked`; and `warnings`. Valid as
 * long as the import. Any thread. */
THORP_API thorp_text thorp_import_report(const thorp_import* import);

THORP_END_C

#endif
