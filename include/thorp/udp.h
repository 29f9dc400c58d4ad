/* Part of the thorp-net library: a ready transport for co-op, over UDP and IPv4. Only someone with
 * the host's invitation gets in, and all that passes is encrypted. When a call fails,
 * thorp_net_last_error says why. */
#ifndef THORP_UDP_H
#define THORP_UDP_H

#include "thorp/net_error.h"
#include "thorp/transport.h"

THORP_BEGIN_C

typedef struct thorp_udp thorp_udp;

/* An address is "ADDRESS:PORT", with a numeric IPv4 address such as "192.168.1.7:4040". Names are
 * not looked up, since that can block. Texts are copied. */
typedef struct thorp_udp_def {
    uint32_t struct_size;
    uint32_t reserved;
    /* Port 0 takes any free one, and address 0.0.0.0 every interface. If it is empty, a host
     * listens on 127.0.0.1:0 and a guest does not listen. A guest that listens is a relay for other
     * guests, and reaches the host from that address too. */
    thorp_text listen;
    thorp_text host; /* For a guest: the host's address. */
    /* For a guest: the addresses of guests that listen. It plays through one when the host cannot
     * be reached, and floods go to them all. This needs the whole invitation. */
    const thorp_text* relays;
    uint32_t relay_count; /* 0 to 15. */
    /* A guest tries this long for its first link; 10,000 by default. */
    uint32_t patience_milliseconds;
    uint32_t rejoin_milliseconds; /* And this long after a link has closed; 60,000 by default. */
    /* A link closes after this long unanswered; 10,000 by default. */
    uint32_t silence_milliseconds;
    /* For a host: a random secret of 32 hex digits, or empty to have one made up. For a guest: the
     * host's thorp_udp_invitation, or just the secret that it starts with. With just the secret,
     * anyone else who knows it could pose as the host. */
    thorp_text invitation;
} thorp_udp_def;

/* Counted from the start. */
typedef struct thorp_udp_counts {
    uint32_t struct_size;
    uint32_t is_relayed;       /* 1 while a guest's link goes through a relay, or else 0. */
    uint64_t sent_bytes;       /* Whole datagrams, without the IP and UDP headers. */
    uint64_t received_bytes;   /* Likewise. */
    uint64_t refused;          /* Connections that were not let in. */
    uint64_t dropped;          /* Peers that were let in, and then broke a rule or a limit. */
    uint64_t floods_passed_on; /* Other peers' floods, once for each peer that one was passed to. */
    uint64_t flood_duplicates; /* Floods that had been seen before. */
} thorp_udp_counts;

/* An initialiser. */
THORP_API void thorp_udp_def_init(thorp_udp_def* def, uint32_t size);

/* An initialiser. */
THORP_API void thorp_udp_counts_init(thorp_udp_counts* counts, uint32_t size);

/* Opens a socket and starts a thread. THORP_ERROR_FAILED if the address cannot be listened on. Any
 * thread. */
THORP_API thorp_status thorp_udp_host(const thorp_udp_def* def, thorp_udp** udp);

/* Likewise, for a guest, from any thread. It returns at once, and the transport later gives
 * THORP_PACKET_OPENED or THORP_PACKET_GAVE_UP. */
THORP_API thorp_status thorp_udp_join(const thorp_udp_def* def, thorp_udp** udp);

/* First destroy the world that uses it. It waits for up to about a second, to deliver what was sent
 * and say goodbye. Null is allowed. Any thread. */
THORP_API void thorp_udp_destroy(thorp_udp* udp);

/* Valid as long as `udp`, for one world. Null gives a transport with no functions. No
 * THORP_PACKET_CLOSED follows a `close`. Closing a relay's link also closes those that it carries.
 * Any thread. */
THORP_API thorp_transport thorp_udp_transport(thorp_udp* udp);

/* What a host gives to its guests, in private: the secret, "-", and 64 hex digits of a public key
 * that is new at each start. A guest gets what it was given. Valid as long as `udp`. Null gives an
 * empty text. Any thread. */
THORP_API thorp_text thorp_udp_invitation(const thorp_udp* udp);

/* The port that it listens on. 0 for a guest that does not listen, or for null. Any thread. */
THORP_API uint32_t thorp_udp_port(const thorp_udp* udp);

/* Fills `counts`, which thorp_udp_counts_init has prepared. Any thread. */
THORP_API thorp_status thorp_udp_copy_counts(const thorp_udp* udp, thorp_udp_counts* counts);

THORP_END_C

#endif
