#pragma once

#ifdef __linux__
#include <sched.h>
#endif

namespace bench {

/// Keeps the calling thread to one of the cores that it may use, counted from 0. It does nothing
/// if there are too few, or on a system other than Linux.
inline void keep_to_core([[maybe_unused]] int rank) {
#ifdef __linux__
    cpu_set_t cores{};
    sched_getaffinity(0, sizeof cores, &cores);
    for (int core = 0; core < CPU_SETSIZE; ++core) {
        if (CPU_ISSET(core, &cores) && rank-- == 0) {
            CPU_ZERO(&cores);
            CPU_SET(core, &cores);
            sched_setaffinity(0, sizeof cores, &cores);
            return;
        }
    }
#endif
}

} // namespace bench
