// The uses of the subsystems' one description: hashes, saves and a dump.
#pragma once

#include "sim/world/world.hpp"

namespace thorp {

/// Equal commands give equal hashes only within one version of the simulation.
constexpr uint32_t simulation_version = 1;

struct Hashes {
    Vector<std::pair<std::string_view, uint64_t>> by_subsystem;
    uint64_t whole = 0;

    friend bool operator==(const Hashes&, const Hashes&) = default;
};

[[nodiscard]] Hashes hash_state(const World& world);

/// The whole state as JSON, by subsystem.
[[nodiscard]] String dump_state(const World& world);

[[nodiscard]] Bytes save_state(const World& world);

/// The town that a save was made with. Throws InputError with the cause.
[[nodiscard]] Content content_of_save(std::span<const uint8_t> save);

/// Loads into an empty world. Throws InputError with the cause; the world is then of no use.
void load_state(World& world, std::span<const uint8_t> save);

} // namespace thorp
