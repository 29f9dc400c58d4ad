/* Building a level from a game's own geometry. A town file can describe one instead, and the
 * thorp-import library fills one from a level file. One thread at a time may use a level. */
#ifndef THORP_LEVEL_H
#define THORP_LEVEL_H

#include "thorp/types.h"

THORP_BEGIN_C

typedef struct thorp_level thorp_level;

/* How a game's axes lie against those of town files, where the ground is x-y and z is up. */
enum {
    THORP_AXES_Z_UP = 0,             /* The same. */
    THORP_AXES_Y_UP = 1,             /* Godot, glTF: a file's y is the game's -z. */
    THORP_AXES_Y_UP_LEFT_HANDED = 2, /* Unity: a file's y is the game's z. */
    THORP_AXES_Z_UP_LEFT_HANDED = 3  /* Unreal: a file's y is the game's -y. */
};

/* Every length and speed in the API is in these units. Every angle is in radians, from +x,
 * anticlockwise as seen from above. */
typedef struct thorp_space {
    double units_per_metre; /* 1 by default; 100 for centimetres. From 0.001 to 100000. */
    int32_t axes;
    uint32_t reserved;
} thorp_space;

typedef struct thorp_level_def {
    uint32_t struct_size;
    uint32_t reserved;
    thorp_text name; /* For messages; such as its file's name. */
    thorp_space space;
    thorp_allocator allocator;
} thorp_level_def;

/* An initialiser. */
THORP_API void thorp_level_def_init(thorp_level_def* def, uint32_t size);

/* It begins with no zones. Any thread. */
THORP_API thorp_status thorp_level_create(const thorp_level_def* def, thorp_level** level);

/* Null is allowed. Towns made from the level do not need it. Any thread. */
THORP_API void thorp_level_destroy(thorp_level* level);

/* Adds a zone, and gives its number. The mesh keeps a body's radius from outlines, but never more
 * than `widest_margin`, if that is above zero: on a grid, that keeps one-cell doorways open. For a
 * grid, give 0.4 of a cell: those who walk by tiles take the size of a cell from it. One thread at
 * a time. */
THORP_API thorp_status thorp_level_add_zone(thorp_level* level, thorp_text key,
                                            double widest_margin, uint32_t* zone);

/* What an outline encloses. */
enum {
    THORP_OUTLINE_FLOOR = 0, /* Floors that touch or overlap are joined. */
    THORP_OUTLINE_WALL = 1,  /* Blocks walking and sight. */
    THORP_OUTLINE_WATER = 2, /* Blocks walking only. Also for what is low: a counter, a fence. */
    THORP_OUTLINE_AREA = 3   /* Gives the floor under it a cost. Of two, the later wins. */
};

/* A flat outline at the faces of the walls. Outlines at one height make a storey. */
typedef struct thorp_outline_def {
    uint32_t struct_size;
    uint32_t zone;
    const thorp_vec3* points; /* Either way round, concave or not. The first gives the height. */
    uint32_t point_count;     /* 3 to 4096. */
    int32_t kind;
    thorp_text area; /* For THORP_OUTLINE_AREA: the key of an [[area]] in the town's rules. */
} thorp_outline_def;

/* An initialiser. */
THORP_API void thorp_outline_def_init(thorp_outline_def* def, uint32_t size);

/* Its area's key is checked by thorp_town_create. One thread at a time. */
THORP_API thorp_status thorp_level_add_outline(thorp_level* level, const thorp_outline_def* def);

/* A convex polygon of a ready-made navigation mesh: a body's centre may be anywhere on it. It joins
 * any other whose edge runs within 1 cm of its own and 45 cm of its height, at T-junctions too. */
typedef struct thorp_polygon_def {
    uint32_t struct_size;
    uint32_t zone;
    const thorp_vec3* corners; /* Either way round. */
    uint32_t corner_count;     /* 3 to 4096. Bit 31 below stands for all later edges too. */
    uint32_t open_edges;       /* Bit i: the edge from corner i can be seen across. */
    thorp_text area;           /* Empty for plain ground. */
} thorp_polygon_def;

/* An initialiser. */
THORP_API void thorp_polygon_def_init(thorp_polygon_def* def, uint32_t size);

/* Its area's key is checked by thorp_town_create. One thread at a time. */
THORP_API thorp_status thorp_level_add_polygon(thorp_level* level, const thorp_polygon_def* def);

enum { THORP_LINK_ONE_WAY = 1 };

/* A way that is not walked: a door between zones, a ladder, a ferry. */
typedef struct thorp_link_def {
    uint32_t struct_size;
    uint32_t flags;
    thorp_text key;
    thorp_position from;
    thorp_position to;
    double seconds;
} thorp_link_def;

/* An initialiser. */
THORP_API void thorp_link_def_init(thorp_link_def* def, uint32_t size);

/* thorp_town_create checks that its ends are on the floor. One thread at a time. */
THORP_API thorp_status thorp_level_add_link(thorp_level* level, const thorp_link_def* def);

THORP_END_C

#endif
