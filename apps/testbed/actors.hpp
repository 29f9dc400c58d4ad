#pragma once

#include "common/town_map.hpp"

#include <unordered_map>

namespace testbed {

/// A body as it is drawn: somewhere between where it was shown and where the view now has it.
struct Actor {
    struct Pose {
        app::Spot at;
        app::Spot facing; ///< Unit vectors.
        app::Spot head;
    };

    thorp_body body{};
    Pose from;
    Pose to;
    Pose shown;
    double walked_m = 0;
};

/// Keeps bodies moving smoothly at any frame rate and any tick rate, by drawing them a tick late.
class Actors {
public:
    /// `speed` is the world's, and `seconds` the frame's length.
    void update(thorp::World& world, thorp_view& view, double speed, double seconds);

    [[nodiscard]] const std::vector<Actor>& all() const { return actors_; }
    /// Null for someone without a body.
    [[nodiscard]] const Actor* find(thorp_person_id person) const;

private:
    void take_new_bodies(size_t count, bool is_continuous);

    std::vector<thorp_body> bodies_;
    std::vector<Actor> actors_;
    std::vector<Actor> previous_;
    std::unordered_map<uint64_t, size_t> index_of_;
    int64_t time_ = -1;
    double share_ = 1;
};

} // namespace testbed
