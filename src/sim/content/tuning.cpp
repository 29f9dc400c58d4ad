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
        const Vec2 point{item.children[0].as_float({0, 1000}), item.children[1].as_float(y_range)};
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

void read_curve(const Node* table, std::string_view key, Curve& curve, Range<float> y_range) {
    if (const Node* node = table != nullptr ? table->find(key) : nullptr) {
        curve = read_curve(*node, y_range);
    }
}

void read_walking(const Node* table, WalkingTuning& walking) {
    read_settings(table,
                  {
                      {"radius", &walking.radius_m, {0.05F, 1}},
                      {"speed", &walking.speed_mps, {0.1F, 10}},
                      {"speed_deviation", &walking.speed_deviation_mps, {0, 3}},
                      {"running", &walking.running, {1, 10}},
                      {"relaxation", &walking.relaxation_s, {0.01F, 2}},
                      {"cruising", &walking.cruising_s, {0.1F, 0.5F}},
                      {"turn_rate", &walking.turn_radians_per_s, {0.1F, 100}},
                      {"sight", &walking.sight_m, {1, 10}},
                      {"anticipation", &walking.anticipation_s, {0.5F, 10}},
                      {"clearance", &walking.clearance_m, {0, 2}},
                      {"sidestep", &walking.sidestep, {0, 10}},
                      {"keep_right", &walking.keep_right_m, {-1, 1}},
                      {"oncoming_drift", &walking.oncoming_drift_mps, {0, 2}},
                      {"lane_bias", &walking.lane_bias_m, {0, 3}},
                      {"density_ahead", &walking.density_ahead_m, {0.3F, 5}},
                      {"wall_distance", &walking.wall_distance_m, {0.01F, 2}},
                      {"corner_distance", &walking.corner_distance_m, {0, 2}},
                      {"patience", &walking.patience_s, {0.5F, 600}},
                      {"held_up", &walking.held_up_s, {0.5F, 600}},
                  },
                  {"speed_by_density"});
    read_curve(table, "speed_by_density", walking.speed_by_density, {0.05F, 1});
}

void read_manners(const Node* table, MannersTuning& manners) {
    read_settings(table,
                  {
                      {"personal_circle", &manners.personal_circle_m, {0.05F, 1.5F}},
                      {"social_circle", &manners.social_circle_m, {0.5F, 10}},
                      {"notice_player", &manners.notice_player_m, {0.5F, 12}},
                      {"blind_near", &manners.blind_near_degrees, {0, 360}},
                      {"blind_far", &manners.blind_far_degrees, {0, 360}},
                      {"head_turn", &manners.head_turn_degrees, {0, 180}},
                      {"glance_chance", &manners.glance_chance, {0, 1}},
                      {"player_glance_chance", &manners.player_glance_chance, {0, 1}},
                      {"glance", &manners.glance_s, {0.2F, 60}},
                      {"step_aside", &manners.step_aside_mps, {0.1F, 5}},
                      {"remark_interval", &manners.remark_interval_s, {1, 3600}},
                      {"pair_turn", &manners.pair_turn_degrees, {0, 90}},
                      {"group_turn", &manners.group_turn_degrees, {0, 90}},
                      {"unevenness", &manners.unevenness, {0, 1}},
                      {"speaking", &manners.speaking_s, {0.5F, 600}},
                      {"shift_interval", &manners.shift_interval_s, {1, 3600}},
                      {"shift", &manners.shift_m, {0, 1}},
                      {"joining", &manners.joining_m, {0, 2}},
                      {"following", &manners.following_m, {0, 100}},
                      {"berth", &manners.berth_m, {0, 3}},
                      {"party_spacing", &manners.party_spacing_m, {0.1F, 3}},
                  },
                  {"circle_radius"});
    read_curve(table, "circle_radius", manners.circle_radius_m, {0.1F, 10});
}

void read_company(const Node* table, CompanyTuning& company) {
    read_settings(table,
                  {
                      {"largest_circle", &company.largest_circle, {3, max_group_size}},
                      {"door_distance", &company.door_distance_m, {0, 10}},
                      {"stop_chance", &company.stop_chance, {0, 1}},
                      {"chat", &company.chat_s, {1, 3600}},
                      {"party_pace", &company.party_pace, {0.1F, 1}},
                      {"come_along", &company.come_along_appeal, {0, 100}},
                      {"leave_early", &company.leave_early_minutes, {0, 1440}},
                      {"queue_spacing", &company.queue_spacing_m, {0.1F, 3}},
                      {"longest_queue", &company.longest_queue, {1, max_group_size}},
                  },
                  {"circle_sizes"});
    read_curve(table, "circle_sizes", company.circle_sizes, {0, 1e6F});
}

void read_society(const Node* table, SocietyTuning& society) {
    read_settings(table, {
                             {"friend_above", &society.friend_above, {1, 1000}},
                             {"rival_below", &society.rival_below, {-1000, -1}},
                             {"like_appeal", &society.like_appeal, {0, 100}},
                             {"skill_appeal", &society.skill_appeal, {0, 100}},
                             {"friend_appeal", &society.friend_appeal, {0, 100}},
                             {"rival_cost", &society.rival_cost, {0, 100}},
                             {"price_cost", &society.price_cost, {0, 100}},
                             {"quarrel_chance", &society.quarrel_chance, {0, 1}},
                             {"hearsay", &society.hearsay, {0, 1}},
                             {"mastery", &society.mastery, {0, 1}},
                             {"report_reach", &society.report_reach_m, {0, 2000}},
                             {"sleepers_hear", &society.sleepers_hear, {0, 1}},
                             {"atonement", &society.atonement, {0, 100}},
                         });
}

void read_upbringing(const Node* table, UpbringingTuning& upbringing) {
    read_settings(table,
                  {
                      {"married_share", &upbringing.married_share, {0, 1}},
                      {"child_share", &upbringing.child_share, {0, 1}},
                      {"likes", &upbringing.likes, {0, 8}},
                      {"dislikes", &upbringing.dislikes, {0, 8}},
                      {"old_friends", &upbringing.old_friends, {0, 1}},
                      {"old_grudges", &upbringing.old_grudges, {0, 1}},
                      {"money", &upbringing.money, {0, 1e6F}},
                      {"grown", &upbringing.grown_years, {0, 1000}},
                      {"last_child", &upbringing.last_child_years, {0, 1000}},
                      {"evening", &upbringing.evening_hours, {0, 12}},
                  },
                  {"adults_by_age"});
    read_curve(table, "adults_by_age", upbringing.adults_by_age, {0, 1000});
}

void read_market(const Node* table, MarketTuning& market) {
    read_settings(table,
                  {
                      {"treasury", &market.treasury_coins, {0, 1e6F}},
                      {"till", &market.till_coins, {0.001F, 1e6F}},
                      {"margin", &market.margin, {0, 0.9F}},
                      {"larder_days", &market.larder_days, {1, 1000}},
                      {"price_speed", &market.price_speed, {0, 1}},
                      {"spending", &market.spending, {0, 1}},
                      {"tribute", &market.tribute, {0, 1}},
                      {"nest_egg", &market.nest_egg_coins, {0, 1e6F}},
                      {"pension", &market.pension_coins, {0, 1e6F}},
                  },
                  {"price_by_stock", "pay_by_till"});
    read_curve(table, "price_by_stock", market.price_by_stock, {0.01F, 100});
    read_curve(table, "pay_by_till", market.pay_by_till, {0, 100});
}

void read_contentment(const Node* table, ContentmentTuning& contentment) {
    read_settings(table, {
                             {"usual", &contentment.usual, {0, 1}},
                             {"days", &contentment.days, {1, 10000}},
                             {"hunger", &contentment.hunger, {-10, 10}},
                             {"want", &contentment.want, {-10, 10}},
                             {"homeless", &contentment.homeless, {-10, 10}},
                             {"idle", &contentment.idle, {-10, 10}},
                             {"tax", &contentment.tax, {-10, 10}},
                             {"comfort", &contentment.comfort, {-10, 10}},
                         });
}

void read_fate(const Node* table, FateTuning& fate) {
    constexpr Range<float> rate{0, 1000};
    read_settings(
        table,
        {
            {"quiet_days", &fate.quiet_days, {0, 1e6F}},
            {"starving", &fate.starving, rate},
            {"courting", &fate.courting, rate},
            {"courting_opinion", &fate.courting_opinion, {0, 100}},
            {"age_gap", &fate.age_gap_years, {0, 1000}},
            {"kin_degree", &fate.kin_degree, {0, 8}},
            {"marrying", &fate.marrying, rate},
            {"pregnancy", &fate.pregnancy_years, {0, 100}},
            {"restlessness", &fate.restlessness, rate},
            {"better_pay", &fate.better_pay, {1, 100}},
            {"job_leeway", &fate.job_leeway, {1, 100}},
        },
        {"deaths_by_age", "births_by_age", "leaving_by_contentment", "settlers_by_contentment"});
    read_curve(table, "deaths_by_age", fate.deaths_by_age, rate);
    read_curve(table, "births_by_age", fate.births_by_age, rate);
    read_curve(table, "leaving_by_contentment", fate.leaving_by_contentment, rate);
    read_curve(table, "settlers_by_contentment", fate.settlers_by_contentment, rate);
}

void read_building(const Node* table, BuildingTuning& building) {
    read_settings(table, {
                             {"days_to_build", &building.days_to_build, {0, 1e6F}},
                             {"days_to_abandon", &building.days_to_abandon, {0, 1e6F}},
                             {"days_to_ruin", &building.days_to_ruin, {0, 1e6F}},
                             {"spare_homes", &building.spare_homes, {0, 1}},
                             {"improvements", &building.improvements, {0, 100}},
                             {"improving", &building.improving, {0, 1000}},
                             {"decay", &building.decay, {0, 1000}},
                         });
}

void read_traffic(const Node* table, TrafficTuning& traffic) {
    read_settings(table, {
                             {"crowded", &traffic.crowded, {1, 1e6F}},
                             {"toll", &traffic.toll, {0, 100}},
                             {"joining", &traffic.joining_m, {0, 100}},
                             {"parting", &traffic.parting_m, {1, 1000}},
                             {"largest_party", &traffic.largest_party, {2, max_group_size}},
                         });
}

} // namespace

void read_tuning(const Node& document, Tuning& tuning) {
    read_market(document.find("market"), tuning.market);
    read_contentment(document.find("contentment"), tuning.contentment);
    read_fate(document.find("fate"), tuning.fate);
    read_building(document.find("building"), tuning.building);
    read_traffic(document.find("traffic"), tuning.traffic);
    read_society(document.find("society"), tuning.society);
    read_upbringing(document.find("upbringing"), tuning.upbringing);
    read_walking(document.find("walking"), tuning.walking);
    read_manners(document.find("manners"), tuning.manners);
    read_company(document.find("company"), tuning.company);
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
                      {"schedule_appeal", &tuning.choice.schedule_appeal, {0, 100}},
                      {"spare_share", &tuning.choice.spare_share, {0, 10}},
                      {"spare_time", &tuning.choice.spare_s, {0, 3600}},
                      {"shunned", &tuning.choice.shunned_appeal, {-1000, 0}},
                      {"clock_spread", &tuning.choice.clock_spread_hours, {0, 12}},

                  });
    read_settings(
        document.find("budget"),
        {
            {"search_steps", &tuning.budget.search_steps, {100, 1e9F}},
            {"search_steps_per_person", &tuning.budget.search_steps_per_person, {0, 1000}},
            {"route_index_mb", &tuning.budget.route_index_mb, {0, 4000}},
            {"unwatched_step", &tuning.budget.unwatched_step_minutes, {0, 10}},

        });
}

} // namespace thorp
