/* What every part of the API shares.
 *
 * Conventions
 * - A `_def` is filled by its `_def_init(&def, sizeof def)`, and then changed where needed. thorp
 *   copies what it needs before a call returns, and keeps no pointer into it.
 * - A function that fails changes nothing and returns a status; thorp_last_error says why.
 * - Structs grow only at their ends, and numbers are never reused.
 */
#ifndef THORP_TYPES_H
#define THORP_TYPES_H

#include <stdint.h>

#if defined(_WIN32) && defined(THORP_BUILDING_SHARED)
#define THORP_API __declspec(dllexport)
#elif defined(__GNUC__)
#define THORP_API __attribute__((visibility("default")))
#else
#define THORP_API
#endif

#ifdef __cplusplus
#define THORP_BEGIN_C extern "C" {
#define THORP_END_C }
#else
#define THORP_BEGIN_C
#define THORP_END_C
#endif

THORP_BEGIN_C

typedef int32_t thorp_status;
enum {
    THORP_OK = 0,
    THORP_ERROR_STALE_ID = 1,     /* The person is no longer there. */
    THORP_ERROR_BAD_ARGUMENT = 2, /* Null, not a number, or out of range. */
    THORP_ERROR_BAD_INPUT = 3,    /* A town file, level or save is wrong. */
    THORP_ERROR_BUSY = 4,         /* Nothing is wrong: try again later. */
    THORP_ERROR_OUT_OF_MEMORY = 5,
    THORP_ERROR_FAILED = 6, /* The world has stopped for good, and can only be destroyed. */
    THORP_ERROR_NOT_FOUND = 7
};

/* UTF-8. Text that thorp gives out is also followed by a zero byte. */
typedef struct thorp_text {
    const char* data;
    uint64_t size;
} thorp_text;

typedef struct thorp_bytes {
    const void* data;
    uint64_t size;
} thorp_bytes;

/* In the game's own axes and units; see thorp_space. */
typedef struct thorp_vec3 {
    double x;
    double y;
    double z;
} thorp_vec3;

typedef struct thorp_position {
    thorp_vec3 at;
    uint32_t zone; /* 0 is the town's first. */
    uint32_t reserved;
} thorp_position;

/* Zero is nobody. An id stays valid across saves, and is never given to anyone else. */
typedef struct thorp_person_id {
    uint64_t bits;
} thorp_person_id;

/* A person by id or, when the id is zero, by key. A key can name someone who was added a moment
 * ago, and whose id is not known yet. */
typedef struct thorp_person_ref {
    thorp_person_id id;
    thorp_text key;
} thorp_person_ref;

/* What a game attaches to a person, a place or a thing. Locks can name tags. */
typedef struct thorp_labels {
    const thorp_text* tags; /* Each is a key. */
    uint64_t tag_count;     /* Up to 32. */
    int64_t number;         /* Anything: thorp only gives it back. */
} thorp_labels;

/* Names one command. The events that answer it carry the same number. Never zero. */
typedef uint64_t thorp_ticket;

/* For an index that points at nothing. */
#define THORP_NO_INDEX 0xFFFFFFFFu

/* The game's allocator. Give both functions or neither. They are called from any thread, and must
 * work until everything made with them is destroyed. `allocate` may return null. */
typedef struct thorp_allocator {
    void* (*allocate)(void* user, uint64_t size, uint64_t alignment);
    void (*release)(void* user, void* block, uint64_t size, uint64_t alignment);
    void* user;
} thorp_allocator;

/* Such as "0.1.0". */
THORP_API const char* thorp_version_string(void);

/* Why this thread's last failed call failed. Valid until its next failure. */
THORP_API const char* thorp_last_error(void);

/* Borrows a zero-terminated string. Null gives empty text. */
THORP_API thorp_text thorp_c_text(const char* string);

THORP_END_C

#endif
