// How a town is led, and who decides what in it: policies, ships, factions and planners.
#pragma once

#include "sim/content/conditions.hpp"
#include "sim/content/tuning.hpp"

namespace thorp {

/// A number that a town file gives, or else leaves to one of the game's variables.
struct Dial {
    float value = 0;
    uint32_t variable = no_index;

    [[nodiscard]] float at(std::span<const float> variables) const {
        return variable != no_index ? variables[variable] : value;
    }
};

/// Each is from 0 to 1.
struct Policy {
    Dial tax;      ///< Of every wage.
    Dial rations;  ///< Of the vital goods that someone cannot pay for.
    Dial building; ///< Of the treasury, that may go on building at one time.
};

struct ShipRule {
    String key;
    uint32_t place_kind = no_index;
    uint32_t every_days = 0; ///< 0 if it comes only when it is sent for.
    uint32_t first_day = 1;
    When when{};
    float hold_coins = 0; ///< The worth of what it can carry, each way.
    uint32_t travellers = 0;
    float stay_days = 2;
    float traveller_coins = 0;
    uint32_t trait = no_index; ///< That all its travellers have.
};

constexpr float longest_stay_days = 10000;

struct RouteRule {
    String key;
    String from; ///< Empty for whichever town has these rules.
    String to;
    uint32_t every_days = 7;
    uint32_t settlers = 0; ///< Households.
    uint32_t traders = 0;
    float stay_days = 2;
};

/// What a faction's planner is told. Each is about 0 to 1.
constexpr std::array<std::string_view, 7> gauge_names{
    "discontent", "hunger", "homelessness", "idleness", "trouble", "dearth", "glut"};
using Gauges = std::array<float, gauge_names.size()>;

enum class Undertaking : uint8_t { gather, build, send_for_ship, patrol };
constexpr uint32_t max_decisions = 32;

struct DecisionRule {
    String key;
    Undertaking what = Undertaking::gather;
    When when{};
    float score = 0;
    Gauges weights{};
    float cost_coins = 0;
    uint32_t place_kind = no_index;
    uint32_t activity = no_index;
    uint32_t ship = no_index;
    float from_hour = 18;
    float hours = 2;
    uint32_t most = 40;
    float cheer = 0;
};

struct FactionKindRule {
    String key;
    float dues = 0; ///< Of its members' wages.
    float alms = 0; ///< Of the vital goods that a member cannot pay for.
    uint32_t closes_ranks =
        no_index; ///< The reason that all hold against whoever quarrels with one.
    Vector<DecisionRule> decisions{};
};

/// Of the first four there is one each, and the built-in rules name them so.
enum class PlannerKind : uint8_t { housing, plots, streets, parties, factions, game };
constexpr std::array<std::string_view, 4> own_planner_names{"housing", "plots", "streets",
                                                            "parties"};
constexpr uint32_t max_planners = 32;

struct PlannerRule {
    String key;
    PlannerKind kind = PlannerKind::game;
    uint32_t faction_kind = no_index;
    float period_s = 0; ///< 0 switches it off.
    float delay_s = 10;
};

struct GrowthRules {
    Policy policy;
    uint32_t gateway_kind = no_index; ///< The kind of place by which people come and go.
    Vector<ShipRule> ships;
    Vector<RouteRule> routes;
    bool admits_travellers = true;
    Vector<FactionKindRule> faction_kinds;
    Vector<uint32_t> kind_of_faction; ///< By faction; `no_index` for one that has none.
    Vector<PlannerRule> planners;
};

struct Content;

/// The content's calendar and rules must be complete.
void read_growth_rules(const TownReader& town, Content& content);

} // namespace thorp
