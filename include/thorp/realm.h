/* The thorp-realm library: many towns on many machines, over NATS JetStream. docs/realm.md explains
 * it. When a call fails, thorp_realm_last_error says why.
 *
 * A process that wants to run a town makes a thorp_tenure, claims it, and creates a stepped world
 * that records. After each step it updates the tenure. Calls that reach NATS wait for it, for up to
 * 2 s a request, and give THORP_ERROR_BUSY while it is away: try those again. */
#ifndef THORP_REALM_H
#define THORP_REALM_H

#include "thorp/world.h"

THORP_BEGIN_C

/* A connection to NATS. */
typedef struct thorp_realm thorp_realm;
/* One attempt to hold one town, from waiting for it to giving it up. */
typedef struct thorp_tenure thorp_tenure;

/* Texts are copied. Files are named by their paths, and all are optional. */
typedef struct thorp_realm_def {
    uint32_t struct_size;
    uint32_t replicas; /* Of each stream that this process creates. 1 to 5; 1 by default. */
    /* URLs, with commas between them. One may hold "USER:PASSWORD@" or "TOKEN@". A URL that begins
     * with "tls://", or any of the last three files, demands TLS. */
    thorp_text servers;
    thorp_text credentials_file; /* NATS's own, with a user's JWT and seed. */
    thorp_text authority_file;   /* Certificates to trust, as PEM. */
    thorp_text certificate_file; /* This client's, as PEM. */
    thorp_text key_file;         /* Its private key. */
} thorp_realm_def;

typedef struct thorp_tenure_def {
    uint32_t struct_size;
    /* How long this process keeps the town once it is silent. 200 to 3,600,000; 5,000 by
     * default. */
    uint32_t lease_milliseconds;
    /* How often the log is written and travellers are looked for, by the wall clock. It is also
     * written whenever a guest waits for it. 0 for every update; 250 by default. */
    uint32_t commit_milliseconds;
    uint32_t snapshot_milliseconds; /* 30,000 by default. */
    thorp_text town;                /* 1 to 64 letters, digits, '-' and '_'. */
    thorp_text holder;              /* Names this process to people. 1 to 256 bytes of ASCII. */
} thorp_tenure_def;

/* Counted from the start of the tenure. */
typedef struct thorp_tenure_counts {
    uint32_t struct_size;
    uint32_t is_holding_still;  /* 1 if the latest update could not finish, or else 0. */
    int64_t final_milliseconds; /* The town's time at the end of the log that NATS has. */
    uint64_t commits;           /* Writes to the log. */
    uint64_t log_bytes;         /* Written, whether or not they have since been trimmed. */
    uint64_t snapshots;
    uint64_t snapshot_bytes;
    uint64_t sent;       /* Passages, each of a person or a household. */
    uint64_t delivered;  /* Passages given to the town, with any that it had had before. */
    uint64_t unreadable; /* Messages for the town that were not even text, and were dropped. */
} thorp_tenure_counts;

/* Why this thread's last failed call into thorp-realm failed. It holds no secret. Never null; valid
 * until its next failure. */
THORP_API const char* thorp_realm_last_error(void);

/* An initialiser. */
THORP_API void thorp_realm_def_init(thorp_realm_def* def, uint32_t size);

/* An initialiser. */
THORP_API void thorp_tenure_def_init(thorp_tenure_def* def, uint32_t size);

/* An initialiser. */
THORP_API void thorp_tenure_counts_init(thorp_tenure_counts* counts, uint32_t size);

/* It connects when it is first used, and again whenever it has to. That first use gives
 * THORP_ERROR_BAD_INPUT if NATS refuses the credentials, or TLS fails. Any thread. */
THORP_API thorp_status thorp_realm_create(const thorp_realm_def* def, thorp_realm** realm);

/* First destroy its tenures. Null is allowed. Any thread. */
THORP_API void thorp_realm_destroy(thorp_realm* realm);

/* `json`: the `towns`, each with `name`, `holder`, `state`, `time_ms`, `lag_ms`, `log_entries`,
 * `stored_bytes` and `on_the_way`. It is valid until the next call. One thread at a time. */
THORP_API thorp_status thorp_realm_status(thorp_realm* realm, thorp_text* json);

/* Tells a pool that this process is alive, and counts those that have said so in the last
 * `silence_milliseconds`, with this one. `pool` is named like a town, and a realm is in only one.
 * One thread at a time. */
THORP_API thorp_status thorp_realm_count_pool(thorp_realm* realm, thorp_text pool,
                                              uint32_t silence_milliseconds, uint32_t* members);

/* Returns at once. Any thread; afterwards one thread at a time may use the tenure. */
THORP_API thorp_status thorp_tenure_create(thorp_realm* realm, const thorp_tenure_def* def,
                                           thorp_tenure** tenure);

/* First destroy the world. It tries once to free the lease; what the log lacks is lost. Null is
 * allowed. Any thread. */
THORP_API void thorp_tenure_destroy(thorp_tenure* tenure);

/* Sets `is_free` to 1 if nobody holds the town, or these calls have seen its holder silent for a
 * whole lease. Call it several times a lease. One thread at a time. */
THORP_API thorp_status thorp_tenure_watch(thorp_tenure* tenure, uint32_t* is_free);

/* Takes the town if it is free, and otherwise watches it and gives THORP_ERROR_BUSY. It fences off
 * the last holder and replays the log. THORP_ERROR_BAD_INPUT if that is damaged, or a hash differs.
 * One thread at a time.
 * `save`: For thorp_world_def.save, or empty for a new town. Valid until the first update.
 * `bookmark`: As last given to an update that reached the log. Left as it is for a new town. */
THORP_API thorp_status thorp_tenure_claim(thorp_tenure* tenure, thorp_bytes* save,
                                          int64_t* bookmark);

/* For thorp_world_def.host: `inner`, except that nothing goes out until the log holds all that came
 * before it. Null gives a transport with no functions. One thread at a time. */
THORP_API thorp_transport thorp_tenure_transport(thorp_tenure* tenure, thorp_transport inner);

/* Call it on a new world before anything else, and then after each step. When it is time, it admits
 * travellers, runs the commands that were sent, writes the log and sends departures. Leave
 * thorp_world_take_recording to it. `bookmark` is any number of yours, such as a place in a script.
 * One thread at a time.
 *
 * THORP_ERROR_BUSY: hold still. Take the world's events, and call again before the next step.
 * THORP_ERROR_ENDED: another process has the town. Destroy the world and the tenure. */
THORP_API thorp_status thorp_tenure_update(thorp_tenure* tenure, thorp_world* world,
                                           int64_t bookmark);

/* A last update, which admits nobody, sends every departure, writes a snapshot and frees the lease.
 * Guests are told nothing, and so try to reach the next holder. One thread at a time. */
THORP_API thorp_status thorp_tenure_release(thorp_tenure* tenure, thorp_world* world,
                                            int64_t bookmark);

/* Fills `counts`, which thorp_tenure_counts_init has prepared. One thread at a time. */
THORP_API thorp_status thorp_tenure_copy_counts(const thorp_tenure* tenure,
                                                thorp_tenure_counts* counts);

THORP_END_C

#endif
