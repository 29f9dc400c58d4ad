#include "net/udp/host.hpp"

namespace thorp::net::udp {

bool Host::has_room() const {
    return static_cast<size_t>(std::ranges::count_if(links_, &Link::is_open)) < most_links &&
           context_.mailbox.has_room();
}

void Host::on_admitted(Connection& connection) { links_.emplace_back(context_, connection).open(); }

void Host::on_frame(Connection& connection, const Frame& frame) {
    Link* link = find_on(connection, frame.tunnel);
    if (frame.kind == Kind::dial) {
        insist(link == nullptr);
        answer_tunnel(connection, frame);
    } else if (link != nullptr) { // Otherwise it crossed our hanging up.
        link->take(frame);
        if (link->awaits_opening() && has_room()) {
            link->open();
        } else if (link->awaits_opening()) {
            link->close(Reason::full);
        }
    }
}

void Host::answer_tunnel(Connection& carrier, const Frame& dial) {
    clear_ended();
    const auto tunnels = std::ranges::count_if(links_, [&](const Link& link) {
        return &link.carrier() == &carrier && link.tunnel() != 0;
    });
    if (static_cast<size_t>(tunnels) >= most_tunnels_per_relay || !carrier.may_dial()) {
        ++context_.counters.refused;
        carrier.hang_up_tunnel(dial.tunnel, Reason::full);
        return;
    }
    const Settings& settings = context_.settings;
    Cipher cipher = Cipher::answering(settings.invitation.secret, settings.keys, Purpose::play);
    links_.emplace_back(context_, carrier, dial.tunnel, std::move(cipher)).take(dial);
}

void Host::on_ended(Connection& connection, Ending ending) {
    for (Link& link : links_) {
        if (&link.carrier() == &connection) {
            link.end(ending);
        }
    }
    clear_ended();
}

Link* Host::find_on(const Connection& carrier, uint32_t tunnel) {
    const auto found = std::ranges::find_if(links_, [&](const Link& link) {
        return &link.carrier() == &carrier && link.tunnel() == tunnel && !link.ending();
    });
    return found != links_.end() ? &*found : nullptr;
}

Link* Host::find(uint64_t link) {
    const auto found = std::ranges::find(links_, link, &Link::number);
    return found != links_.end() && found->is_open() ? &*found : nullptr;
}

void Host::close(uint64_t link, Switchboard& /*switchboard*/) {
    if (Link* found = find(link)) {
        found->close(Reason::goodbye);
    }
}

// The tunnels need no goodbye of their own: a relay ends them when its connection has ended.
void Host::leave(Switchboard& switchboard) { switchboard.close(); }

void Host::update(Switchboard& /*switchboard*/) {
    for (Link& link : links_) {
        link.keep_watch();
    }
    clear_ended();
}

void Host::clear_ended() {
    links_.remove_if([](const Link& link) { return link.ending().has_value(); });
}

} // namespace thorp::net::udp
