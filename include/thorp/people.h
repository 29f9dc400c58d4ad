/* Questions about people and places, asked inside a read window; see reader.h. */
#ifndef THORP_PEOPLE_H
#define THORP_PEOPLE_H

#include "thorp/reader.h"

THORP_BEGIN_C

enum { THORP_DETAIL_ABSTRACT = 0, THORP_DETAIL_TRACKED = 1, THORP_DETAIL_EMBODIED = 2 };

enum {
    THORP_WHERE_TRAVELLING = 1,
    THORP_WHERE_INDOORS = 2 /* The position is that of the door. */
};

typedef struct thorp_where {
    uint32_t struct_size;
    uint32_t flags;
    thorp_position position;
    int32_t detail;
    uint32_t activity; /* That they do or travel for, as in thorp_town_facts; or THORP_NO_INDEX. */
    uint32_t place;    /* That they are at, as in thorp_reader_map; or THORP_NO_INDEX. */
    uint32_t destination; /* The place that they travel to, or THORP_NO_INDEX. */
} thorp_where;

/* An initialiser. */
THORP_API void thorp_where_init(thorp_where* where, uint32_t size);

/* A question. Where someone is, at any level of detail. */
THORP_API thorp_status thorp_reader_where(thorp_reader* reader, thorp_person_id person,
                                          thorp_where* where);

typedef struct thorp_people {
    const thorp_person_id* ids;
    uint32_t count;
    uint32_t reserved;
} thorp_people;

/* A question. Everyone within `radius` seen from above, on any storey, indoors or out, watched or
 * not. */
THORP_API thorp_status thorp_reader_people_near(thorp_reader* reader, const thorp_position* centre,
                                                double radius, thorp_people* people);

/* A question. Everyone who has arrived at a place and not left it. */
THORP_API thorp_status thorp_reader_people_at(thorp_reader* reader, uint32_t place,
                                              thorp_people* people);

/* A question. Up to `most` people whose name or key has `part` in it, ignoring the case of Latin
 * letters. It may visit everyone. */
THORP_API thorp_status thorp_reader_people_named(thorp_reader* reader, thorp_text part,
                                                 uint32_t most, thorp_people* people);

/* A question. Everyone with this tag. It visits everyone. */
THORP_API thorp_status thorp_reader_people_tagged(thorp_reader* reader, thorp_text tag,
                                                  thorp_people* people);

/* A question. A place's index. THORP_ERROR_NOT_FOUND if no place has this key. */
THORP_API thorp_status thorp_reader_find_place(thorp_reader* reader, thorp_text key,
                                               uint32_t* place);

/* A question. JSON with `key` and `name`: much less work than an explanation. */
THORP_API thorp_status thorp_reader_identify(thorp_reader* reader, thorp_person_id person,
                                             thorp_text* json);

/* A question. What someone is doing and why, as JSON; docs/api.md lists its fields. */
THORP_API thorp_status thorp_reader_explain(thorp_reader* reader, thorp_person_id person,
                                            thorp_text* json);

THORP_END_C

#endif
