// Everything that reaches the town from outside is one of these records. Each is serialised where
// it is sent and parsed where it runs; the ranges in its description are the checks on its
// arguments. Kinds are stored in logs, so a number is never reused. More are in the other files
// here whose names end in _commands, of which public_commands.hpp is generated from interface/.
#pragma once

#include "base/binary_archive.hpp"
#include "sim/protocol/public_commands.hpp"

namespace thorp {

constexpr uint32_t max_observers = 256;
constexpr uint32_t max_obstacles = 65536;
constexpr uint32_t max_obstacle_points = 256;
constexpr size_t max_command_bytes = size_t{16} << 10U;

/// Adds or moves an observer. Radius 0 removes it.
struct Observe {
    static constexpr uint32_t kind = 1;
    String key;
    Position position;
    float radius_m = 0;
};
void describe(Archive& archive, Observe& command);

/// Adds an obstacle, or replaces the one with this key.
struct Block {
    static constexpr uint32_t kind = 4;
    String key;
    uint32_t zone = 0;
    Outline outline;
    float z = 0;
    float height_m = 2;
    bool blocks_sight = false;
    uint32_t door = no_index; ///< No part of the command: the thing, if this is a locked door.

    [[nodiscard]] auto order() const { return std::tie(door, key); }
};
void describe(Archive& archive, Block& command);

/// From the host, once it holds a zone's detail or no longer needs it.
struct SetZoneAwake {
    static constexpr uint32_t kind = 8;
    uint32_t zone = 0;
    bool awake = false;
};
void describe(Archive& archive, SetZoneAwake& command);

/// From the governor, like the next. Ticks come no faster than this, whatever the game has set.
struct LimitRate {
    static constexpr uint32_t kind = 45;
    static constexpr uint32_t none = 40;
    uint32_t ticks_per_second = none;
};
void describe(Archive& archive, LimitRate& command);

/// Both are distances from the nearest observer.
struct LimitDetail {
    static constexpr uint32_t kind = 46;
    float attentive_m = far_away; ///< Bodies further off decide less often.
    float reach_m = far_away;     ///< No observer's radius counts for more.

    friend bool operator==(const LimitDetail&, const LimitDetail&) = default;
};
void describe(Archive& archive, LimitDetail& command);

struct AddThing {
    static constexpr uint32_t kind = 17;
    String key;
    String thing_kind;
    Position position;
    float facing = 0;
    Vec2 half_span{};
    Shared<Labels> labels{};
};
void describe(Archive& archive, AddThing& command);

/// For a door, or else a link.
struct SetLock {
    static constexpr uint32_t kind = 19;
    String key;
    bool is_locked = true;
    Vector<String> locked_to{};
};
void describe(Archive& archive, SetLock& command);

/// The town goes on under other files. They are too large for a command, so its seal carries them.
struct Reload {
    static constexpr uint32_t kind = 43;
};
inline void describe(Archive& /*archive*/, Reload& /*command*/) {}

struct CommandHeading {
    Ticket ticket = 0; ///< 0 for the runtime's own commands.
    uint32_t kind = 0;
};
void describe(Archive& archive, CommandHeading& heading);

/// Appends a command's bytes. Throws InputError if an argument is out of range.
template <class Record> void write_command(Bytes& output, Record record, Ticket ticket = 0) {
    BinaryWriter writer(output);
    CommandHeading heading{ticket, Record::kind};
    describe(writer, heading);
    describe(writer, record);
}

template <class Record> Bytes command_bytes(Record record, Ticket ticket = 0) {
    Bytes bytes;
    write_command(bytes, std::move(record), ticket);
    return bytes;
}

/// Throws InputError if it has none, like the next for one that is malformed.
[[nodiscard]] inline CommandHeading heading_of_command(std::span<const uint8_t> command) {
    BinaryReader reader(command);
    CommandHeading heading;
    describe(reader, heading);
    return heading;
}

/// Empty if it is of another kind.
template <class Record> std::optional<Record> command_as(std::span<const uint8_t> command) {
    BinaryReader reader(command);
    CommandHeading heading;
    describe(reader, heading);
    std::optional<Record> record;
    if (heading.kind == Record::kind) {
        describe(reader, record.emplace());
    }
    return record;
}

/// The unit of the log: commands that run now, and the time to run to afterwards.
struct Seal {
    Time end = 0;
    Vector<Bytes> commands;
    Vector<Bytes> towns{}; ///< The source for each Reload among them.
};
void describe(Archive& archive, Seal& seal);

} // namespace thorp
