// A save as one run of bytes. docs/saves.md has the layout, and says how to add a format.
#pragma once

#include "runtime/storage/compression.hpp"
#include "runtime/storage/pack.hpp"
#include "sim/world/state.hpp"

namespace thorp {

constexpr uint32_t save_format = 2;
constexpr size_t max_save_bytes = size_t{2} << 30U; ///< Packed or not.

/// `awake` is the detail of the zones that are.
[[nodiscard]] Bytes pack_save(const Town& town, std::span<const Shared<ZoneDetail>> awake,
                              std::span<const uint8_t> state, Packing packing = Packing::zstd);

[[nodiscard]] inline Bytes save_state(const World& world) {
    return pack_save(world.town(), awake_details(world), write_state(world));
}

/// A save that has been checked and unpacked.
class OpenSave {
public:
    /// Throws InputError with the cause.
    explicit OpenSave(std::span<const uint8_t> save);

    [[nodiscard]] uint32_t simulation() const { return simulation_; }
    /// Whether its rows and positions are those of this content.
    [[nodiscard]] bool fits(const Content& content) const {
        return fingerprint_ == content.fingerprint;
    }
    /// The one that it was made with. If that was packed, `files` gives the zones that were asleep.
    [[nodiscard]] Town town(PackSource files = {}) const;
    /// The world must be empty, and of a town that it fits.
    void load_into(World& world) const;

private:
    uint32_t format_ = 0;
    uint32_t simulation_ = 0;
    uint64_t fingerprint_ = 0;
    uint32_t source_bytes_ = 0;
    Bytes body_;
};

} // namespace thorp
