// The numbers that shape behaviour. Their values are in towns/rules.toml and towns/growth.toml.
#pragma once

#include "sim/content/document.hpp"

namespace thorp {

/// The most people in one conversation, party or queue, and so in one order.
constexpr uint32_t max_group_size = 64;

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
    float running = 0;
    float relaxation_s = 0;
    float cruising_s = 0;
    float turn_radians_per_s = 0;
    float sight_m = 0;
    float anticipation_s = 0;
    float clearance_m = 0;
    float sidestep = 0;
    float keep_right_m = 0;
    float oncoming_drift_mps = 0;
    float lane_bias_m = 0;
    float density_ahead_m = 0;

    float wall_distance_m = 0;
    float corner_distance_m = 0;
    float patience_s = 0;
    float held_up_s = 0;
    float sprinting = 0;
    uint32_t directions = 0;
    float cell_m = 0; ///< 0 for that of each zone.
    Curve speed_by_density;
};

struct MannersTuning {
    float personal_circle_m = 0;
    float social_circle_m = 0;
    float notice_player_m = 0;
    float blind_near_degrees = 0;
    float blind_far_degrees = 0;
    float head_turn_degrees = 0;
    float glance_chance = 0;
    float player_glance_chance = 0;
    float glance_s = 0;
    float step_aside_mps = 0;
    float remark_interval_s = 0;
    float pair_turn_degrees = 0;
    float group_turn_degrees = 0;
    float unevenness = 0;
    float speaking_s = 0;
    float shift_interval_s = 0;
    float shift_m = 0;
    float joining_m = 0;
    float following_m = 0;
    float berth_m = 0;
    float party_spacing_m = 0;
    Curve circle_radius_m; ///< By the number in it.
};

struct CompanyTuning {
    float largest_circle = 0;
    float door_distance_m = 0;
    float stop_chance = 0;
    float chat_s = 0;
    float party_pace = 0;
    float come_along_appeal = 0;
    float leave_early_minutes = 0;
    float set_off_every_minutes = 0;
    float longest_detour_share = 0;
    float longest_detour_m = 0;
    float queue_spacing_m = 0;
    float longest_queue = 0;
    Curve circle_sizes; ///< Not a curve but a list: each size, and its share.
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
    float setting_off_cost = 0;
    float detour_cost_per_hour = 0;
    float clock_spread_hours = 0;
    float long_nights = 0;
    float schedule_appeal = 0;
    float spare_share = 0;
    float spare_s = 0;
    float shunned_appeal = 0;
};

struct SocietyTuning {
    float friend_above = 0;
    float rival_below = 0;
    float like_appeal = 0;
    float skill_appeal = 0;
    float friend_appeal = 0;
    float rival_cost = 0;
    float price_cost = 0;
    float quarrel_chance = 0;
    float old_wounds = 0;
    float introduction = 0;
    float making_peace = 0;
    float hearsay = 0;
    float mastery = 0;
    float report_reach_m = 0;
    float sleepers_hear = 0;
    float atonement = 0;
    float reach_m = 0;
    float near_m = 0;
    float confrontation_s = 0;
    float cold_below = 0;
    bool is_deadly = false;
};

/// What generated people are like when a town begins.
struct UpbringingTuning {
    float married_share = 0;
    float child_share = 0;
    float likes = 0;
    float dislikes = 0;
    float old_friends = 0;
    float old_grudges = 0;
    float money = 0;
    float grown_years = 0;
    float last_child_years = 0;
    float evening_hours = 0;
    float minded_years = 0;
    float minding_years = 0;
    Curve adults_by_age;
};

struct MarketTuning {
    float treasury_coins = 0; ///< These two are for each person, at the start.
    float till_coins = 0;
    float margin = 0;
    float larder_days = 0;
    float price_speed = 0;
    float spending = 0;
    float tribute = 0;
    float nest_egg_coins = 0;
    float pension_coins = 0;
    Curve price_by_stock;
    Curve pay_by_till;
};

struct ContentmentTuning {
    float usual = 0;
    float days = 0;
    float hunger = 0;
    float want = 0;
    float homeless = 0;
    float idle = 0;
    float tax = 0;
    float comfort = 0;
};

/// Rates are for one person and one year.
struct FateTuning {
    float quiet_days = 0;
    float starving = 0;
    float courting = 0;
    float courting_opinion = 0;
    float age_gap_years = 0;
    float kin_degree = 0;
    float own_sex = 0;
    float other_faction = 0;
    float other_culture = 0;
    float remarrying = 0;
    float mourning_years = 0;
    float marrying = 0;
    float parting = 0;
    float parting_below = 0;
    float nursing_years = 0;
    float moving_in = 0;
    float pregnancy_years = 0;
    float restlessness = 0;
    float better_pay = 0;
    float job_leeway = 0;
    Curve deaths_by_age;
    Curve births_by_age;
    Curve courting_by_age{{{0, 1}}};
    Curve leaving_by_contentment;
    Curve settlers_by_contentment;
};

struct BuildingTuning {
    float days_to_build = 0;
    float days_to_abandon = 0;
    float days_to_ruin = 0;
    float spare_homes = 0;
    float improvements = 0;
    float improving = 0;
    float decay = 0;
};

struct TrafficTuning {
    float crowded = 0;
    float toll = 0;
    float joining_m = 0;
    float parting_m = 0;
    float largest_party = 0;
};

struct BudgetTuning {
    float search_steps = 0;
    float search_steps_per_person = 0;
    float route_index_mb = 0;
    float unwatched_step_minutes = 0;
};

struct Tuning {
    WalkingTuning walking;
    MannersTuning manners;
    CompanyTuning company;
    DetailTuning detail;
    ChoiceTuning choice;
    SocietyTuning society;
    UpbringingTuning upbringing;
    MarketTuning market;
    ContentmentTuning contentment;
    FateTuning fate;
    BuildingTuning building;
    TrafficTuning traffic;
    BudgetTuning budget;
};

void read_tuning(const TownReader& town, Tuning& tuning);

} // namespace thorp
