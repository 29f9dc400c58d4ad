// Messages for everyone, which each peer passes on to all the others that it is connected to.
#pragma once

#include "net/udp/connection.hpp"

#include <list>
#include <set>

namespace thorp::net::udp {

/// A flood is a random id, how many more times it may be passed on, and the message.
class Floods {
public:
    Floods(Context& context, std::list<Connection>& connections)
        : context_(context), connections_(connections) {}

    void start(View message);
    /// Throws Breach.
    void take(const Connection& from, Bytes flood);

private:
    /// False if it has been seen before.
    bool remember(View flood);
    /// Returns how many it went to.
    size_t spread(View flood, const Connection* except);

    Context& context_;
    std::list<Connection>& connections_;
    Allowance own_{own_flood_rate};
    std::set<uint64_t> seen_; // Not a hash table, since peers choose the ids.
    std::deque<uint64_t> oldest_first_;
};

} // namespace thorp::net::udp
