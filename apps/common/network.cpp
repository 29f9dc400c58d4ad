#include "common/network.hpp"

#include <unistd.h>

#include <cstdlib>
#include <thread>

namespace app {

Network::Network(NetworkOptions options) : options_(std::move(options)) {
    if (!is_host() && !is_guest()) {
        return;
    }
    const char* invitation =
        std::getenv("THORP_INVITE"); // NOLINT(concurrency-mt-unsafe): nothing sets any.
    if (is_guest() && invitation == nullptr) {
        fail("set THORP_INVITE to the invitation that the host printed");
    }
    std::vector<thorp_text> relays(options_.relays.size());
    std::transform(options_.relays.begin(), options_.relays.end(), relays.begin(), thorp::text);
    thorp::Initialised<thorp_udp_def, thorp_udp_def_init> def;
    def.listen = thorp::text(options_.listen);
    def.host = thorp::text(options_.join);
    def.rejoin_milliseconds = static_cast<uint32_t>(options_.rejoin_s * 1000);
    def.relays = relays.data();
    def.relay_count = static_cast<uint32_t>(relays.size());
    const std::string_view given = invitation != nullptr ? invitation : "";
    def.invitation = thorp::text(is_host() ? given.substr(0, given.find('-')) : given);
    if ((is_host() ? thorp_udp_host : thorp_udp_join)(&def, udp_.put()) != THORP_OK) {
        fail("{}", thorp_net_last_error());
    }
    if (is_host()) {
        fmt::print(stderr, "Hosting on port {}. Guests need THORP_INVITE={}\n",
                   thorp_udp_port(udp()), thorp::view_of(thorp_udp_invitation(udp())));
    }
}

void Network::prepare(thorp_world_def& def) const {
    if (is_host()) {
        def.host = thorp_udp_transport(udp());
        def.guest_rights = options_.guest_rights;
    }
}

thorp::World Network::join(thorp_world_def def) const {
    constexpr std::chrono::milliseconds frame(2);
    thorp::JoinDef wish;
    wish.transport = thorp_udp_transport(udp());
    wish.name = thorp::text(options_.name);
    thorp::Join join;
    check(join.create(wish), "--name");
    const bool shows_progress = isatty(STDERR_FILENO) != 0;
    thorp::JoinProgress progress;
    thorp_status status = THORP_OK;
    for (uint64_t shown = 0; (status = join.update(&progress)) == THORP_ERROR_BUSY;) {
        if (shows_progress && std::exchange(shown, progress.received_bytes) != shown) {
            fmt::print(stderr, "\rReceived {} of {} bytes{}", shown, progress.total_bytes,
                       shown == progress.total_bytes ? "\n" : "");
        }
        std::this_thread::sleep_for(frame);
    }
    check(status, options_.join);
    def.join = join.get();
    thorp::World world;
    check(world.create(def), options_.join);
    return world;
}

LoadedTown town_of_world(thorp::World& world) {
    LoadedTown loaded;
    check(world.copy_town(loaded.town));
    loaded.facts = ask(loaded.town, &thorp::Town::facts);
    return loaded;
}

Json session_of(thorp::Reader& reader) { return ask(reader, &thorp::Reader::session); }

} // namespace app
