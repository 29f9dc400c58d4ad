#include "runtime/session/coop/host_link.hpp"

#include "base/system.hpp"
#include "runtime/session/session.hpp"

#include <algorithm>

namespace thorp {

namespace {

/// About a tick. Poses wait for this long, and only the last of each body is sent.
constexpr Time pose_interval = 45;
constexpr Time headway_interval = 250;
constexpr int64_t entries_per_headway = 512;
constexpr size_t batch_bytes = 8192;
/// Far more than a host that keeps to its window can send.
constexpr size_t most_deliveries = size_t{1} << 18U;
constexpr uint64_t most_delivered_bytes = uint64_t{3} << 30U;

} // namespace

HostLink::HostLink(const thorp_transport& hooks, String name, PackSource source,
                   std::string_view secret)
    : transport_(hooks), source_(std::move(source)),
      hello_{protocol_version,
             simulation_version,
             std::move(name),
             {system::random_bits(), system::random_bits()}} {
    hello_.identity = identity_of(hello_.name, secret);
}

HostLink::~HostLink() {
    try {
        finish(State::ended, {});
    } catch (...) { // NOLINT(bugprone-empty-catch): then the host finds out as it would of a crash.
    }
}

void HostLink::finish(State state, std::string_view cause) {
    if (is_over()) {
        return;
    }
    state_ = has_reached_end_ ? State::ended : state;
    cause_ = has_reached_end_ ? "the host has ended the session" : cause;
    if (const Owned<Channel> channel = std::move(channel_)) {
        channel->close({});
    }
}

void HostLink::reach_end() {
    has_reached_end_ = true;
    channel_ != nullptr ? channel_->send(encode(Goodbye{})) : finish(State::ended, {});
}

void HostLink::open(uint64_t link) {
    channel_ = make_owned<Channel>(transport_, link, max_host_message_bytes);
    state_ = State::cut_off;
    hello_.next_entry = awaits_repair_ ? no_entry : next_entry_;
    channel_->send(encode(hello_));
    told_entries_run_ = no_entry;
}

void HostLink::receive(FunctionRef<void(std::span<const uint8_t>)> on_flood) {
    transport_.receive([&](int32_t kind, uint64_t link, std::span<const uint8_t> contents) {
        const bool is_ours = channel_ != nullptr && channel_->link() == link;
        try {
            if (kind == THORP_PACKET_OPENED) {
                is_over() ? transport_.close(link) : open(link);
            } else if (kind == THORP_PACKET_FLOODED) {
                on_flood(contents);
            } else if (kind == THORP_PACKET_GAVE_UP) {
                const String cause(contents.begin(), contents.end());
                finish(State::lost, is_utf8(cause) && !cause.empty()
                                        ? shortened(cause, max_reason_bytes)
                                        : "the host cannot be reached");
            } else if (is_ours && kind == THORP_PACKET_CLOSED) {
                channel_ = nullptr;
                state_ = State::cut_off;
                if (has_reached_end_) {
                    finish(State::ended, {});
                }
            } else if (std::optional<Bytes> message =
                           is_ours ? channel_->take(contents, transport_.now()) : std::nullopt) {
                hear(std::move(*message));
            }
        } catch (const InputError& error) {
            finish(State::lost,
                   concat("the host broke the protocol: ", std::string_view(error.what())));
        }
    });
}

void HostLink::hear(Bytes message) {
    const MessageKind kind = kind_of(message);
    if (kind == MessageKind::goodbye) {
        finish(State::lost, decode<Goodbye>(message).reason);
    } else if (kind == MessageKind::accepted) {
        accept_up_to(decode<Accepted>(message).last_ticket);
    } else if (kind == MessageKind::players) {
        guests_ = decode<Players>(message).guests;
    } else if (kind == MessageKind::missed) {
        missed_ = std::move(message);
    } else {
        require(kind >= MessageKind::snapshot && state_ == State::linked,
                "a message is out of place");
        deliver(std::move(message));
    }
}

/// On a new link, whatever the host does not have is sent again.
void HostLink::accept_up_to(Ticket last) {
    last_ticket_ = last;
    std::erase_if(unconfirmed_,
                  [&](const Bytes& command) { return heading_of_command(command).ticket <= last; });
    if (std::exchange(state_, State::linked) == State::cut_off) {
        unsent_.insert(unsent_.begin(), unconfirmed_.begin(), unconfirmed_.end());
        unconfirmed_.clear();
    }
}

void HostLink::deliver(Bytes message) {
    const MessageKind kind = kind_of(message);
    BinaryReader reader(std::span<const uint8_t>(message.data() + 1, message.size() - 1));
    if (bool is_repair = false; kind == MessageKind::snapshot) {
        reader.field("next_entry", next_entry_, time_range);
        reader.field("is_repair", is_repair);
        if (!is_repair) {
            deliveries_.clear();
            delivered_bytes_ = 0;
        }
    } else {
        require(next_entry_ != no_entry, "the log came before a snapshot");
        next_entry_ += kind != MessageKind::ending ? 1 : 0;
    }
    if (kind == MessageKind::seal) {
        reader.field("end", sealed_until_, time_range);
    }
    Bytes missed = kind == MessageKind::snapshot ? std::exchange(missed_, {}) : Bytes();
    delivered_bytes_ += message.size() + missed.size();
    require(deliveries_.size() < most_deliveries && delivered_bytes_ <= most_delivered_bytes,
            "it sends too much");
    deliveries_.push_back({std::move(message), next_entry_, std::move(missed)});
}

HostLink::Delivery HostLink::take() {
    Delivery delivery = std::move(deliveries_.front());
    deliveries_.pop_front();
    delivered_bytes_ -= delivery.message.size() + delivery.missed.size();
    entries_run_ = delivery.next_entry;
    return delivery;
}

void HostLink::submit(std::span<const uint8_t> command) {
    if (!is_over()) {
        unsent_.emplace_back(command.begin(), command.end());
        has_urgent_command_ = has_urgent_command_ || heading_of_command(command).kind != Pose::kind;
    }
}

void HostLink::ask_for_repair(std::string_view subsystem) {
    awaits_repair_ = true;
    if (channel_ != nullptr) {
        channel_->send(encode(Mismatch{String(subsystem)}));
    }
}

void HostLink::send() {
    const Time now = transport_.now();
    if (has_urgent_command_ || now - commands_sent_at_ >= pose_interval) {
        drop_outdated_poses(unsent_);
        send_commands(now);
    }
    if (state_ == State::linked && hello_.is_playing && entries_run_ != told_entries_run_ &&
        (now - told_headway_at_ >= headway_interval ||
         entries_run_ - told_entries_run_ >= entries_per_headway)) {
        channel_->send(encode(Headway{told_entries_run_ = entries_run_, time_run_}));
        told_headway_at_ = now;
    }
    if (channel_ != nullptr) {
        channel_->pump(now);
    }
}

void HostLink::send_commands(Time now) {
    auto next = unsent_.begin();
    const auto can_send = [&] {
        return next != unsent_.end() && unconfirmed_.size() < max_commands_in_flight;
    };
    while (state_ == State::linked && can_send() && allowance_.has_any(now)) {
        Commands batch;
        for (size_t bytes = 0; can_send() && bytes < batch_bytes; ++next) {
            bytes += next->size();
            batch.commands.push_back(*next);
            unconfirmed_.push_back(std::move(*next));
        }
        const Shared<Bytes> message = encode(batch);
        allowance_.spend(weight_of(message->size(), batch.commands.size()));
        channel_->send(message);
        commands_sent_at_ = now;
    }
    unsent_.erase(unsent_.begin(), next);
    has_urgent_command_ = has_urgent_command_ && !unsent_.empty();
}

} // namespace thorp
