/* Part of the thorp-net library: a source that fetches a pack over HTTP or HTTPS, and keeps what it
 * has fetched on disk. When a call fails, thorp_net_last_error says why. */
#ifndef THORP_HTTP_H
#define THORP_HTTP_H

#include "thorp/net_error.h"
#include "thorp/source.h"

THORP_BEGIN_C

typedef struct thorp_http thorp_http;

typedef struct thorp_http_def {
    uint32_t struct_size;
    uint32_t reserved;
    thorp_text url; /* Of the pack's folder: http or https, with no query or fragment. */
    /* Empty for no cache. It is made if it is missing, and packs and processes may share it. Only
     * files that thorp-net wrote are ever removed. If it cannot be written, fetches still work. */
    thorp_text cache_folder;
    uint64_t cache_bytes;          /* The most to keep there; 1 GiB by default. */
    uint32_t timeout_milliseconds; /* To connect, or with no byte coming; 10,000 by default. */
    uint32_t transfers;            /* The most at once: 1 to 64; 8 by default. */
    /* A PEM file of the only authorities to trust; empty for the system's. */
    thorp_text certificates;
} thorp_http_def;

/* All but `cache_bytes` count from thorp_http_create. */
typedef struct thorp_http_counts {
    uint32_t struct_size;
    uint32_t reserved;
    uint64_t requests;            /* Tried, whatever came of them. Each redirect adds one. */
    uint64_t bytes_downloaded;    /* Of files as decoded, without headers or error pages. */
    uint64_t cache_hits;          /* Files given from the cache. */
    uint64_t damaged_cache_files; /* Found, and removed. */
    uint64_t cache_bytes;         /* Now. What other processes do there shows late. */
} thorp_http_counts;

/* An initialiser. */
THORP_API void thorp_http_def_init(thorp_http_def* def, uint32_t size);

/* An initialiser. */
THORP_API void thorp_http_counts_init(thorp_http_counts* counts, uint32_t size);

/* Trims the cache, and sends nothing yet. The caller destroys `*http`, which is null on failure.
 * Any thread may call it. */
THORP_API thorp_status thorp_http_create(const thorp_http_def* def, thorp_http** http);

/* No fetch may be running, so first destroy the towns and worlds that use it. Null is allowed. Any
 * thread. */
THORP_API void thorp_http_destroy(thorp_http* http);

/* Valid as long as `http`; null gives a source with no `fetch`. Any number of threads may fetch at
 * once. A fetch blocks, and makes one attempt. A download is written as it comes, so discard what a
 * failed fetch wrote. Besides whatever `write` returns, it explains and returns:
 * - THORP_ERROR_BAD_ARGUMENT: the hash is malformed, or the path could leave the pack;
 * - THORP_ERROR_NOT_FOUND: the server answered 404;
 * - THORP_ERROR_BAD_INPUT: the file is too long, or does not match its hash;
 * - THORP_ERROR_FAILED: anything else went wrong with the transfer. It may be tried again.
 * A file with no hash is asked for each time, but downloaded only if it has changed. Its cached
 * copy is given, whatever goes wrong, unless a whole new one comes. */
THORP_API thorp_source thorp_http_source(thorp_http* http);

/* Fills `counts`, which thorp_http_counts_init has prepared. Any thread may call it at any time. */
THORP_API thorp_status thorp_http_copy_counts(const thorp_http* http, thorp_http_counts* counts);

THORP_END_C

#endif
