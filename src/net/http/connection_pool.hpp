// Lends connections to threads, which bounds the transfers that run at once.
#pragma once

#include "net/http/connection.hpp"

#include <condition_variable>
#include <mutex>
#include <vector>

namespace thorp::net {

class ConnectionPool {
public:
    struct Return {
        ConnectionPool* pool;
        void operator()(Connection* connection) const;
    };
    using Loan = std::unique_ptr<Connection, Return>;

    ConnectionPool(const ConnectionSettings& settings, uint32_t count);

    /// Waits for a free one, for as long as `sink` wants its file.
    [[nodiscard]] Loan borrow(Sink& sink);

private:
    std::vector<std::unique_ptr<Connection>> connections_;
    std::mutex mutex_;
    std::condition_variable returned_;
    std::vector<Connection*> idle_; // The last is lent first: its socket is likeliest to be open.
};

} // namespace thorp::net
