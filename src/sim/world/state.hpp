// The uses of the subsystems' one description: hashes, the binary form, and a dump.
#pragma once

#include "sim/world/world.hpp"

namespace thorp {

/// Equal commands give equal hashes only within one version of the simulation.
constexpr uint32_t simulation_version = 2;

struct Hashes {
    Vector<std::pair<std::string_view, uint64_t>> by_subsystem;
    uint64_t whole = 0;

    friend bool operator==(const Hashes&, const Hashes&) = default;
};

/// With a `slice`, it takes in only that part of the people, and so is quick in any town.
[[nodiscard]] Hashes hash_state(const World& world, uint32_t slice = no_index);
/// How many it takes to go round them all.
[[nodiscard]] uint32_t slice_count_of(const World& world);

/// The whole state as JSON, by subsystem.
[[nodiscard]] String dump_state(const World& world);

/// The whole state, in binary form.
[[nodiscard]] Bytes write_state(const World& world);

/// Into an empty world of the same town. Throws InputError with the cause; the world is then of no
/// use.
void read_state(World& world, BinaryReader& reader);

[[nodiscard]] Vector<Shared<ZoneDetail>> awake_details(const World& world);

/// What `write_state` gives, in three steps, of which only the second needs the world.
class Snapshot {
public:
    Snapshot();
    Snapshot(const Snapshot&) = delete;
    Snapshot& operator=(const Snapshot&) = delete;
    ~Snapshot();

    /// Most of the time that a large copy takes goes on fresh memory, so that is claimed
    /// beforehand.
    void make_room(uint32_t people);
    void take(const World& world, Jobs& jobs);
    [[nodiscard]] Bytes write();
    void clear() noexcept;

    [[nodiscard]] const Town& town() const { return *town_; }
    [[nodiscard]] std::span<const Shared<ZoneDetail>> awake() const { return awake_; }

private:
    struct CopiedPeople;

    Shared<Town> town_;
    Vector<Shared<ZoneDetail>> awake_;
    Owned<CopiedPeople> people_;
    Bytes rest_;
    size_t gap_ = 0; // Where in the rest the people belong.
};

} // namespace thorp
