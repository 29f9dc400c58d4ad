// How far each obstacle reaches, and whether those whom nobody watches need mind it.
#pragma once

#include "sim/nav/terrain.hpp"

namespace thorp {

/// An obstacle is slight if it is small, covers no place or link, touches no other, and meets walls
/// on one side at most. Then it closes no way, and makes none more than a few steps longer, so a
/// trip may ignore it.
[[nodiscard]] bool is_slight(const Block& obstacle, float margin_m, const Terrain& baked,
                             const Mesh& now);

/// A row for each obstacle, in their order. It is a cache.
class Footprints {
public:
    struct Footprint {
        Box reach;
        uint32_t zone = 0;
        bool is_door = false;
        bool is_slight = false;
    };

    explicit Footprints(const ChunkGrid& grid) : grid_(grid) {}

    [[nodiscard]] std::span<const Footprint> all() const { return rows_; }
    /// Whether a slight obstacle lies in the same chunk.
    [[nodiscard]] bool has_slight_near(Vec2 at) const {
        return !slight_counts_.empty() && slight_counts_[grid_.chunk_at({at})] > 0;
    }

    void clear();
    void insert(size_t row, const Footprint& footprint);
    void erase(size_t row);
    void set_slight(size_t row, bool is_slight);

private:
    const ChunkGrid& grid_;
    Vector<Footprint> rows_;
    Vector<uint32_t> slight_counts_; // By chunk of the first zone.
};

} // namespace thorp
