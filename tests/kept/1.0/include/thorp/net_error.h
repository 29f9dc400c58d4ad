/* The errors of the thorp-net library, which does not share thorp_last_error with the core. */
#ifndef THORP_NET_ERROR_H
#define THORP_NET_ERROR_H

#include "thorp/types.h"

THORP_BEGIN_C

/* Why this thread's last failed call into thorp-net failed. Never null; valid until its next
 * failure. */
THORP_API const char* thorp_net_last_error(void);

THORP_END_C

#endif
