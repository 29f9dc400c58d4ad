#pragma once

#include "runtime/session/coop/channel.hpp"
#include "sim/world/world.hpp"

namespace thorp {

/// Tells every peer of a player's claim before the host has logged it, so that an animation can
/// begin.
class ClaimHints {
public:
    explicit ClaimHints(const Transport& transport) : transport_(transport) {}

    /// For each of this player's commands, as it is sent.
    void announce(std::span<const uint8_t> command, const World& world, EventSink& events);
    /// False for one that is malformed, repeated, too frequent, or overtaken by the log.
    bool hear(std::span<const uint8_t> message, const World& world, EventSink& events);
    void note_sealed(std::span<const Bytes> commands);

private:
    static constexpr double most_per_second = 100;

    const Transport& transport_;
    std::array<Ticket, max_players> last_sealed_{};
    std::array<Ticket, 64> lately_heard_{};
    size_t heard_count_ = 0;
    Allowance allowance_{most_per_second};
};

} // namespace thorp
