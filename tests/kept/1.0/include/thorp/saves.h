/* Saving while play goes on, patches and recordings. docs/saves.md explains them. A save is loaded,
 * and a recording begun or played, by thorp_world_create. */
#ifndef THORP_SAVES_H
#define THORP_SAVES_H

#include "thorp/reader.h"

THORP_BEGIN_C

/* Asks for a save, which will hold every command sent so far. A threaded world stands still only to
 * copy its state, and packs it on the sync thread. A stepped one makes it before this returns, or
 * in its next step if a read window is open. THORP_ERROR_BUSY if one is under way. One thread at a
 * time may use this and the next. */
THORP_API thorp_status thorp_world_begin_save(thorp_world* world);

/* THORP_ERROR_BUSY until it is ready, and THORP_ERROR_NOT_FOUND if none was asked for. The bytes
 * are valid until the next is. One thread at a time. */
THORP_API thorp_status thorp_world_take_save(thorp_world* world, thorp_bytes* save);

/* A command. The world goes on in another version of its town, with the same space. Answered by
 * THORP_EVENT_RELOADED, or else by THORP_EVENT_COMMAND_FAILED with nothing changed. Commands that
 * are sent from now on name the new town's zones; send none from other threads during this call.
 * The world keeps what it needs of `town`. */
THORP_API thorp_status thorp_world_reload(thorp_world* world, const thorp_town* town,
                                          thorp_ticket* ticket);

/* A question. JSON of what the latest patch did, by a reload or by loading a save of other files:
 * `changes`, each with `change`, `what` and `key`, and how many more were `left_out`. */
THORP_API thorp_status thorp_reader_patch_report(thorp_reader* reader, thorp_text* json);

/* What has been recorded since the last call, to append to a file. It is valid until the next. One
 * thread at a time may call this. THORP_ERROR_NOT_FOUND if the world does not record, or has
 * stopped because 1 GiB was left untaken. */
THORP_API thorp_status thorp_world_take_recording(thorp_world* world, thorp_bytes* bytes);

/* Records the hashes of this moment. A recording that is finished ends with them. Call it on the
 * thread that opened the window. */
THORP_API thorp_status thorp_reader_mark_recording(thorp_reader* reader);

THORP_END_C

#endif
