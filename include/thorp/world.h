/* A world is one running copy of a town.
 *
 * A threaded world follows the wall clock on threads of its own. No call on it waits for the
 * simulation, except to destroy it, and to open a read window for as long as the caller allows.
 * Any thread may send it commands; one thread at a time may take its events, and one its view.
 *
 * A stepped world runs only inside thorp_world_step, and one thread at a time may use it. */
#ifndef THORP_WORLD_H
#define THORP_WORLD_H

#include "thorp/town.h"
#include "thorp/transport.h"

THORP_BEGIN_C

typedef struct thorp_world thorp_world;
typedef struct thorp_join thorp_join;

/* The game's job system, in place of thorp's worker threads. Give both functions or neither. They
 * are called by whichever thread runs the simulation. */
typedef struct thorp_task_hooks {
    /* Arranges for `task(argument)` to be called once, on any thread, this one included. */
    void* (*start)(void* user, void (*task)(void* argument), void* argument);
    /* Returns when the task for which `start` returned `started` is done. */
    void (*finish)(void* user, void* started);
    void* user;
} thorp_task_hooks;

/* A planner of the game's, for the town's [[planner]] with this key. `plan` is given a digest of
 * the town, as JSON that is valid until it returns. The commands that it sends to `world` meanwhile
 * are its answer, and run together when that is due. It may call nothing else on `world`, and
 * should remember nothing: after a load, the same digest is planned again.
 *
 * A threaded world calls it on a thread of its own, and never waits for it except to be destroyed.
 * If it returns anything but THORP_OK, or throws, its answer is dropped. */
typedef struct thorp_planner_hook {
    thorp_text key;
    thorp_status (*plan)(void* user, thorp_world* world, thorp_text digest);
    void* user;
} thorp_planner_hook;

/* How a world runs, and what it keeps. */
enum {
    THORP_WORLD_THREADED = 1, /* It follows the wall clock, on threads of its own. */
    /* Background events are kept like crucial ones, and never dropped. */
    THORP_WORLD_KEEP_EVERY_EVENT = 2,
    THORP_WORLD_RECORDS = 4, /* See thorp_world_take_recording. */
    /* `save` is a recording, which thorp_world_step plays. The world is stepped, and takes no
       commands. */
    THORP_WORLD_REPLAYS = 8,
    THORP_WORLD_KEEPS_DIARY = 16 /* It raises THORP_EVENT_DOING. */
};

/* For `people`: as many as the town's files say, or as suit its floor if they do not. */
#define THORP_USUAL_PEOPLE 0xFFFFFFFFu

typedef struct thorp_world_def {
    uint32_t struct_size;
    uint32_t flags;
    const thorp_town* town;
    uint64_t seed;         /* Any value. Equal seeds and commands give equal histories. */
    uint32_t people;       /* To generate; up to 4194304. */
    uint32_t worker_count; /* Changes speed, never results. Up to 256; 0 by default. */
    /* If `data` is not null, start from this, patched to fit the town if need be, and ignore `seed`
     * and `people`. */
    thorp_bytes save;
    uint64_t muted_events;  /* Bit k: events of kind k are not wanted. */
    uint32_t lane_bytes;    /* For each of the four lanes. 64 KiB to 1 GiB; 1 MiB by default. */
    uint32_t backlog_bytes; /* Crucial events kept beyond their lane; 64 MiB by default. */
    thorp_allocator allocator;
    thorp_task_hooks tasks;
    const thorp_planner_hook* planners;
    uint32_t planner_count; /* Up to 32. */
    uint32_t reserved;
    /* How often a recording holds the hashes, each of which reads the whole state. 0, the default,
     * for only where it is marked. */
    int64_t hash_milliseconds;
    /* For a town from a pack. */
    uint64_t zone_budget_bytes; /* 256 MiB by default. Only zones that must be awake go past it. */
    uint32_t zone_reach; /* Load this many doors ahead of observers. Up to 8; 2 by default. */
    uint32_t transfers;  /* Files at once, for each distance in doors. 1 to 16; 4 by default. */
    uint32_t retry_milliseconds; /* The first wait after a failure. 1 to 60000; 250 by default. */
    /* For co-op; see session.h. */
    uint32_t guest_rights; /* That each guest begins with; none by default. */
    thorp_transport host;  /* With `send`, the world takes guests over this. */
    thorp_join* join;      /* Or else it is a guest, and has no `town` or `save` of yours. */
} thorp_world_def;

/* An initialiser. */
THORP_API void thorp_world_def_init(thorp_world_def* def, uint32_t size);

/* Generates or loads the people on the calling thread, and fetches the zones of a pack that begin
 * awake, so call it while loading. THORP_ERROR_BAD_INPUT for a save that is damaged or of a later
 * thorp, or a zone that cannot be fetched. The hooks must work until the world is destroyed. */
THORP_API thorp_status thorp_world_create(const thorp_world_def* def, thorp_world** world);

/* Waits for the world's threads to end. No read window may be open. Null is allowed. */
THORP_API void thorp_world_destroy(thorp_world* world);

/* The town that the world now runs, for the caller to destroy. A guest's came from its host. Any
 * thread. */
THORP_API thorp_status thorp_world_copy_town(thorp_world* world, thorp_town** town);

/* For a threaded world: how many times faster than the wall clock it runs, up to 10000, if the
 * machine can. 0 pauses it, and a skip too; commands still land. Any thread may call this. It is
 * not a command, since it changes when ticks run and not what they do. */
THORP_API thorp_status thorp_world_set_speed(thorp_world* world, double speed);

/* For a threaded world that is no guest: the share of the time that its ticks may take, from 0.001
 * to 1; or 0, as at first, for no limit. To keep to it, the governor gives up detail far from the
 * observers, by command, and restores it when there is room. Any thread may call this. */
THORP_API thorp_status thorp_world_set_budget(thorp_world* world, double share_of_core);

/* For a threaded world, usually a paused one: asks for one tick more, and returns at once. Any
 * thread. */
THORP_API thorp_status thorp_world_request_tick(thorp_world* world);

/* For a stepped world: runs, on this thread, the commands that were sent, then whole ticks until at
 * least `milliseconds` have passed; 0 runs only the commands. THORP_ERROR_BUSY if it stopped early
 * because the backlog of events is full: take some, and step the rest.
 *
 * A replay gives THORP_ERROR_ENDED once its recording has ended, and THORP_ERROR_BAD_INPUT if it is
 * damaged or a hash differs.
 *
 * A guest runs no further than the host has sealed, and never waits for more. It gives
 * THORP_ERROR_ENDED, with the cause, once its session is over and all of that has run. */
THORP_API thorp_status thorp_world_step(thorp_world* world, int64_t milliseconds);

THORP_END_C

#endif
