#include "sim/things/nearest_places.hpp"

#include <bit>
#include <tuple>

namespace thorp {
namespace {

constexpr int32_t neighbourhood_units = 3 * chunk_size_units;

using ListOrder = std::tuple<uint32_t, float, uint32_t>;

ListOrder list_order_of(uint32_t place, std::span<const Position> positions) {
    return {positions[place].zone, positions[place].at.x, place};
}

/// Keeps the few nearest of the places that it is offered.
class Shortlist {
public:
    Shortlist(const Terrain& terrain, std::span<const Position> positions, const Position& from)
        : terrain_(terrain), positions_(positions), from_(from) {
        best_.fill({far_away, no_index});
    }

    [[nodiscard]] std::pair<float, uint32_t> rank_of(uint32_t place) const {
        return {terrain_.rough_distance(from_, positions_[place]), place};
    }

    void offer(uint32_t place) {
        auto entry = rank_of(place);
        for (auto& kept : best_) {
            if (entry < kept) {
                std::swap(entry, kept);
            }
        }
    }

    /// Offers places of `from`'s zone that lie ever further east or west, while they could count.
    template <class Iterator> void sweep(Iterator next, const Iterator& end) {
        for (; next != end; ++next) {
            const Vec2 offset = positions_[*next].at - from_.at;
            if (std::abs(offset.x) > best_.back().first) {
                return;
            }
            if (std::abs(offset.y) <= best_.back().first) {
                offer(*next);
            }
        }
    }

    [[nodiscard]] NearestPlaces::Nearest places() const {
        NearestPlaces::Nearest nearest{};
        std::transform(best_.begin(), best_.end(), nearest.begin(),
                       [](const auto& entry) { return entry.second; });
        return nearest;
    }

private:
    const Terrain& terrain_;
    std::span<const Position> positions_;
    Position from_;
    std::array<std::pair<float, uint32_t>, NearestPlaces::nearest_count> best_;
};

} // namespace

NearestPlaces::NearestPlaces(const Terrain& baked, const Rules& rules)
    : baked_(baked), rules_(rules), activity_count_(rules.activities.size()),
      listing_count_(activity_count_ + rules.place_kinds.size()) {

    find_neighbourhoods();
    metres_.resize(middles_.size() * rules.lanes.count);
}

void NearestPlaces::measure(size_t neighbourhood, size_t listing) {
    if (const uint32_t place = nearest_at(neighbourhood, listing)[0];
        listing < activity_count_ && rules_.activities[listing].site == Site::place &&
        listing != rules_.fallback_activity) {
        metres_[neighbourhood * rules_.lanes.count + rules_.lanes.lane_of[listing]] =
            place != no_index ? baked_.rough_distance(middles_[neighbourhood], positions_[place])
                              : max_local_metres;
    }
}

void NearestPlaces::find_neighbourhoods() {
    const ChunkGrid& grid = baked_.mesh.grid;
    neighbourhood_of_chunk_.assign(grid.chunk_count(), no_index);
    for (uint32_t chunk = 0; chunk < grid.chunk_count(); ++chunk) {
        if (neighbourhood_of_chunk_[chunk] == no_index) {
            const Point low = grid.low_corner(chunk);
            const Box box{to_metres(low),
                          to_metres(low + Point{neighbourhood_units - 1, neighbourhood_units - 1})};
            grid.for_chunks_in(grid.zone_of(chunk), box, [&](uint32_t member) {
                neighbourhood_of_chunk_[member] = count_of(middles_);
            });
            middles_.push_back({box.centre(), 0, grid.zone_of(chunk)});
        }
    }
}

void NearestPlaces::for_listings(Uses uses, FunctionRef<void(size_t)> visit) const {
    for (ActivitySet left = uses.offers; left != 0; left &= left - 1) {
        visit(static_cast<size_t>(std::countr_zero(left)));
    }
    if (uses.kind != no_index) {
        visit(activity_count_ + uses.kind);
    }
}

NearestPlaces::Nearest NearestPlaces::find_nearest(size_t neighbourhood, size_t listing) const {
    const Position& from = middles_[neighbourhood];
    const Vector<uint32_t>& listed = listings_[listing];
    const auto first_from = [&](float x) {
        return std::partition_point(listed.begin(), listed.end(), [&](uint32_t place) {
            return list_order_of(place, positions_) < ListOrder{from.zone, x, 0};
        });
    };
    const auto zone_begin = first_from(-far_away);
    const auto middle = first_from(from.at.x);
    const auto zone_end = first_from(far_away);
    Shortlist shortlist(baked_, positions_, from);
    shortlist.sweep(middle, zone_end);
    shortlist.sweep(std::reverse_iterator(middle), std::reverse_iterator(zone_begin));
    const auto offer = [&](uint32_t place) { shortlist.offer(place); };
    std::for_each(listed.begin(), zone_begin, offer);
    std::for_each(zone_end, listed.end(), offer);
    return shortlist.places();
}

void NearestPlaces::reset(Vector<Position> positions, std::span<const Uses> uses) {
    positions_ = std::move(positions);
    Vector<ListOrder> sorted(positions_.size());
    for (uint32_t place = 0; place < sorted.size(); ++place) {
        sorted[place] = list_order_of(place, positions_);
    }
    std::sort(sorted.begin(), sorted.end());
    listings_.assign(listing_count_, {});
    for (const ListOrder& entry : sorted) {
        const uint32_t place = std::get<2>(entry);
        for_listings(uses[place], [&](size_t listing) { listings_[listing].push_back(place); });
    }
    nearest_.resize(middles_.size() * listing_count_);
    for (size_t listing = 0; listing < listing_count_; ++listing) {
        listings_[listing].shrink_to_fit();
        // Most kinds are the only ones to offer something, so many listings have a twin.
        const auto twin = static_cast<size_t>(std::ranges::find(listings_, listings_[listing]) -
                                              listings_.begin());
        for (size_t neighbourhood = 0; neighbourhood < middles_.size(); ++neighbourhood) {
            nearest_at(neighbourhood, listing) = twin < listing
                                                     ? nearest_at(neighbourhood, twin)
                                                     : find_nearest(neighbourhood, listing);
            measure(neighbourhood, listing);
        }
    }
}

Vector<uint32_t>::iterator NearestPlaces::spot_for(uint32_t place, size_t listing) {
    return std::ranges::partition_point(listings_[listing], [&](uint32_t other) {
        return list_order_of(other, positions_) < list_order_of(place, positions_);
    });
}

void NearestPlaces::list(uint32_t place, const Position& position, Uses uses) {
    positions_.resize(std::max<size_t>(positions_.size(), place + 1));
    positions_[place] = position;
    for_listings(uses, [&](size_t listing) {
        listings_[listing].insert(spot_for(place, listing), place);
        for (size_t neighbourhood = 0; neighbourhood < middles_.size(); ++neighbourhood) {
            Nearest& nearest = nearest_at(neighbourhood, listing);
            const Shortlist ranks(baked_, positions_, middles_[neighbourhood]);
            const auto rank = ranks.rank_of(place);
            const auto is_beaten = [&](uint32_t other) {
                return other == no_index || rank < ranks.rank_of(other);
            };
            if (is_beaten(nearest.back())) {
                nearest.back() = place;
                for (size_t spot = nearest_count - 1; spot > 0 && is_beaten(nearest[spot - 1]);
                     --spot) {
                    std::swap(nearest[spot], nearest[spot - 1]);
                }
                measure(neighbourhood, listing);
            }
        }
    });
}

void NearestPlaces::unlist(uint32_t place, Uses uses) {
    for_listings(uses, [&](size_t listing) {
        listings_[listing].erase(spot_for(place, listing));
        for (size_t neighbourhood = 0; neighbourhood < middles_.size(); ++neighbourhood) {
            if (Nearest& nearest = nearest_at(neighbourhood, listing);
                std::ranges::find(nearest, place) != nearest.end()) {
                nearest = find_nearest(neighbourhood, listing);
                measure(neighbourhood, listing);
            }
        }
    });
}

} // namespace thorp
