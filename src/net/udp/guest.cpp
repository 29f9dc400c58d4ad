#include "net/udp/guest.hpp"

namespace thorp::net::udp {
namespace {

constexpr Milliseconds call_pause{250};
constexpr Milliseconds tunnel_pause{300};
static_assert(tunnel_pause.count() * dial_rate.per_second > 1000, "a relay would drop this guest");
/// How long the direct way is tried alone: this, or a share of the patience if that is less.
constexpr Milliseconds longest_head_start{2000};
constexpr int head_starts_per_search = 4;
/// Once the host's address has refused us, how long the relays have to show that it was not the
/// host.
constexpr Milliseconds second_opinion{3000};

bool is_lasting(Reason reason) {
    return reason == Reason::wrong_version || reason == Reason::wrong_secret ||
           reason == Reason::wrong_host || reason == Reason::wrong_role;
}

const char* complaint_of(Reason reason) {
    switch (reason) {
    case Reason::wrong_version:
        return "runs another version of thorp-net";
    case Reason::wrong_secret:
        return "refused the invitation";
    case Reason::wrong_host:
        return "did not prove to be the host that made the invitation";
    case Reason::wrong_role:
        return "is a relay where a host was expected, or the reverse";
    case Reason::full:
        return "has no room for another guest";
    case Reason::broke_rule:
        return "sent or got something that broke the protocol";
    case Reason::no_way:
        return "has no way to the host";
    case Reason::goodbye:
        return "has left";
    case Reason::silence:
        break;
    }
    return "did not answer";
}

} // namespace

Guest::Guest(Context& context)
    : context_(context), direct_{context.settings.host.value_or(Endpoint{})} {
    for (const Endpoint relay : context.settings.relays) {
        relays_.push_back({relay});
    }
    begin_search(context.settings.patience);
}

void Guest::begin_search(Milliseconds longest) {
    const Clock::time_point now = Clock::now();
    const Milliseconds shortest = std::min(longest, context_.settings.patience);
    try_relays_at_ = now + std::min(longest_head_start, shortest / head_starts_per_search);
    give_up_at_ = now + longest;
    cause_ = "the host at " + to_text(direct_.endpoint) + " did not answer";
    direct_.is_struck_off = false;
}

Guest::Way* Guest::way_of(const Connection& connection) {
    if (direct_.connection == &connection) {
        return &direct_;
    }
    const auto found = std::ranges::find(relays_, &connection, &Way::connection);
    return found != relays_.end() ? &*found : nullptr;
}

void Guest::on_admitted(Connection& connection) {
    if (&connection != direct_.connection) {
        return;
    }
    if (link_) {
        link_->close(Reason::goodbye);
    }
    link_ = std::make_unique<Link>(context_, connection);
    link_->open();
    service_.set_uplink(&connection);
}

void Guest::on_frame(Connection& connection, const Frame& frame) {
    if (!connection.is_caller()) {
        service_.take_from_guest(connection, frame);
    } else if (&connection != direct_.connection) {
        take_from_relay(connection, frame);
    } else if (frame.tunnel != 0) {
        service_.take_from_host(frame);
    } else if (link_) {
        link_->take(frame);
    }
}

void Guest::take_from_relay(Connection& connection, const Frame& frame) {
    insist(frame.kind == Kind::carry || frame.kind == Kind::hang_up);
    if (!link_ || &link_->carrier() != &connection || link_->tunnel() != frame.tunnel) {
        return; // It crossed our hanging up.
    }
    link_->take(frame);
    if (link_->awaits_opening()) {
        link_->open();
        if (direct_.connection != nullptr) {
            direct_.connection->close(Reason::goodbye);
        }
    }
}

void Guest::on_ended(Connection& connection, Ending ending) {
    Way* way = way_of(connection);
    if (way == nullptr) {
        service_.on_guest_ended(connection);
        return;
    }
    if (way == &direct_) {
        service_.set_uplink(nullptr);
    }
    if (link_ && &link_->carrier() == &connection) {
        link_->end({ending.reason, false});
        clear_ended_link();
    } else if (!connection.was_admitted()) {
        note_failure(*way, ending.reason);
    }
    way->connection = nullptr;
    way->next_call = Clock::now() + call_pause;
}

void Guest::clear_ended_link() {
    const std::optional<Ending> ending = link_ ? link_->ending() : std::nullopt;
    if (!ending) {
        return;
    }
    if (link_->number() != 0) {
        begin_search(context_.settings.rejoin);
    }
    if (Way* way = way_of(link_->carrier()); way != nullptr && way != &direct_) {
        way->next_tunnel = Clock::now() + tunnel_pause;
        note_failure(*way, ending->reason);
        // What came through it was forged, or else the host is past reasoning with.
        way->is_struck_off |= ending->is_ours && ending->reason == Reason::broke_rule;
    }
    link_.reset();
}

void Guest::note_failure(Way& way, Reason reason) {
    const bool is_direct = &way == &direct_;
    if (reason != Reason::silence && reason != Reason::goodbye && !direct_.is_struck_off) {
        cause_ = (is_direct ? "the host at " : "the host did not answer, and the relay at ") +
                 to_text(way.endpoint) + " " + complaint_of(reason);
    }
    if (is_lasting(reason)) {
        way.is_struck_off = true;
        if (is_direct) {
            try_relays_at_ = Clock::now();
            give_up_at_ = std::min(give_up_at_, Clock::now() + second_opinion);
        }
    }
}

Link* Guest::find(uint64_t link) {
    return has_link() && link_->number() == link ? link_.get() : nullptr;
}

void Guest::close(uint64_t /*link*/, Switchboard& switchboard) { leave(switchboard); }

void Guest::leave(Switchboard& switchboard) {
    has_left_ = true;
    service_.set_uplink(nullptr);
    if (link_) {
        link_->close(Reason::goodbye);
    }
    switchboard.close();
}

void Guest::update(Switchboard& switchboard) {
    if (has_left_) {
        return;
    }
    if (link_) {
        link_->keep_watch();
        clear_ended_link();
    }
    for (Way& relay : relays_) {
        call_if_due(relay, Purpose::neighbour, switchboard);
    }
    if (!has_link()) {
        search(switchboard);
    }
}

void Guest::call_if_due(Way& way, Purpose purpose, Switchboard& switchboard) {
    if (way.connection == nullptr && !way.is_struck_off && Clock::now() >= way.next_call) {
        way.connection = switchboard.call(way.endpoint, purpose);
    }
}

void Guest::search(Switchboard& switchboard) {
    const bool is_hopeless =
        direct_.is_struck_off && std::ranges::all_of(relays_, &Way::is_struck_off);
    if (is_hopeless || Clock::now() >= give_up_at_) {
        leave(switchboard);
        context_.mailbox.post_gave_up(cause_);
        return;
    }
    if (!context_.mailbox.has_room()) {
        return;
    }
    call_if_due(direct_, Purpose::play, switchboard);
    const bool is_host_answering =
        direct_.connection != nullptr && direct_.connection->is_connected();
    if (!link_ && !is_host_answering && Clock::now() >= try_relays_at_) {
        dial_tunnel();
    }
}

// It takes the relay that has rested longest, so that a bad one cannot keep the others out.
void Guest::dial_tunnel() {
    Way* best = nullptr;
    for (Way& way : relays_) {
        const bool is_usable = way.connection != nullptr && way.connection->is_open() &&
                               !way.is_struck_off && Clock::now() >= way.next_tunnel;
        if (is_usable && (best == nullptr || way.next_tunnel < best->next_tunnel)) {
            best = &way;
        }
    }
    if (best != nullptr) {
        link_ =
            std::make_unique<Link>(context_, *best->connection, ++last_tunnel_,
                                   Cipher::calling(context_.settings.invitation, Purpose::play));
    }
}

} // namespace thorp::net::udp
