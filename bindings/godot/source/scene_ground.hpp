#pragma once

#include "game_space.hpp"
#include "thorp/thorp.hpp"

#include <map>
#include <string>

namespace thorp::godot {

/// The level that the scenes' tiles and navigation make together.
class SceneGround {
public:
    /// `settings` has `zones`, `outlines`, `polygons` and `links`, as ground/ground.gd makes them.
    SceneGround(const Variant& settings, const GameSpace& space);

    /// Null if the scenes have no ground.
    [[nodiscard]] const thorp_level* level() const {
        return zones_.empty() ? nullptr : level_.get();
    }

private:
    void add_outline(const Variant& outline);
    void add_polygon(const Variant& polygon);
    void add_link(const Variant& link);
    uint32_t zone_of(const Variant& key, double cell = 0);
    [[nodiscard]] std::vector<thorp_vec3> points_of(const Variant& list) const;

    const GameSpace& space_;
    Level level_;
    std::map<std::string, uint32_t> zones_;
};

} // namespace thorp::godot
