// Hosting and joining over thorp-net, for the programs that do both.
#pragma once

#include "common/town_loader.hpp"
#include "thorp/udp.h"

namespace app {

struct NetworkOptions {
    bool hosts = false;
    std::string join;   ///< The host's address, for a guest.
    std::string listen; ///< For a guest too, which then relays.
    std::vector<std::string> relays;
    std::string name;
    uint32_t guest_rights = 0;
    double rejoin_s = 60;
};

/// It must outlast the world. The invitation is read from THORP_INVITE; a host makes up what that
/// lacks, and prints it.
class Network {
public:
    /// It opens nothing if the options neither host nor join.
    explicit Network(NetworkOptions options);

    [[nodiscard]] bool is_host() const { return options_.hosts; }
    [[nodiscard]] bool is_guest() const { return !options_.join.empty(); }
    [[nodiscard]] thorp_udp* udp() const { return udp_.get(); }

    /// Makes `def` host, if these options do.
    void prepare(thorp_world_def& def) const;
    /// Gets the town from the host. `def` brings the flags and the workers.
    [[nodiscard]] thorp::World join(thorp_world_def def) const;

private:
    NetworkOptions options_;
    thorp::Handle<thorp_udp, thorp_udp_destroy> udp_;
};

/// The town that a world runs now.
[[nodiscard]] LoadedTown town_of_world(thorp::World& world);

[[nodiscard]] Json session_of(thorp::Reader& reader);

} // namespace app
