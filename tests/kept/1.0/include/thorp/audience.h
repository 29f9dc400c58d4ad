/* For a game that replicates its own actors: one world runs on the server, with an observer for
 * each player, and an audience picks out what that player's client should be sent. One thread at a
 * time may use an audience. It touches no world, and allocates only as it grows. */
#ifndef THORP_AUDIENCE_H
#define THORP_AUDIENCE_H

#include "thorp/events.h"
#include "thorp/view.h"

THORP_BEGIN_C

typedef struct thorp_audience thorp_audience;

/* Valid until the audience's next update. */
typedef struct thorp_interest {
    const uint32_t* bodies;         /* Indices into the bodies that were given, in order of id. */
    const thorp_person_id* entered; /* Since the last update: spawn these, */
    const thorp_person_id* left;    /* and destroy these. */
    uint32_t body_count;
    uint32_t entered_count;
    uint32_t left_count;
    uint32_t reserved;
} thorp_interest;

/* It begins with nobody in it. `allocator` may be null. Any thread. */
THORP_API thorp_status thorp_audience_create(const thorp_allocator* allocator,
                                             thorp_audience** audience);

/* Null is allowed. Any thread. */
THORP_API void thorp_audience_destroy(thorp_audience* audience);

/* Picks, from the bodies of a view, those within `radius` of `centre`. One that is in stays so
 * until it is a tenth further off, so none flickers. Pass sizeof(thorp_body) as `body_size`. One
 * thread at a time. */
THORP_API thorp_status thorp_audience_update(thorp_audience* audience, const thorp_position* centre,
                                             double radius, const thorp_body* bodies,
                                             uint32_t count, uint32_t body_size,
                                             thorp_interest* interest);

/* 1 if the event is about someone whom the audience has or has just had, a thing within its radius,
 * or the whole town; otherwise 0. Bodies that come and go, and the server's own affairs, give 0, as
 * does null. Any thread, but not during an update. */
THORP_API uint32_t thorp_audience_hears(const thorp_audience* audience, const thorp_event* event);

THORP_END_C

#endif
