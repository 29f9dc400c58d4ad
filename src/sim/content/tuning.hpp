// The numbers that shape behaviour. Their values, and what each means to a designer, are in
// towns/rules.toml.
#pragma once

#include "sim/content/document.hpp"

namespace thorp {

/// A function given by points, straight between them and level beyond.
struct Curve {
    Vector<Vec2> points;

    [[nodiscard]] float at(float x) const {
        for (size_t index = 1; index < points.size(); ++index) {
            const Vec2 low = points[index - 1];
            if (const Vec2 high = points[index]; x < high.x) {
                return mix(low.y, high.y, saturate((x - low.x) / (high.x - low.x)));
            }
        }
        return points.back().y;
    }
};

struct WalkingTuning {
    float radius_m = 0;
    float speed_mps = 0;
    float speed_deviation_mps = 0;
    float relaxation_s = 0;
    float turn_radians_per_s = 0;
    float sight_m = 0;
    float anticipation_s = 0;
    float clearance_m = 0;
    float sidestep = 0;
    float keep_right_m = 0;
    float oncoming_drift_mps = 0;
    float density_ahead_m = 0;
    float wall_distance_m = 0;
    float corner_distance_m = 0;
    float patience_s = 0;
    Curve speed_by_density;
};

struct DetailTuning {
    float enter_margin_m = 0;
    float leave_margin_m = 0;
    float tracked_ring_m = 0;
};

struct ChoiceTuning {
    float travel_cost_per_hour = 0;
    float detour = 0;
    float whim = 0;
    float repeat_cost = 0;
    float clock_spread_hours = 0;
};

struct BudgetTuning {
    float search_steps = 0;
    float search_steps_per_person = 0;
    float planner_period_s = 0;
    float planner_delay_s = 0;
};

struct Tuning {
    WalkingTuning walking;
    DetailTuning detail;
    ChoiceTuning choice;
    BudgetTuning budget;
};

/// Overrides whatever `document` sets.
void read_tuning(const Node& document, Tuning& tuning);

} // namespace thorp
