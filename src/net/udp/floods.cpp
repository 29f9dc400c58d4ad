#include "net/udp/floods.hpp"

#include <cstring>

namespace thorp::net::udp {
namespace {

constexpr size_t flood_id_bytes = sizeof(uint64_t);
constexpr size_t flood_header_bytes = flood_id_bytes + 1;

} // namespace

void Floods::start(View message) {
    if (!own_.spend()) {
        return;
    }
    Bytes flood(flood_header_bytes);
    randombytes_buf(flood.data(), flood_id_bytes);
    flood[flood_id_bytes] = most_flood_hops;
    append(flood, message);
    remember(flood);
    spread(flood, nullptr);
}

void Floods::take(const Connection& from, Bytes flood) {
    insist(flood.size() > flood_header_bytes &&
           flood.size() <= flood_header_bytes + longest_flood_bytes);
    uint8_t& hops_left = flood[flood_id_bytes];
    insist(hops_left <= most_flood_hops);
    if (!remember(flood)) {
        ++context_.counters.flood_duplicates;
        return;
    }
    if (hops_left > 0) {
        --hops_left;
        context_.counters.floods_passed_on += spread(flood, &from);
    }
    context_.mailbox.post_flood(View(flood).subspan(flood_header_bytes));
}

bool Floods::remember(View flood) {
    uint64_t id = 0;
    std::memcpy(&id, flood.data(), flood_id_bytes);
    if (!seen_.insert(id).second) {
        return false;
    }
    oldest_first_.push_back(id);
    if (oldest_first_.size() > remembered_floods) {
        seen_.erase(oldest_first_.front());
        oldest_first_.pop_front();
    }
    return true;
}

size_t Floods::spread(View flood, const Connection* except) {
    size_t count = 0;
    for (Connection& connection : connections_) {
        count += &connection != except && connection.send_flood(flood) ? 1 : 0;
    }
    return count;
}

} // namespace thorp::net::udp
