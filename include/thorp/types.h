/* What every part of the API shares.
 *
 * Each function's comment adds to these rules, or says where it departs from them.
 *
 * Ownership. thorp copies what it needs of its arguments before a call returns. What a `_create`
 * function gives is yours, until you pass it to its `_destroy`, which no other call on it may
 * overlap. Text and arrays that thorp gives out stay thorp's.
 *
 * Failure. A function that fails changes nothing, sets any object that it was to give to null, and
 * returns a status; thorp_last_error says why. Any function with a status may return
 * THORP_ERROR_BAD_ARGUMENT or THORP_ERROR_OUT_OF_MEMORY, any that is given a world
 * THORP_ERROR_FAILED, and any that is given a person's id THORP_ERROR_STALE_ID.
 *
 * Threads. "Any thread" on a world is for a threaded one: one thread at a time may use a stepped
 * world. Most functions are of three kinds, and their comments begin by saying which.
 *
 * "An initialiser" fills your struct with its defaults: thorp_world_def_init(&def, sizeof def).
 * Call it before you set fields. It cannot fail, and any thread may call it.
 *
 * "A command" checks its arguments, queues a change to the world, and returns at once, with a
 * ticket unless `ticket` is null. Any thread may send one. THORP_ERROR_BUSY means that too many
 * are waiting to run. What can only be known when it runs, such as a key that is taken, or a
 * guest's lack of a right, is answered by THORP_EVENT_COMMAND_FAILED with that ticket.
 *
 * "A question" is asked inside a read window, on the thread that opened that, and changes nothing.
 * The text, bytes or array that it gives lasts until the next question, or the window's end.
 *
 * Later releases. Source that is written for these headers builds and works with every later
 * thorp: functions, constants, fields and JSON fields are added, and none goes or changes its
 * meaning. Structs may change in size, so rebuild your program for each release. A `struct_size`
 * or a record's size that is not this library's is refused with THORP_ERROR_BAD_ARGUMENT.
 * Leave a `reserved` field as an initialiser sets it. In other structs it is never read.
 */
#ifndef THORP_TYPES_H
#define THORP_TYPES_H

#include <stdint.h>

/* Of these headers. */
#define THORP_VERSION_MAJOR 2
#define THORP_VERSION_MINOR 0
#define THORP_VERSION_PATCH 0
#define THORP_VERSION_STRING "2.0.0"

#if defined(THORP_API) /* Unreal defines it for a module that is named Thorp. */
#elif defined(_WIN32) && defined(THORP_BUILDING_SHARED)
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
/* What came of a call. */
enum {
    THORP_OK = 0,                  /* It worked. */
    THORP_ERROR_STALE_ID = 1,      /* The person is no longer there. */
    THORP_ERROR_BAD_ARGUMENT = 2,  /* Null, not a number, or out of range. */
    THORP_ERROR_BAD_INPUT = 3,     /* A town file, level or save is wrong. */
    THORP_ERROR_BUSY = 4,          /* Nothing is wrong: try again later. */
    THORP_ERROR_OUT_OF_MEMORY = 5, /* The allocator refused. */
    /* From a world: it has stopped for good, and can only be destroyed. From anything else: the
     * system refused, or a hook threw. */
    THORP_ERROR_FAILED = 6,
    THORP_ERROR_NOT_FOUND = 7, /* What was asked about is not there. */
    THORP_ERROR_ENDED = 8      /* Nothing is wrong: a recording or a session is over. */
};

/* UTF-8. Text that thorp gives out is also followed by a zero byte. A "key" is text of 1 to 128
 * bytes without control characters. */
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
    uint32_t tag_count;     /* Up to 32. */
    uint32_t reserved;
    int64_t number; /* Anything: thorp only gives it back. */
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

/* Of the library that is loaded, such as "1.0.0". It lasts as long as that. Any thread. */
THORP_API const char* thorp_version_string(void);

/* Why this thread's last failed call failed. Never null; valid until its next failure. */
THORP_API const char* thorp_last_error(void);

/* Borrows a zero-terminated string. Null gives empty text. Any thread. */
THORP_API thorp_text thorp_c_text(const char* string);

THORP_END_C

#endif
