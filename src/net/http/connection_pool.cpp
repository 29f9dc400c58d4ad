#include "net/http/connection_pool.hpp"

namespace thorp::net {

ConnectionPool::ConnectionPool(const ConnectionSettings& settings, uint32_t count) {
    for (uint32_t made = 0; made < count; ++made) {
        connections_.push_back(std::make_unique<Connection>(settings));
        idle_.push_back(connections_.back().get());
    }
}

ConnectionPool::Loan ConnectionPool::borrow(Sink& sink) {
    for (;;) {
        sink.poll(); // The caller's code never runs under our lock.
        std::unique_lock lock(mutex_);
        if (returned_.wait_for(lock, std::chrono::milliseconds(poll_milliseconds),
                               [&] { return !idle_.empty(); })) {
            Connection* connection = idle_.back();
            idle_.pop_back();
            return Loan(connection, Return{this});
        }
    }
}

void ConnectionPool::Return::operator()(Connection* connection) const {
    const std::scoped_lock lock(pool->mutex_);
    pool->idle_.push_back(connection); // Never allocates: it has held them all.
    pool->returned_.notify_one();
}

} // namespace thorp::net
