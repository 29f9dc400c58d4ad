#include "testbed/asker.hpp"

namespace testbed {

Asker::~Asker() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_one();
    thread_.join();
}

void Asker::serve() {
    constexpr uint32_t patience_milliseconds = 100;
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [this] { return stopping_ || !questions_.empty(); });
        if (stopping_) {
            return;
        }
        const auto question = std::move(questions_.front());
        questions_.pop_front();
        lock.unlock();
        {
            // If the world has failed there is no window, and the question's own check says so.
            thorp::Reader reader;
            while (world_.begin_read(patience_milliseconds, reader) == THORP_ERROR_BUSY) {
            }
            question(reader);
        }
        lock.lock();
    }
}

} // namespace testbed
