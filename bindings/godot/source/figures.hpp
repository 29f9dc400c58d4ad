#pragma once

#include "thorp/thorp.hpp"

#include <span>
#include <vector>

namespace thorp::godot {

/// The bodies as they are drawn: a tick late, on their way from where they were last drawn to where
/// the view has them.
class Figures {
public:
    struct Pose {
        thorp_vec3 at{};
        float facing = 0;
    };

    /// Call it once a frame. `seconds` are the simulation's since the last. It gives thorp's
    /// status.
    thorp_status update(World& world, double seconds);

    [[nodiscard]] const thorp_view& view() const { return view_; }
    /// In order of id, so that a list of them changes only when someone comes or goes.
    [[nodiscard]] std::span<const thorp_body> bodies() const { return bodies_; }
    /// Null if they have no body.
    [[nodiscard]] const thorp_body* find(thorp_person_id person) const;
    /// For one of `bodies`.
    [[nodiscard]] Pose pose_of(const thorp_body& body) const;

private:
    void take_new_view();

    View view_;
    int64_t shown_milliseconds_ = -1;
    std::vector<thorp_body> bodies_;
    std::vector<Pose> starts_; // By body.
    double elapsed_s_ = 0;
    double span_s_ = 1;

    std::vector<thorp_body> copied_;
    std::vector<std::pair<uint64_t, uint32_t>> order_; // (id, row of `copied_`)
    std::vector<Pose> next_starts_;
};

} // namespace thorp::godot
