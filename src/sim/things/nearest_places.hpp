#pragma once

#include "sim/content/rules.hpp"
#include "sim/nav/terrain.hpp"

namespace thorp {

/// For each neighbourhood, the few places nearest to its middle that offer each activity, and that
/// are of each kind. However the places came and went, the lists are the same.
class NearestPlaces {
public:
    static constexpr size_t nearest_count = 4;
    /// Nearest first. If there are too few, the rest are `no_index`.
    using Nearest = std::array<uint32_t, nearest_count>;

    /// What a place is listed under. One that is removed has the default.
    struct Uses {
        ActivitySet offers = 0;
        uint32_t kind = no_index;
    };

    NearestPlaces(const Terrain& baked, const Rules& rules);

    /// Lists all places afresh.
    void reset(Vector<Position> positions, std::span<const Uses> uses);
    /// For a place that is in no list. It may be the one after the last.
    void list(uint32_t place, const Position& position, Uses uses);
    void unlist(uint32_t place, Uses uses);

    [[nodiscard]] const Position& position_of(uint32_t place) const { return positions_[place]; }
    [[nodiscard]] uint32_t neighbourhood_of(const Position& position) const {
        return neighbourhood_of_chunk_[baked_.mesh.grid.chunk_at(position)];
    }
    [[nodiscard]] const Nearest& offering(uint32_t neighbourhood, uint32_t activity) const {
        return nearest_[neighbourhood * listing_count_ + activity];
    }
    [[nodiscard]] const Nearest& of_kind(uint32_t neighbourhood, uint32_t kind) const {
        return nearest_[neighbourhood * listing_count_ + activity_count_ + kind];
    }

    /// By lane, for the activities that are done at such places: from the neighbourhood's middle to
    /// the
    /// nearest that offers it, or `max_local_metres`. For the rest it is 0.
    [[nodiscard]] const float* metres_to_offers(uint32_t neighbourhood) const {
        return &metres_[size_t{neighbourhood} * rules_.lanes.count];
    }
    [[nodiscard]] Vec2 middle_of(uint32_t neighbourhood) const {
        return middles_[neighbourhood].at;
    }

private:
    void measure(size_t neighbourhood, size_t listing);
    void find_neighbourhoods();
    void for_listings(Uses uses, FunctionRef<void(size_t listing)> visit) const;
    [[nodiscard]] Vector<uint32_t>::iterator spot_for(uint32_t place, size_t listing);
    [[nodiscard]] Nearest find_nearest(size_t neighbourhood, size_t listing) const;
    [[nodiscard]] Nearest& nearest_at(size_t neighbourhood, size_t listing) {
        return nearest_[neighbourhood * listing_count_ + listing];
    }

    const Terrain& baked_;
    const Rules& rules_;
    size_t activity_count_;
    size_t listing_count_; // One for each activity, then one for each kind.
    Vector<uint32_t> neighbourhood_of_chunk_;
    Vector<Position> middles_; // Of the neighbourhoods.
    Vector<Position> positions_;
    Vector<Vector<uint32_t>> listings_; // Each by zone, and from west to east.
    Vector<Nearest> nearest_;
    Vector<float> metres_;
};

} // namespace thorp
