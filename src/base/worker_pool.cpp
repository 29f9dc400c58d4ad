#include "base/worker_pool.hpp"

#include "base/text.hpp"

namespace thorp {
namespace {

/// About 50 microseconds: enough to bridge the gap between two phases of a tick.
constexpr int spins_before_sleeping = 2000;

} // namespace

WorkerPool::WorkerPool(uint32_t worker_count, TaskHooks hooks) : hooks_(hooks) {
    for (uint32_t index = 0; index < worker_count; ++index) {
        workers_.push_back(make_owned<Worker>(*this, concat("thorp worker ", index + 1)));
    }
    if (hooks_.start != nullptr) {
        return;
    }
    try {
        for (const Owned<Worker>& worker : workers_) {
            worker->thread = worker->context.start_thread([this] { serve(); });
        }
    } catch (...) {
        stop();
        throw;
    }
}

WorkerPool::~WorkerPool() { stop(); }

void WorkerPool::list_contexts(Vector<ThreadContext*>& contexts) const {
    for (const Owned<Worker>& worker : workers_) {
        contexts.push_back(&worker->context);
    }
}

void WorkerPool::stop() noexcept {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_all();
    for (const Owned<Worker>& worker : workers_) {
        if (worker->thread.joinable()) {
            worker->thread.join();
        }
    }
}

void WorkerPool::run(uint32_t count, FunctionRef<void(uint32_t)> job) {
    if (count <= 1 || workers_.empty()) {
        SerialJobs().run(count, job);
        return;
    }
    job_ = &job;
    unfinished_.store(count, std::memory_order_relaxed);
    {
        const std::scoped_lock lock(mutex_); // So that no worker falls asleep having missed it.
        unclaimed_.store(count, std::memory_order_release);
    }
    if (hooks_.start != nullptr) {
        run_with_hooks(std::min(count - 1, count_of(workers_)));
    } else {
        run_with_threads();
    }
    job_ = nullptr;
    if (failure_ != nullptr) {
        std::rethrow_exception(std::exchange(failure_, nullptr));
    }
}

void WorkerPool::run_with_hooks(uint32_t helper_count) {
    const auto task = [](void* argument) {
        Worker& worker = *static_cast<Worker*>(argument);
        const ThreadContext::Scope scope(worker.context);
        const ProfileScope profile("jobs");
        worker.pool.take_jobs();
    };
    for (uint32_t index = 0; index < helper_count; ++index) {
        workers_[index]->started_task = hooks_.start(hooks_.user, task, workers_[index].get());
    }
    take_jobs();
    for (uint32_t index = 0; index < helper_count; ++index) {
        hooks_.finish(hooks_.user, workers_[index]->started_task);
    }
}

void WorkerPool::run_with_threads() {
    wake_.notify_all();
    take_jobs();
    for (int spins = 0; unfinished_.load(std::memory_order_acquire) != 0;) {
        if (spins < spins_before_sleeping) {
            ++spins;
            system::relax();
        } else {
            std::this_thread::yield();
        }
    }
}

void WorkerPool::take_jobs() noexcept {
    uint32_t left = unclaimed_.load(std::memory_order_relaxed);
    while (left != 0) {
        if (!unclaimed_.compare_exchange_weak(left, left - 1, std::memory_order_acquire)) {
            continue;
        }
        try {
            (*job_)(left - 1);
        } catch (...) {
            const std::scoped_lock lock(mutex_);
            failure_ = std::current_exception();
        }
        unfinished_.fetch_sub(1, std::memory_order_release);
        left = unclaimed_.load(std::memory_order_relaxed);
    }
}

void WorkerPool::serve() noexcept {
    while (wait_for_jobs()) {
        const ProfileScope profile("jobs");
        take_jobs();
    }
}

bool WorkerPool::wait_for_jobs() {
    const auto has_jobs = [this] { return unclaimed_.load(std::memory_order_relaxed) != 0; };
    for (int spins = 0; spins < spins_before_sleeping; ++spins) {
        if (has_jobs()) {
            return true;
        }
        system::relax();
    }
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [&] { return stopping_ || has_jobs(); });
    return !stopping_;
}

} // namespace thorp
