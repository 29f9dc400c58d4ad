/* How the peers of a session reach each other. docs/co-op.md explains it. thorp-net has a ready one
 * in thorp/udp.h; a game can supply its own, over Steam or its engine.
 *
 * A link joins the host and one guest, and carries messages whole, once and in order, until it
 * closes. The transport decides who may connect. thorp calls the functions from one thread at a
 * time, and none of them may wait. */
#ifndef THORP_TRANSPORT_H
#define THORP_TRANSPORT_H

#include "thorp/types.h"

THORP_BEGIN_C

/* The longest that thorp sends or takes. */
#define THORP_MAX_MESSAGE_BYTES 32768u

/* What has happened on a link. */
enum {
    /* Each link has a number of its own, which is not 0 and is never used again. */
    THORP_PACKET_OPENED = 1,
    THORP_PACKET_MESSAGE = 2, /* A message has come, in `contents`. */
    /* A guest's transport should now try to open another link to the host. */
    THORP_PACKET_CLOSED = 3,
    THORP_PACKET_FLOODED = 4, /* From another peer's `flood`. It has no link. */
    /* For a guest: no link will open again. `contents` is the cause, as UTF-8. */
    THORP_PACKET_GAVE_UP = 5
};

typedef struct thorp_packet {
    int32_t kind;
    uint32_t reserved;
    uint64_t link;
    thorp_bytes contents; /* Valid until the next `receive`. */
} thorp_packet;

typedef struct thorp_transport {
    /* Copies a message of 1 to THORP_MAX_MESSAGE_BYTES. thorp keeps under 1 MiB on its way over
     * each link. If the link has closed, the message is dropped. */
    void (*send)(void* user, uint64_t link, thorp_bytes message);
    /* Fills `packet` with the next thing that has happened and returns 1, or else returns 0. */
    uint32_t (*receive)(void* user, thorp_packet* packet);
    /* Closes a link, after trying to deliver what was sent. thorp passes over what still comes from
     * it. A guest that closes its link wants no other. */
    void (*close)(void* user, uint64_t link);
    /* May be null. Tries to get a message of up to 1024 bytes to every other peer, by the quickest
     * way. It may be lost, or come twice. */
    void (*flood)(void* user, thorp_bytes message);
    /* May be null. The time in milliseconds, for a network that is simulated. */
    int64_t (*now)(void* user);
    void* user; /* Must last until the world is destroyed. */
} thorp_transport;

THORP_END_C

#endif
