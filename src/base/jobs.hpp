// The one seam for parallel work. The simulation sees nothing of threads but this.
#pragma once

#include "base/function_ref.hpp"

#include <algorithm>
#include <cstdint>

namespace thorp {

class Jobs {
public:
    Jobs() = default;
    virtual ~Jobs() = default;
    Jobs(const Jobs&) = delete;
    Jobs& operator=(const Jobs&) = delete;

    /// Calls `job` once for each index below `count`, on any threads and in any order, and returns
    /// when all are done. If a job throws, so does this.
    virtual void run(uint32_t count, FunctionRef<void(uint32_t)> job) = 0;

    /// Calls `work(begin, end)` for each `slice` of the indexes below `count`, as one job.
    template <class Work> void for_ranges(uint32_t count, uint32_t slice, const Work& work) {
        run((count + slice - 1) / slice,
            [&](uint32_t job) { work(job * slice, std::min(count, (job + 1) * slice)); });
    }

    /// Calls `work(index)` for each index below `count`, `slice` of them to a job.
    template <class Work> void for_each(uint32_t count, uint32_t slice, const Work& work) {
        for_ranges(count, slice, [&](uint32_t begin, uint32_t end) {
            for (uint32_t index = begin; index < end; ++index) {
                work(index);
            }
        });
    }

    /// Calls `work(first, size)` for each run of up to `slice` indices below `count`.
    template <class Work> void for_slices(size_t count, size_t slice, const Work& work) {
        if (count > 0) {
            run(static_cast<uint32_t>((count + slice - 1) / slice),
                [&](uint32_t job) { work(job * slice, std::min(slice, count - job * slice)); });
        }
    }
};

/// Runs every job on the calling thread.
class SerialJobs final : public Jobs {
public:
    void run(uint32_t count, FunctionRef<void(uint32_t)> job) override {
        for (uint32_t index = 0; index < count; ++index) {
            job(index);
        }
    }
};

} // namespace thorp
