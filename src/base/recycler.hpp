#pragma once

#include "base/jobs.hpp"
#include "base/memory.hpp"

namespace thorp {

/// An allocator that keeps small blocks when they are released, and hands them out again, so that
/// work which frees as much as it makes leaves the game's allocator alone. It draws on the
/// allocator of the scope that it was made in. Any thread may use it, and blocks may outlive it.
class Recycler {
public:
    /// It keeps as many blocks of each size as were ever in use at once, unless it is idle: then
    /// it only passes them on.
    explicit Recycler(bool is_idle = false);
    ~Recycler();
    Recycler(const Recycler&) = delete;
    Recycler& operator=(const Recycler&) = delete;

    [[nodiscard]] Allocator allocator() const;

private:
    class Store;

    Store* store_; // It ends itself, once this and the last block have gone.
};

/// Runs jobs so that they allocate from a recycler, whichever thread takes them.
class RecyclingJobs final : public Jobs {
public:
    RecyclingJobs(Jobs& jobs, const Recycler& recycler)
        : jobs_(jobs), allocator_(recycler.allocator()) {}

    void run(uint32_t count, FunctionRef<void(uint32_t)> job) override {
        jobs_.run(count, [&](uint32_t index) {
            const AllocatorScope scope(allocator_);
            job(index);
        });
    }

private:
    Jobs& jobs_;
    Allocator allocator_;
};

} // namespace thorp
