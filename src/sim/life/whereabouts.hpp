#pragma once

#include "sim/life/person.hpp"
#include "sim/nav/chunk_grid.hpp"

namespace thorp {

/// Visits every chunk that a person stands in or that their journey crosses, some more than once.
template <class Visit>
void for_chunks_on_way(const ChunkGrid& grid, const Person& person, const Visit& visit) {
    if (person.stage != Stage::walking) {
        visit(grid.chunk_at(person.position));
        return;
    }
    const Vector<Waypoint>& points = person.journey.path->points;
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

/// Who may be in each chunk, so that an observer or an obstacle finds them without visiting
/// everyone. It is a cache, built when first asked, so a town that nobody watches never pays.
class Whereabouts {
public:
    Whereabouts(const ChunkGrid& grid, const Vector<Person>& people)
        : grid_(grid), people_(people) {}

    /// Call this when someone stops, sets off or goes away.
    void update(uint32_t person);

    /// Everyone who stands in or will cross the chunks that the box touches, in order of slot.
    /// Valid until the next call.
    std::span<const uint32_t> find(uint32_t zone, const Box& box);

    void forget() { chunks_.clear(); }
    /// Stops paying for the index, unless it has been asked since the last call.
    void forget_if_unused() {
        if (!std::exchange(was_asked_, false)) {
            forget();
        }
    }

private:
    /// An entry is void once its person's version has moved on, so updates need not find it.
    struct Entry {
        uint32_t person = 0;
        uint32_t version = 0;
    };

    void drop_void_entries(Vector<Entry>& entries) const;

    const ChunkGrid& grid_;
    const Vector<Person>& people_;
    Vector<Vector<Entry>> chunks_;
    Vector<uint32_t> versions_;
    Vector<uint32_t> found_;
    bool was_asked_ = false;
};

} // namespace thorp
