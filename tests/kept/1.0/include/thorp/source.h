/* Where the files of a pack come from. docs/streaming.md explains packs. */
#ifndef THORP_SOURCE_H
#define THORP_SOURCE_H

#include "thorp/types.h"

THORP_BEGIN_C

/* A request for one file. It, and all that it points to, last until `fetch` returns. */
typedef struct thorp_fetch {
    uint32_t struct_size;
    uint32_t attempt; /* 0 at first, and one more for each retry. */
    thorp_text path;  /* Inside the pack. thorp asks only for "files/" and 64 hexadecimal digits. */
    thorp_text sha256;   /* Of its contents, in those digits. Empty if it is not known. */
    uint64_t most_bytes; /* Its size if `sha256` is given; otherwise a limit. */
    void* sink;
    /* Takes the next piece of the file. On anything but THORP_OK, stop and return that: the file is
     * too long, or is no longer wanted. While waiting, ask now and then with an empty piece. */
    thorp_status (*write)(void* sink, thorp_bytes piece);
    /* Says why the fetch is about to fail. */
    void (*explain)(void* sink, thorp_text cause);
} thorp_fetch;

/* Give `fetch`, or else `folder`. */
typedef struct thorp_source {
    /* Writes the whole file, and returns THORP_OK; it may take its time. Several loader threads
     * call it at once. thorp checks what it gets against the hash, and retries whatever fails. */
    thorp_status (*fetch)(void* user, const thorp_fetch* request);
    void* user;        /* Must last until the town and its worlds are destroyed. */
    thorp_text folder; /* That the manifest lies in. */
} thorp_source;

THORP_END_C

#endif
