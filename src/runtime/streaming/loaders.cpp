#include "runtime/streaming/loaders.hpp"

#include <algorithm>

namespace thorp {

namespace {

/// A file that has failed is still asked for, at waits that grow to this many doublings.
constexpr uint32_t most_doublings = 8;

} // namespace

Loaders::~Loaders() {
    {
        const std::scoped_lock held(mutex_);
        stopping_ = true;
        for (const std::shared_ptr<Load>& load : queue_) {
            load->is_cancelled = true;
        }
    }
    changed_.notify_all();
    for (const Owned<Loader>& loader : loaders_) {
        if (loader->thread.joinable()) {
            loader->thread.join();
        }
    }
}

void Loaders::start() {
    for (uint32_t index = count_of(loaders_); index < (settings_.reach + 1) * settings_.transfers;
         ++index) {
        const uint32_t doors = index / settings_.transfers;
        Loader& loader = *loaders_.emplace_back(make_owned<Loader>(
            concat("thorp load ", doors, ".", index % settings_.transfers + 1), doors));
        loader.thread = loader.context.start_thread([this, doors] { serve(doors); });
    }
}

void Loaders::list_contexts(Vector<ThreadContext*>& contexts) const {
    for (const Owned<Loader>& loader : loaders_) {
        contexts.push_back(&loader->context);
    }
}

void Loaders::set_queue(Vector<std::shared_ptr<Load>> queue) {
    Vector<std::shared_ptr<Load>> sorted = queue;
    std::sort(sorted.begin(), sorted.end());
    for (const std::shared_ptr<Load>& load : queue_) {
        load->is_cancelled = !std::binary_search(sorted.begin(), sorted.end(), load);
    }
    queue_ = std::move(queue);
    if (!queue_.empty()) {
        changed_.notify_all();
    }
}

void Loaders::wait_for(const Load& load, std::unique_lock<std::mutex>& held) {
    changed_.wait(held, [&] { return load.phase == Load::Phase::done || load.has_failed(); });
}

void Loaders::serve(uint32_t doors) noexcept {
    std::unique_lock held(mutex_);
    while (!stopping_) {
        const int64_t now_ns = system::now_nanoseconds();
        int64_t next_ns = INT64_MAX;
        const auto due =
            std::find_if(queue_.begin(), queue_.end(), [&](const std::shared_ptr<Load>& load) {
                const bool is_ours = load->doors == doors && load->phase == Load::Phase::waiting;
                next_ns = is_ours ? std::min(next_ns, load->not_before_ns) : next_ns;
                return next_ns <= now_ns;
            });
        if (due != queue_.end()) {
            attempt(*std::shared_ptr<Load>(*due), held); // The queue may let go of it meanwhile.
        } else if (next_ns == INT64_MAX) {
            changed_.wait(held);
        } else {
            changed_.wait_for(held, std::chrono::nanoseconds(next_ns - now_ns));
        }
    }
}

void Loaders::attempt(Load& load, std::unique_lock<std::mutex>& held) noexcept {
    load.phase = Load::Phase::running;
    const uint32_t failures = load.failures;
    held.unlock();
    Fetched fetched;
    String cause;
    try {
        try {
            fetched = fetch_file(*load.town, load.zone, load.file, failures, load.is_cancelled);
        } catch (const InputError& error) {
            cause = error.what();
        }
    } catch (const std::exception&) {
        cause = "memory ran out"; // Short enough to need none.
    }
    held.lock();
    load.phase = cause.empty() ? Load::Phase::done : Load::Phase::waiting;
    load.fetched = std::move(fetched);
    if (!cause.empty()) {
        load.cause = std::move(cause);
        load.not_before_ns =
            system::now_nanoseconds() +
            nanoseconds_per_millisecond *
                back_off(settings_.first_wait, std::min(++load.failures, most_doublings));
    }
    has_news_ = true;
    changed_.notify_all();
}

} // namespace thorp
