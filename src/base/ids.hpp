#pragma once

#include <compare>
#include <cstdint>

namespace thorp {

/// Simulation time in whole milliseconds since the town began, or a span of it.
using Time = int64_t;
constexpr Time never = INT64_MAX;
constexpr Time milliseconds_per_second = 1000;

constexpr float to_seconds(Time time) {
    return static_cast<float>(time) / static_cast<float>(milliseconds_per_second);
}

constexpr Time from_seconds(float seconds) {
    return static_cast<Time>(seconds * static_cast<float>(milliseconds_per_second));
}

/// The first multiple of `step` at or after `time`.
constexpr Time round_up(Time time, Time step) { return (time + step - 1) / step * step; }

/// An index into a table that points at nothing.
constexpr uint32_t no_index = UINT32_MAX;

/// A slot, and which of the slot's occupants is meant. Generation 0 is nobody.
struct PersonId {
    uint32_t slot = 0;
    uint32_t generation = 0;

    [[nodiscard]] constexpr uint64_t bits() const { return uint64_t{generation} << 32U | slot; }
    static constexpr PersonId from_bits(uint64_t bits) {
        return {static_cast<uint32_t>(bits), static_cast<uint32_t>(bits >> 32U)};
    }
    friend bool operator==(PersonId, PersonId) = default;
};

/// The number that a command was given when it was sent. Events about it repeat that number.
using Ticket = uint64_t;

/// Each player numbers its own commands, below the bits that say who it is.
constexpr uint32_t ticket_serial_bits = 48;
constexpr Ticket first_ticket_of(uint32_t player) { return Ticket{player} << ticket_serial_bits; }
constexpr uint32_t player_of(Ticket ticket) {
    return static_cast<uint32_t>(ticket >> ticket_serial_bits);
}

} // namespace thorp
