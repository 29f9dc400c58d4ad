#include "net/udp/station.hpp"

#include "net/udp/guest.hpp"
#include "net/udp/host.hpp"

namespace thorp::net::udp {
namespace {

std::unique_ptr<Role> role_for(Context& context) {
    if (context.settings.host) {
        return std::make_unique<Guest>(context);
    }
    return std::make_unique<Host>(context);
}

} // namespace

Station::Station(Settings settings)
    : context_(std::move(settings)), role_(role_for(context_)), switchboard_(context_, *role_),
      port_(context_.settings.listen ? switchboard_.port() : uint16_t{0}),
      thread_([this] { run(); }) {}

Station::~Station() {
    context_.mailbox.stop();
    thread_.join();
}

void Station::run() noexcept {
    try {
        take_turn();
        while (!stop_by_ || (!switchboard_.is_empty() && Clock::now() < *stop_by_)) {
            switchboard_.wait();
            take_turn();
        }
    } catch (const std::exception&) {
        context_.mailbox.abandon(context_.settings.host.has_value());
    }
}

void Station::take_turn() {
    switchboard_.receive();
    for (const Order& order : context_.mailbox.take_orders()) {
        obey(order);
    }
    role_->update(switchboard_);
    switchboard_.transmit();
}

void Station::obey(const Order& order) {
    switch (order.verb) {
    case Order::Verb::send:
        if (Link* link = role_->find(order.link)) {
            link->send(order.contents);
        }
        break;
    case Order::Verb::overflow:
        if (Link* link = role_->find(order.link)) {
            link->close(Reason::goodbye);
        }
        break;
    case Order::Verb::flood:
        switchboard_.flood(order.contents);
        break;
    case Order::Verb::close:
        role_->close(order.link, switchboard_);
        break;
    case Order::Verb::stop:
        role_->leave(switchboard_);
        stop_by_ = Clock::now() + longest_farewell;
        break;
    }
}

} // namespace thorp::net::udp
