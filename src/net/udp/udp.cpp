#include "thorp/udp.h"

#include "net/arguments.hpp"
#include "net/udp/station.hpp"

struct thorp_udp {
    explicit thorp_udp(const thorp::net::udp::Settings& settings)
        : invitation(to_text(settings.invitation)), station(settings) {}

    std::string invitation;
    thorp::net::udp::Station station;
};

namespace thorp::net::udp {
namespace {

constexpr uint32_t default_patience_milliseconds = 10000;
constexpr uint32_t default_rejoin_milliseconds = 60000;
constexpr uint32_t default_silence_milliseconds = 10000;
constexpr uint32_t longest_silence_milliseconds = 3600000; // ENet's clock compares under a day.

Endpoint checked_remote(thorp_text text, const std::string& name) {
    const Endpoint endpoint = parse_endpoint(checked_text(text, name), name);
    if (endpoint.address == 0 || endpoint.address == UINT32_MAX || endpoint.port == 0) {
        throw Failure(THORP_ERROR_BAD_ARGUMENT, "'" + name + "' is not the address of one peer");
    }
    return endpoint;
}

Settings common_settings(const thorp_udp_def& def) {
    require(def.reserved == 0, "'reserved' is not zero");
    require(def.patience_milliseconds > 0, "'patience_milliseconds' is zero");
    require(def.silence_milliseconds > 0, "'silence_milliseconds' is zero");
    Settings settings;
    if (const std::string listen = checked_text(def.listen, "listen"); !listen.empty()) {
        settings.listen = parse_endpoint(listen, "listen");
    }
    settings.patience = Milliseconds(def.patience_milliseconds);
    settings.rejoin = Milliseconds(def.rejoin_milliseconds);
    settings.silence =
        Milliseconds(std::min(def.silence_milliseconds, longest_silence_milliseconds));
    return settings;
}

Settings host_settings(const thorp_udp_def& def) {
    require(def.host.size == 0 && def.relay_count == 0, "'host' and 'relays' are for guests");
    Settings settings = common_settings(def);
    settings.listen = settings.listen.value_or(Endpoint{loopback_address, 0});
    const std::string given = checked_text(def.invitation, "invitation");
    settings.invitation = given.empty() ? Invitation{random_secret(), {}} : parse_invitation(given);
    require(!settings.invitation.host_key, "a host's 'invitation' is only the 32-digit secret");
    settings.invitation.host_key = settings.keys.public_key;
    return settings;
}

Settings guest_settings(const thorp_udp_def& def) {
    require(def.relay_count <= most_relays, "'relay_count' is over 15");
    require(def.relay_count == 0 || def.relays != nullptr, "'relays' is null");
    Settings settings = common_settings(def);
    settings.host = checked_remote(def.host, "host");
    for (const thorp_text relay : std::span(def.relays, def.relay_count)) {
        settings.relays.push_back(checked_remote(relay, "relays"));
    }
    settings.invitation = parse_invitation(checked_text(def.invitation, "invitation"));
    require(settings.relays.empty() || settings.invitation.host_key,
            "'relays' needs the whole invitation, or a relay could pose as the host");
    return settings;
}

thorp_status start(const thorp_udp_def* def, thorp_udp** udp,
                   Settings (*settings_of)(const thorp_udp_def&)) {
    return guarded([&] {
        require(udp != nullptr, "'udp' is null");
        *udp = nullptr;
        if (sodium_init() < 0) {
            throw Failure(THORP_ERROR_FAILED, "libsodium could not start");
        }
        *udp = std::make_unique<thorp_udp>(settings_of(checked_def(def))).release();
        return THORP_OK;
    });
}

Mailbox& mailbox_of(void* user) { return static_cast<thorp_udp*>(user)->station.mailbox(); }

thorp_transport hooks_of(thorp_udp& udp) {
    thorp_transport hooks{};
    hooks.send = [](void* user, uint64_t link, thorp_bytes message) {
        mailbox_of(user).send(link, message);
    };
    hooks.receive = [](void* user, thorp_packet* packet) -> uint32_t {
        return packet != nullptr && mailbox_of(user).receive(*packet) ? 1 : 0;
    };
    hooks.close = [](void* user, uint64_t link) { mailbox_of(user).close(link); };
    hooks.flood = [](void* user, thorp_bytes message) { mailbox_of(user).flood(message); };
    hooks.user = &udp;
    return hooks;
}

} // namespace
} // namespace thorp::net::udp

void thorp_udp_def_init(thorp_udp_def* def, uint32_t size) {
    thorp_udp_def defaults{};
    defaults.patience_milliseconds = thorp::net::udp::default_patience_milliseconds;
    defaults.rejoin_milliseconds = thorp::net::udp::default_rejoin_milliseconds;
    defaults.silence_milliseconds = thorp::net::udp::default_silence_milliseconds;
    thorp::net::initialise(def, size, defaults);
}

void thorp_udp_counts_init(thorp_udp_counts* counts, uint32_t size) {
    thorp::net::initialise(counts, size);
}

thorp_status thorp_udp_host(const thorp_udp_def* def, thorp_udp** udp) {
    return thorp::net::udp::start(def, udp, thorp::net::udp::host_settings);
}

thorp_status thorp_udp_join(const thorp_udp_def* def, thorp_udp** udp) {
    return thorp::net::udp::start(def, udp, thorp::net::udp::guest_settings);
}

void thorp_udp_destroy(thorp_udp* udp) { delete udp; }

thorp_transport thorp_udp_transport(thorp_udp* udp) {
    return udp != nullptr ? thorp::net::udp::hooks_of(*udp) : thorp_transport{};
}

thorp_text thorp_udp_invitation(const thorp_udp* udp) {
    return udp != nullptr ? thorp_text{udp->invitation.c_str(), udp->invitation.size()}
                          : thorp_text{"", 0};
}

uint32_t thorp_udp_port(const thorp_udp* udp) { return udp != nullptr ? udp->station.port() : 0; }

thorp_status thorp_udp_copy_counts(const thorp_udp* udp, thorp_udp_counts* counts) {
    return thorp::net::copy_counts(udp, counts, [&](thorp_udp_counts& now) {
        const thorp::net::udp::Counters& counters = udp->station.counters();
        now.is_relayed = counters.is_relayed ? 1 : 0;
        now.sent_bytes = counters.sent_bytes;
        now.received_bytes = counters.received_bytes;
        now.refused = counters.refused;
        now.dropped = counters.dropped;
        now.floods_passed_on = counters.floods_passed_on;
        now.flood_duplicates = counters.flood_duplicates;
    });
}
