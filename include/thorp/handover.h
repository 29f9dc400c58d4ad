/* For a server whose town another process may have to take over. thorp-realm is built on this, so
 * a game that uses thorp/realm.h needs none of it. It is for C and C++ only, and thorp.h does not
 * include it. */
#ifndef THORP_HANDOVER_H
#define THORP_HANDOVER_H

#include "thorp/reader.h"

THORP_BEGIN_C

/* Drops what has not been taken of the recording, and begins a new one with a save of this moment.
 * THORP_ERROR_NOT_FOUND if the world does not record. Call it on the thread that opened the
 * window. */
THORP_API thorp_status thorp_reader_restart_recording(thorp_reader* reader);

/* A question. What a host knows of its guests: their numbers, rights, avatars, observers, holds
 * and last commands. It is empty if there are none. Keep it private, since it lets anyone who also
 * has the invitation take a guest's place. */
THORP_API thorp_status thorp_reader_guest_list(thorp_reader* reader, thorp_bytes* list);

/* For a stepped host that has not been stepped, and was made from a save of the moment of `list`.
 * Those guests count as cut off, and go on when they connect, provided that the old host sent them
 * nothing after that moment. THORP_ERROR_BAD_INPUT if the list is damaged. One thread at a time. */
THORP_API thorp_status thorp_world_expect_guests(thorp_world* world, thorp_bytes list);

THORP_END_C

#endif
