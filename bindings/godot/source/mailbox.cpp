#include "mailbox.hpp"

#include <utility>

namespace thorp::godot {
namespace {

/// An honest peer keeps under 1 MiB on its way.
constexpr size_t most_waiting_bytes = size_t{4} << 20U;

size_t cost_of(size_t contents_bytes) { return sizeof(Mailbox::Letter) + contents_bytes; }

} // namespace

thorp_transport Mailbox::transport() {
    thorp_transport result{};
    result.user = this;
    result.send = [](void* user, uint64_t link, thorp_bytes message) {
        static_cast<Mailbox*>(user)->post(THORP_PACKET_MESSAGE, link, message);
    };
    result.close = [](void* user, uint64_t link) {
        static_cast<Mailbox*>(user)->post(THORP_PACKET_CLOSED, link, {});
    };
    result.receive = [](void* user, thorp_packet* packet) -> uint32_t {
        return static_cast<Mailbox*>(user)->receive(*packet) ? 1 : 0;
    };
    return result;
}

bool Mailbox::deliver(int32_t kind, uint64_t link, std::span<const uint8_t> contents) {
    const std::lock_guard lock(mutex_);
    if (kind == THORP_PACKET_MESSAGE &&
        (contents.empty() || contents.size() > THORP_MAX_MESSAGE_BYTES ||
         waiting_bytes_[link] > most_waiting_bytes)) {
        return false;
    }
    waiting_bytes_[link] += cost_of(contents.size());
    incoming_.push_back({kind, link, {contents.begin(), contents.end()}});
    return true;
}

std::deque<Mailbox::Letter> Mailbox::take_outgoing() {
    const std::lock_guard lock(mutex_);
    if (has_lost_post_) {
        throw std::bad_alloc(); // What follows a gap must not be sent.
    }
    return std::exchange(outgoing_, {});
}

void Mailbox::post(int32_t kind, uint64_t link, thorp_bytes contents) noexcept {
    const std::lock_guard lock(mutex_);
    const auto* first = static_cast<const uint8_t*>(contents.data);
    try {
        outgoing_.push_back({kind, link, {first, first + contents.size}});
    } catch (const std::bad_alloc&) {
        has_lost_post_ = true;
    }
}

bool Mailbox::receive(thorp_packet& packet) noexcept {
    const std::lock_guard lock(mutex_);
    if (incoming_.empty()) {
        return false;
    }
    received_ = std::move(incoming_.front());
    incoming_.pop_front();
    const auto waiting = waiting_bytes_.find(received_.link);
    waiting->second -= cost_of(received_.contents.size());
    if (waiting->second == 0) {
        waiting_bytes_.erase(waiting);
    }
    packet = {
        received_.kind, 0, received_.link, {received_.contents.data(), received_.contents.size()}};
    return true;
}

} // namespace thorp::godot
