#include "net/udp/mailbox.hpp"

#include <utility>

namespace thorp::net::udp {
namespace {

constexpr std::string_view abandoned_cause = "the transport ran out of memory";

/// False if the message is not of a legal size, or if there is no memory for it.
bool push_copy(std::vector<Order>& orders, Order order, thorp_bytes message,
               size_t longest_bytes) noexcept {
    if (message.data == nullptr || message.size == 0 || message.size > longest_bytes) {
        return false;
    }
    try {
        append(order.contents,
               {static_cast<const uint8_t*>(message.data), static_cast<size_t>(message.size)});
        orders.push_back(std::move(order));
        return true;
    } catch (const std::exception&) {
        return false;
    }
}

} // namespace

void Mailbox::ring() noexcept {
    if (!std::exchange(has_rung_, true)) {
        bell_.ring();
    }
}

void Mailbox::send(uint64_t link, thorp_bytes message) noexcept {
    const std::scoped_lock lock(mutex_);
    const auto found = accounts_.find(link);
    if (found == accounts_.end() || !found->second.takes_more) {
        return;
    }
    Account& account = found->second;
    if (account.unsent_bytes < most_link_bytes &&
        push_copy(orders_, {Order::Verb::send, link}, message, THORP_MAX_MESSAGE_BYTES)) {
        account.unsent_bytes += message.size + bookkeeping_bytes;
    } else {
        // A link may close, but may not go on with a message missing.
        account.takes_more = false;
        account.last_order = Order::Verb::overflow;
    }
    ring();
}

void Mailbox::flood(thorp_bytes message) noexcept {
    const std::scoped_lock lock(mutex_);
    if (unsent_floods_ < most_unread_floods &&
        push_copy(orders_, {Order::Verb::flood}, message, longest_flood_bytes)) {
        ++unsent_floods_;
        ring();
    }
}

void Mailbox::close(uint64_t link) noexcept {
    const std::scoped_lock lock(mutex_);
    if (const auto found = accounts_.find(link); found != accounts_.end()) {
        found->second.takes_more = false;
        found->second.is_closed_by_user = true;
        found->second.last_order = Order::Verb::close;
        ring();
    }
}

void Mailbox::stop() noexcept {
    const std::scoped_lock lock(mutex_);
    is_stopped_ = true;
    ring();
}

bool Mailbox::receive(thorp_packet& packet) noexcept {
    const std::scoped_lock lock(mutex_);
    if (!read_next()) {
        return is_abandoned_ && receive_last_words(packet);
    }
    const Bytes& contents = being_read_.contents;
    packet = {being_read_.kind, 0, being_read_.link, {contents.data(), contents.size()}};
    return true;
}

bool Mailbox::read_next() noexcept {
    while (!letters_.empty()) {
        being_read_ = std::move(letters_.front());
        letters_.pop_front();
        const size_t bytes = being_read_.contents.size() + bookkeeping_bytes;
        unread_bytes_ -= bytes;
        unread_floods_ -= being_read_.kind == THORP_PACKET_FLOODED ? 1 : 0;
        if (being_read_.link == 0) {
            return true;
        }
        const auto found = accounts_.find(being_read_.link);
        if (found == accounts_.end() || found->second.is_closed_by_user) {
            continue;
        }
        found->second.unread_bytes -= bytes;
        if (being_read_.kind == THORP_PACKET_CLOSED) {
            accounts_.erase(found);
        }
        return true;
    }
    return false;
}

bool Mailbox::receive_last_words(thorp_packet& packet) noexcept {
    if (!accounts_.empty()) {
        packet = {THORP_PACKET_CLOSED, 0, accounts_.begin()->first, {}};
        accounts_.erase(accounts_.begin());
        return true;
    }
    if (!std::exchange(owes_giving_up_, false)) {
        return false;
    }
    packet = {THORP_PACKET_GAVE_UP, 0, 0, {std::data(abandoned_cause), abandoned_cause.size()}};
    return true;
}

std::vector<Order> Mailbox::take_orders() {
    const std::scoped_lock lock(mutex_);
    for (auto& [link, account] : accounts_) {
        account.unsent_bytes = 0;
        if (const auto verb = std::exchange(account.last_order, std::nullopt)) {
            orders_.push_back({*verb, link});
        }
    }
    std::erase_if(accounts_, [](const auto& entry) { return entry.second.is_closed_by_user; });
    if (std::exchange(is_stopped_, false)) {
        orders_.push_back({Order::Verb::stop});
    }
    unsent_floods_ = 0;
    has_rung_ = false;
    return std::exchange(orders_, {});
}

bool Mailbox::has_room() const {
    const std::scoped_lock lock(mutex_);
    return unread_bytes_ < most_unread_bytes;
}

void Mailbox::post(int32_t kind, uint64_t link, View contents) {
    letters_.push_back({kind, link, {contents.begin(), contents.end()}});
    unread_bytes_ += contents.size() + bookkeeping_bytes;
    if (const auto found = accounts_.find(link); found != accounts_.end()) {
        found->second.unread_bytes += contents.size() + bookkeeping_bytes;
    }
}

uint64_t Mailbox::post_opened() {
    const std::scoped_lock lock(mutex_);
    accounts_[++last_link_] = {};
    post(THORP_PACKET_OPENED, last_link_, {});
    return last_link_;
}

bool Mailbox::post_message(uint64_t link, View message) {
    const std::scoped_lock lock(mutex_);
    const auto found = accounts_.find(link);
    if (found == accounts_.end()) {
        return true;
    }
    if (found->second.unread_bytes >= most_link_bytes) {
        return false;
    }
    post(THORP_PACKET_MESSAGE, link, message);
    return true;
}

void Mailbox::post_closed(uint64_t link) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = accounts_.find(link); found != accounts_.end()) {
        found->second.takes_more = false;
        post(THORP_PACKET_CLOSED, link, {});
    }
}

void Mailbox::post_flood(View message) {
    const std::scoped_lock lock(mutex_);
    if (unread_floods_ < most_unread_floods) {
        post(THORP_PACKET_FLOODED, 0, message);
        ++unread_floods_;
    }
}

void Mailbox::post_gave_up(std::string_view cause) {
    const std::scoped_lock lock(mutex_);
    post(THORP_PACKET_GAVE_UP, 0, {reinterpret_cast<const uint8_t*>(cause.data()), cause.size()});
}

void Mailbox::abandon(bool is_guest) noexcept {
    const std::scoped_lock lock(mutex_);
    is_abandoned_ = true;
    owes_giving_up_ = is_guest;
}

} // namespace thorp::net::udp
