#include "net/udp/relay.hpp"

namespace thorp::net::udp {

void Relay::set_uplink(Connection* uplink) {
    for (const Route& route : routes_) {
        route.guest->hang_up_tunnel(route.guest_tunnel, Reason::goodbye);
    }
    routes_.clear();
    uplink_ = uplink;
    last_tunnel_ = 0;
}

void Relay::take_from_guest(Connection& guest, const Frame& frame) {
    insist(frame.tunnel != 0);
    if (frame.kind == Kind::dial) {
        add_route(guest, frame);
        return;
    }
    const auto route = std::ranges::find(routes_, &guest, &Route::guest);
    if (route == routes_.end() || route->guest_tunnel != frame.tunnel) {
        return; // It crossed our hanging up.
    }
    if (frame.kind == Kind::hang_up) {
        end_route(guest, reason_from(frame.body[0]));
    } else if (!uplink_->send({Kind::carry, route->host_tunnel, frame.body})) {
        end_route(guest, Reason::broke_rule);
        guest.close(Reason::broke_rule);
    }
}

void Relay::add_route(Connection& guest, const Frame& dial) {
    insist(guest.may_dial());
    end_route(guest, Reason::no_way);
    if (uplink_ == nullptr || routes_.size() >= most_tunnels_per_relay ||
        last_tunnel_ == UINT32_MAX || !uplink_->send({Kind::dial, last_tunnel_ + 1, dial.body})) {
        guest.hang_up_tunnel(dial.tunnel, Reason::no_way);
        return;
    }
    routes_.push_back({&guest, dial.tunnel, ++last_tunnel_});
}

void Relay::take_from_host(const Frame& frame) {
    insist(frame.kind != Kind::dial);
    const auto route = std::ranges::find(routes_, frame.tunnel, &Route::host_tunnel);
    if (route == routes_.end()) {
        return;
    }
    Connection& guest = *route->guest;
    if (frame.kind == Kind::hang_up) {
        guest.hang_up_tunnel(route->guest_tunnel, reason_from(frame.body[0]));
        routes_.erase(route);
    } else if (!guest.send({Kind::carry, route->guest_tunnel, frame.body})) {
        end_route(guest, Reason::broke_rule);
        guest.close(Reason::broke_rule);
    }
}

// A guest that leaves in good order has hung up first, so nothing queued for the host is wanted.
void Relay::on_guest_ended(const Connection& guest) { end_route(guest, Reason::no_way); }

void Relay::end_route(const Connection& guest, Reason reason) {
    const auto route = std::ranges::find(routes_, &guest, &Route::guest);
    if (route != routes_.end()) {
        uplink_->hang_up_tunnel(route->host_tunnel, reason);
        routes_.erase(route);
    }
}

} // namespace thorp::net::udp
