#pragma once

#include "sim/life/store/person.hpp"
#include "sim/nav/ground.hpp"

namespace thorp {

/// Visits every chunk that a path crosses, some more than once.
template <class Visit>
void for_chunks_on(const ChunkGrid& grid, const Path& path, const Visit& visit) {
    const Vector<Waypoint>& points = path.points;
    for (size_t next = 1; next < points.size(); ++next) {
        const Position& from = points[next - 1].position;
        const Position& to = points[next].position;
        const Vec2 end = from.zone == to.zone ? to.at : from.at;
        const int pieces = 1 + static_cast<int>(distance(from.at, end) / chunk_size_m);
        for (int piece = 0; piece < pieces; ++piece) {
            Box box;
            box.include(mix(from.at, end, static_cast<float>(piece) / static_cast<float>(pieces)));
            box.include(
                mix(from.at, end, static_cast<float>(piece + 1) / static_cast<float>(pieces)));
            // A coarse leg may run along the border of its chunk.
            constexpr float rounding_m = 0.02F;
            grid.for_chunks_in(from.zone, box.grown(rounding_m), visit);
        }
    }
}

/// Where someone on a trip can be. It is in the first zone.
[[nodiscard]] inline Box bounds_of_trip(const Person& person) {
    return bounds_of_way(person.position.at, person.journey.goal.at,
                         person.journey.longest_trip_m());
}

/// Finds who may be near a spot, without reading anyone's record. It is a cache.
///
/// Those with a path are listed in each chunk that it crosses, once a question comes. Everyone else
/// has an area of eight bytes, which is all that a town that nobody watches pays. The first few
/// questions scan those areas, and once there are more, the areas are listed by chunk too.
class Whereabouts {
public:
    enum class Trips : uint8_t { included, left_out };

    explicit Whereabouts(const ChunkGrid& grid) : grid_(grid) {}

    void grow_to(uint32_t slots) { areas_.grow_to(slots); }
    /// Call this when someone stops, sets off or goes away.
    void update(uint32_t slot, const Person& person);
    [[nodiscard]] bool is_travelling(uint32_t slot) const {
        return areas_[slot].kind >= Area::Kind::trip;
    }
    void prefetch_for(uint32_t slot) const { prefetch(&areas_[slot]); }

    /// Everyone who stands in or may cross the chunks that the box touches, in order of slot. Valid
    /// until the next call.
    std::span<const uint32_t> find(uint32_t zone, const Box& box, Trips trips = Trips::included);
    /// Whether their area shows them to be in this zone, but outside the chunks that the box
    /// touches.
    [[nodiscard]] bool is_surely_outside(uint32_t slot, uint32_t zone, const Box& box) const;

    /// Everyone must then be updated.
    void clear();
    /// Stops paying for the lists of areas, unless they have been read since the last call.
    void drop_unused_lists();

private:
    /// A block of chunks, by column and row.
    struct Area {
        enum class Kind : uint8_t { nowhere, spot, trip, path };

        uint16_t zone = 0;
        uint16_t column = 0;
        uint16_t row = 0;
        uint8_t extent = 0; ///< Further columns and rows: so many at most, or with 255 any number.
        Kind kind = Kind::nowhere;
    };
    /// The first and the last column and row of a question.
    struct Window {
        uint32_t zone = 0;
        Point low;
        Point high;

        [[nodiscard]] bool meets(Area area) const;
    };
    /// An entry is void once its person's version has moved on, so updates need not find it.
    struct Entry {
        uint32_t slot = 0;
        uint32_t version = 0;
    };

    [[nodiscard]] Window window_of(uint32_t zone, const Box& box) const;
    [[nodiscard]] bool is_void(Entry entry) const { return entry.version != versions_[entry.slot]; }
    void note_path(uint32_t slot, const Shared<Path>& path);
    void list_paths();
    void list_area(uint32_t slot);
    void list_all_areas();
    void enter(Vector<Entry>& list, uint32_t slot);
    void drop_void_entries(Vector<Entry>& list) const;
    template <class Visit> void for_trip_lists(Point low, Point high, const Visit& visit);

    const ChunkGrid& grid_;
    PagedTable<Area> areas_;
    PagedTable<uint32_t> versions_;        // Of those who have ever been listed.
    Vector<Vector<Entry>> by_chunk_;       // Empty until someone is.
    Vector<Vector<Entry>> trips_by_block_; // Empty unless areas are listed.
    Vector<std::pair<Entry, Shared<Path>>> unlisted_paths_;
    Vector<uint32_t> found_;
    Vector<uint32_t> sorting_;
    uint32_t questions_ = 0; // Lately.
};

} // namespace thorp
