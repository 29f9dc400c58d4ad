#pragma once

#include "sim/nav/terrain.hpp"

namespace thorp {

/// Parts the ground so that there is a way there and back between any two spots of one district.
/// Without one-way links, these are the islands. It reads only summaries, so zones may sleep.
class Districts {
public:
    enum class Locks : uint8_t { open, shut };

    explicit Districts(const Terrain& terrain, Locks locks = Locks::open);

    /// Every district's number is below this.
    [[nodiscard]] uint32_t limit() const { return count_of(district_of_region_); }
    [[nodiscard]] uint32_t of(uint32_t chunk, uint32_t region) const {
        return district_of_region_[first_region_[chunk] + region];
    }
    /// By district: whether a way leads there from one of `starts`.
    [[nodiscard]] Vector<bool> reached_from(std::span<const uint32_t> starts) const;

private:
    using Drop = std::pair<uint32_t, uint32_t>; // (from, to)

    void join_by_walking(const Terrain& terrain, Locks locks);
    void join_by_circuits();

    Vector<uint32_t> first_region_; // By chunk.
    Vector<uint32_t> district_of_region_;
    Vector<Drop> drops_; // The one-way links, sorted.
};

} // namespace thorp
