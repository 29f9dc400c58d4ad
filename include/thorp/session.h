/* Co-op: up to 16 players in one town, who exchange only commands. docs/co-op.md explains it.
 *
 * A world hosts if thorp_world_def.host has a transport. A guest makes a thorp_join, updates it
 * until it is ready, and gives it to thorp_world_create. After that both are worlds like any other.
 */
#ifndef THORP_SESSION_H
#define THORP_SESSION_H

#include "thorp/reader.h"

THORP_BEGIN_C

/* The host is player 0, and guests are 1 to 15. Every peer sees the answers to all commands. */
#define THORP_PLAYER_OF_TICKET(ticket) ((uint32_t)((ticket) >> 48))

typedef struct thorp_join_def {
    uint32_t struct_size;
    uint32_t reserved;
    thorp_transport transport;
    thorp_text name; /* A key, for the other players to see; "guest" if it is empty. */
    thorp_space space;
    thorp_allocator allocator;
    /* Optional, for a town that is a pack. It gives your own files, and zones ahead of need. */
    thorp_source source;
    /* A player whose game has crashed gets their place back by joining with the same name and
     * secret. If this is empty, the secret is one that thorp has for this user of this machine.
     * Hosts get only a digest, so use text that nobody can guess. */
    thorp_text secret;
} thorp_join_def;

enum {
    THORP_JOIN_CONNECTING = 0,
    THORP_JOIN_RECEIVING = 1,
    THORP_JOIN_BAKING = 2,
    THORP_JOIN_READY = 3
};

typedef struct thorp_join_progress {
    uint32_t struct_size;
    int32_t stage;
    uint64_t received_bytes; /* Of the snapshot, while it is coming. */
    uint64_t total_bytes;    /* 0 until that is known. */
} thorp_join_progress;

/* An initialiser. */
THORP_API void thorp_join_def_init(thorp_join_def* def, uint32_t size);

/* An initialiser. */
THORP_API void thorp_join_progress_init(thorp_join_progress* progress, uint32_t size);

/* Returns at once. One thread at a time may use a join. */
THORP_API thorp_status thorp_join_create(const thorp_join_def* def, thorp_join** join);

/* Call it each frame; it never waits. THORP_ERROR_BUSY until it is ready, and THORP_ERROR_BAD_INPUT
 * with the cause if the guest is refused or finds no host. `progress` may be null. One thread at a
 * time. */
THORP_API thorp_status thorp_join_update(thorp_join* join, thorp_join_progress* progress);

/* Leaves, unless a world has been made of it. It waits if the town is being baked. Null is allowed.
 * Any thread. */
THORP_API void thorp_join_destroy(thorp_join* join);

/* A guest may always observe, add avatars, and move and act through its own. These allow more. */
enum {
    THORP_RIGHT_PEOPLE = 1, /* Add, order, hold, move, change and kill anyone. */
    THORP_RIGHT_TOWN = 2, /* Obstacles, places, things, locks, variables, gatherings, buildings. */
    THORP_RIGHT_TIME = 4  /* Skips, and the tick rate. */
};

/* The next three are for a host. They take effect before the next tick, and do
 * nothing if that player has gone. THORP_ERROR_BUSY if 1024 such calls are waiting. */

/* Replaces a guest's rights. Any thread. */
THORP_API thorp_status thorp_world_grant(thorp_world* world, uint32_t player, uint32_t rights);

/* Makes an avatar a guest's own, such as theirs from a save. It stays when they leave. Any
 * thread. */
THORP_API thorp_status thorp_world_give_avatar(thorp_world* world, uint32_t player,
                                               thorp_person_ref avatar);

/* Ends a guest's session. `reason` is a key, which the guest is told. Any thread. */
THORP_API thorp_status thorp_world_send_away(thorp_world* world, uint32_t player,
                                             thorp_text reason);

/* A guest leaves. A host's guests run up to this moment, check all hashes and leave; pause the
 * world or step it by 0 until none is listed. Either world can still be read and saved. Any
 * thread. */
THORP_API thorp_status thorp_world_end_session(thorp_world* world);

/* A question. JSON: `role` ("alone", "host" or "guest"), `player`, `state`, `cause`, `repairs`,
 * `catch_ups`, and the `guests`, each with `player`, `name`, `rights` and `connected`. A guest has
 * `round_trip_ms`, `behind_ms`, `sent_bytes` and `received_bytes` for its link; a host has those,
 * and `joining`, for each guest. */
THORP_API thorp_status thorp_reader_session(thorp_reader* reader, thorp_text* json);

/* A question. For a guest: its own town and the host's at the moment of the latest repair, as saves
 * for `thorp diff`. THORP_ERROR_NOT_FOUND if there has been none. */
THORP_API thorp_status thorp_reader_divergence(thorp_reader* reader, thorp_bytes* own,
                                               thorp_bytes* hosts);

THORP_END_C

#endif
