/* Stands in for what Unreal's precompiled header and <windows.h> leave defined. Each macro has the
 * form of the real one, and so breaks the same code. */
#pragma once

#define check(condition)                                                                           \
    {                                                                                              \
        if (!(condition)) {                                                                        \
            engine_stop();                                                                         \
        }                                                                                          \
    }
#define checkf(condition, ...) check(condition)
#define checkSlow(condition) check(condition)
#define checkNoEntry() check(0)
#define verify(condition) check(condition)
#define verifyf(condition, ...) check(condition)
#define ensure(condition) ((condition) || engine_report())
#define ensureMsgf(condition, ...) ensure(condition)
#define unimplemented() check(0)
#define TEXT(words) u##words
#define PI (3.1415926535897932f)
#define HALF_PI (1.57079632679f)
#define DELTA (0.00001f)
#define SMALL_NUMBER (1.e-8f)
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define FORCEINLINE inline __attribute__((always_inline))
#define RESTRICT __restrict

#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
#define pascal
#define small char
#define hyper long long
#define interface struct
#define IN
#define OUT
#define OPTIONAL
#define CONST const
#define VOID void
#define ERROR 0
#define DELETE (0x00010000L)
#define TRUE 1
#define FALSE 0
#define ABSOLUTE 1
#define RELATIVE 2
#define TRANSPARENT 1
#define OPAQUE 2
#define IGNORE 0
#define INFINITE 0xFFFFFFFF
#define Yield()
#define GetObject GetObjectW
#define SendMessage SendMessageW
