#include "sim/content/tuning.hpp"

namespace thorp {
namespace {

struct Setting {
    std::string_view key;
    float* target;
    Range<float> range;
};

void read_settings(const Node* table, std::initializer_list<Setting> settings,
                   Vector<std::string_view> known = {}) {
    if (table == nullptr) {
        return;
    }
    for (const Setting& setting : settings) {
        known.push_back(setting.key);
    }
    table->allow_only(known);
    for (const Setting& setting : settings) {
        table->read(setting.key, *setting.target, setting.range);
    }
}

Curve read_curve(const Node& node, Range<float> y_range) {
    constexpr size_t max_points = 32;
    Curve curve;
    for (const Node& item : node.as_list()) {
        if (item.as_list().size() != 2) {
            item.fail("each point of '", node.key, "' must be two numbers");
        }
        const Vec2 point{item.children[0].as_float({0, 100}), item.children[1].as_float(y_range)};
        if (!curve.points.empty() && point.x <= curve.points.back().x) {
            item.fail("the points of '", node.key, "' must be in rising order");
        }
        curve.points.push_back(point);
    }
    if (curve.points.empty() || curve.points.size() > max_points) {
        node.fail("'", node.key, "' must have 1 to ", max_points, " points");
    }
    return curve;
}

void read_walking(const Node* table, WalkingTuning& walking) {
    read_settings(table,
                  {
                      {"radius", &walking.radius_m, {0.05F, 1}},
                      {"speed", &walking.speed_mps, {0.1F, 10}},
                      {"speed_deviation", &walking.speed_deviation_mps, {0, 3}},
                      {"relaxation", &walking.relaxation_s, {0.01F, 2}},
                      {"turn_rate", &walking.turn_radians_per_s, {0.1F, 100}},
                      {"sight", &walking.sight_m, {1, 10}},
                      {"anticipation", &walking.anticipation_s, {0.5F, 10}},
                      {"clearance", &walking.clearance_m, {0, 2}},
                      {"sidestep", &walking.sidestep, {0, 10}},
                      {"keep_right", &walking.keep_right_m, {-1, 1}},
                      {"oncoming_drift", &walking.oncoming_drift_mps, {0, 2}},
                      {"density_ahead", &walking.density_ahead_m, {0.3F, 5}},
                      {"wall_distance", &walking.wall_distance_m, {0.01F, 2}},
                      {"corner_distance", &walking.corner_distance_m, {0, 2}},
                      {"patience", &walking.patience_s, {0.5F, 600}},
                  },
                  {"speed_by_density"});
    if (const Node* curve = table != nullptr ? table->find("speed_by_density") : nullptr) {
        walking.speed_by_density = read_curve(*curve, {0.05F, 1});
    }
}

} // namespace

void read_tuning(const Node& document, Tuning& tuning) {
    read_walking(document.find("walking"), tuning.walking);
    read_settings(document.find("detail"),
                  {
                      {"enter_margin", &tuning.detail.enter_margin_m, {0, 100}},
                      {"leave_margin", &tuning.detail.leave_margin_m, {0.5F, 100}},
                      {"tracked_ring", &tuning.detail.tracked_ring_m, {1, 1000}},
                  });
    read_settings(document.find("choice"),
                  {
                      {"travel_cost", &tuning.choice.travel_cost_per_hour, {0, 100}},
                      {"detour", &tuning.choice.detour, {1, 10}},
                      {"whim", &tuning.choice.whim, {0, 100}},
                      {"repeat_cost", &tuning.choice.repeat_cost, {0, 100}},
                      {"clock_spread", &tuning.choice.clock_spread_hours, {0, 12}},

                  });
    read_settings(
        document.find("budget"),
        {
            {"search_steps", &tuning.budget.search_steps, {100, 1e9F}},
            {"search_steps_per_person", &tuning.budget.search_steps_per_person, {0, 1000}},
            {"planner_period", &tuning.budget.planner_period_s, {1, 1e6F}},
            {"planner_delay", &tuning.budget.planner_delay_s, {0.2F, 1e6F}},
        });
}

} // namespace thorp
