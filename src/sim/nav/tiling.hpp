#pragma once

#include "sim/content/content.hpp"
#include "sim/nav/mesh.hpp"

namespace thorp {

/// The square cells by which people walk, if the town has them do so. They know nothing of walls:
/// a step is open if the mesh has a straight way from one middle to the next.
class Tiling {
public:
    /// Anticlockwise from the east. A town with four directions takes every second one.
    static constexpr std::array<Point, 8> steps{
        {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

    explicit Tiling(const Content& content);

    [[nodiscard]] bool is_on() const { return directions_ != 0; }
    /// From one of `steps` that may be taken to the next.
    [[nodiscard]] uint32_t stride() const { return directions_ == 4 ? 2 : 1; }
    [[nodiscard]] float cell_m(uint32_t zone) const { return zones_[zone].cell_m; }
    /// How many times longer than the straight line a way over open ground is, on average.
    [[nodiscard]] float winding() const;

    [[nodiscard]] Point cell_at(uint32_t zone, Vec2 at) const {
        const Vec2 cells = (at - zones_[zone].first_middle) / zones_[zone].cell_m;
        return {nearest_whole(cells.x), nearest_whole(cells.y)};
    }
    [[nodiscard]] Vec2 middle_of(uint32_t zone, Point cell) const {
        return zones_[zone].first_middle + as_vector(cell) * zones_[zone].cell_m;
    }
    /// The nearest middle that can be walked straight to, of the nine round a spot.
    [[nodiscard]] std::optional<Footing> nearest_middle(const Mesh& mesh,
                                                        const Footing& spot) const;

    /// The index in `steps` that is most nearly this way.
    [[nodiscard]] uint32_t step_towards(Vec2 way) const;
    /// That as a unit vector.
    [[nodiscard]] Vec2 squared_up(Vec2 way) const {
        return direction_of(as_vector(steps[step_towards(way)]));
    }
    /// In cells, over open ground.
    [[nodiscard]] float length_of(Point way) const;
    /// What it counts for, in cells, to go from one of `steps` to another.
    [[nodiscard]] static float cost_of_turn(uint32_t from, uint32_t to);

    [[nodiscard]] static Vec2 as_vector(Point cells) {
        return {static_cast<float>(cells.x), static_cast<float>(cells.y)};
    }

private:
    struct Zone {
        float cell_m = 1;
        Vec2 first_middle;
    };

    uint32_t directions_;
    Vector<Zone> zones_;
};

} // namespace thorp
