#include "api/sending.hpp"

namespace thorp {
namespace {

constexpr float usual_resend_m = 2;

bool is_close_to(const Observe& sent, const Observe& wanted, float resend_m) {
    return sent.radius_m == wanted.radius_m && sent.position.zone == wanted.position.zone &&
           distance(sent.position.at, wanted.position.at) < resend_m;
}

} // namespace

Submitted submit(thorp_world& world, ChannelKind channel, const given::Observe& wanted) {
    const Observe command = record_to_send(wanted);
    const float resend_m = wanted.resend_distance_m < 0 ? usual_resend_m : wanted.resend_distance_m;
    const std::scoped_lock lock(world.observers_mutex);
    const Refusals& refusals = world.driver.outbox().refusals();
    auto& sent = world.observers_as_sent;
    const auto same_key = [&](const auto& other) { return other.command.key == command.key; };
    const auto is_refused = [&](auto& other) {
        return refusals.may_include(other.ticket, other.refusals_seen);
    };
    if (const auto last = std::find_if(sent.begin(), sent.end(), same_key);
        last != sent.end() && !is_refused(*last) && is_close_to(last->command, command, resend_m)) {
        return 0;
    }
    const uint64_t refusals_before = refusals.count();
    const Ticket ticket = world.driver.send(channel, command);
    if (ticket == 0) {
        return std::nullopt;
    }
    // Those that were refused must not use up the room of those that were not.
    const bool is_full = sent.size() == max_observers;
    std::erase_if(sent,
                  [&](auto other) { return same_key(other) || (is_full && is_refused(other)); });
    if (command.radius_m > 0 && sent.size() < max_observers) {
        sent.push_back({command, ticket, refusals_before});
    }
    return ticket;
}

Submitted submit(thorp_world& world, ChannelKind /*channel*/, const given::Reload& command) {
    const std::scoped_lock lock(world.observers_mutex);
    const Ticket ticket = world.driver.reload(command.town);
    world.observers_as_sent.clear();
    return submitted(ticket);
}

} // namespace thorp
