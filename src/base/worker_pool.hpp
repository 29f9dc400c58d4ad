#pragma once

#include "base/context.hpp"
#include "base/jobs.hpp"

#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>

namespace thorp {

/// A game's job system, standing in for our threads.
struct TaskHooks {
    void* (*start)(void* user, void (*task)(void* argument), void* argument) = nullptr;
    void (*finish)(void* user, void* started) = nullptr;
    void* user = nullptr;
};

/// Shares jobs between the calling thread and some workers: threads of its own, or tasks in the
/// game's job system. The caller works too, and never waits for a worker that has not begun a job,
/// so a descheduled worker thread costs nothing.
class WorkerPool final : public Jobs {
public:
    WorkerPool(uint32_t worker_count, TaskHooks hooks);
    ~WorkerPool() override;

    void run(uint32_t count, FunctionRef<void(uint32_t)> job) override;

    void list_contexts(Vector<ThreadContext*>& contexts) const;

private:
    struct Worker {
        Worker(WorkerPool& owner, std::string_view name)
            : pool(owner), context(name, ContextKind::worker) {}
        WorkerPool& pool;
        ThreadContext context;
        std::thread thread;
        void* started_task = nullptr;
    };

    void take_jobs() noexcept;
    void serve() noexcept;
    bool wait_for_jobs();
    void run_with_hooks(uint32_t helper_count);
    void run_with_threads();
    void stop() noexcept;

    TaskHooks hooks_;
    Vector<Owned<Worker>> workers_;

    const FunctionRef<void(uint32_t)>* job_ = nullptr; // Read only by one who has claimed a job.
    std::atomic<uint32_t> unclaimed_ = 0;
    std::atomic<uint32_t> unfinished_ = 0;

    std::mutex mutex_; // Guards what follows.
    std::condition_variable wake_;
    std::exception_ptr failure_;
    bool stopping_ = false;
};

} // namespace thorp
