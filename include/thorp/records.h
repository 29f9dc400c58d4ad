/* The census and the diary. docs/records.md explains them, and lists their fields.
 *
 * Both questions give JSON Lines, a page at a time. Set `cursor` to 0 for the first page. Each call
 * gives up to `most` lines, which must not be 0, and moves the cursor on: to 0 after the last page,
 * which may be empty. A cursor also works in a later read window of the same world, but someone who
 * has come or gone in between may then be missed, or listed twice. */
#ifndef THORP_RECORDS_H
#define THORP_RECORDS_H

#include "thorp/reader.h"

THORP_BEGIN_C

/* A question. A line for everyone who lives or has lived in the town, without travellers and
 * players. */
THORP_API thorp_status thorp_reader_census(thorp_reader* reader, uint64_t* cursor, uint32_t most,
                                           thorp_text* lines);

/* A question. A line for everyone who is here: their `key`, what they are `doing`, and the key of
 * its `place` if it has one. A diary starts from this, and THORP_EVENT_DOING carries it on. */
THORP_API thorp_status thorp_reader_doings(thorp_reader* reader, uint64_t* cursor, uint32_t most,
                                           thorp_text* lines);

THORP_END_C

#endif
