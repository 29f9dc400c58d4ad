/* The thorp-import library: level files to levels. It reads Moving AI grids (.map). */
#ifndef THORP_IMPORT_H
#define THORP_IMPORT_H

#include "thorp/level.h"

THORP_BEGIN_C

typedef struct thorp_import thorp_import;

typedef struct thorp_import_def {
    uint32_t struct_size;
    uint32_t reserved;
    thorp_text name; /* Its ending tells the format. */
    thorp_bytes contents;
    double cell_metres; /* The side of a grid's cell: 0.05 to 100; 1 by default. */
} thorp_import_def;

THORP_API void thorp_import_def_init(thorp_import_def* def, uint32_t size);

/* 1 if a file of this name is in a format that can be imported, and otherwise 0. */
THORP_API uint32_t thorp_import_knows(thorp_text name);

/* Reads a file. `*import` is set, to be destroyed by the caller, unless an argument is null or
 * memory ran out. On THORP_ERROR_BAD_INPUT its report is the message, and it has no level. */
THORP_API thorp_status thorp_import_create(const thorp_import_def* def, thorp_import** import);
/* Null is allowed. */
THORP_API void thorp_import_destroy(thorp_import* import);

/* The level, in metres with z up, to give to thorp_town_create. The import owns it. */
THORP_API thorp_level* thorp_import_level(const thorp_import* import);

/* JSON: `levels`, a list of `width`, `height` and `blocked`, in cells. Valid as long as the import.
 */
THORP_API thorp_text thorp_import_report(const thorp_import* import);

THORP_END_C

#endif
