#pragma once

#include "runtime/session/session.hpp"

namespace thorp {

/// Keeps the simulation within the share of a core that the game allows it, by command. It gives up
/// what is least noticed first: the alertness of far bodies, then half the ticks, and then the
/// furthest bodies themselves.
class Governor {
public:
    /// The load is judged over stretches of this length.
    static constexpr Time window = 250;

    enum class Stage : uint8_t { full, far_bodies_slower, fewer_ticks, fewer_bodies };

    /// Undoes the limits that a world was saved with.
    static void start_afresh(Session& session);

    /// `load` is the share of the last window that went on ticks. A `budget` of 0 is none.
    void review(double load, double budget, Session& session);

    [[nodiscard]] Stage stage() const { return stage_; }
    [[nodiscard]] double load() const { return load_; }

private:
    static constexpr uint32_t least_calm_windows = 6;
    static constexpr uint32_t most_calm_windows = 240;

    void give_up(double share_to_keep, const World& world);
    [[nodiscard]] bool restore(double budget, const World& world);
    void submit(Session& session) const;

    Stage stage_ = Stage::full;
    float reach_m_ = far_away;
    double load_ = 0;
    bool is_settling_ = false; // The window after a change has the cost of the change in it.
    double load_before_ = 0;
    uint32_t calm_windows_ = 0;
    uint32_t calm_windows_needed_ = least_calm_windows;
    uint32_t windows_since_restoring_ = most_calm_windows;
};

} // namespace thorp
