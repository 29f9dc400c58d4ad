// What people need and can do. The built-in entries are in towns/rules.toml; a town file changes
// them or adds to them by key.
#pragma once

#include "sim/content/calendar.hpp"
#include "sim/content/character_rules.hpp"
#include "sim/content/conditions.hpp"
#include "sim/content/deed_rules.hpp"
#include "sim/content/hours.hpp"
#include "sim/content/incident_rules.hpp"
#include "sim/content/office_rules.hpp"
#include "sim/content/property_rules.hpp"
#include "sim/content/status_rules.hpp"
#include "sim/content/thing_rules.hpp"
#include "sim/content/tuning.hpp"

#include <array>

namespace thorp {

constexpr Range<float> body_radius_range_m{0.05F, 2};
constexpr uint32_t max_rule_entries = 255; ///< Of a table that has no lower limit.
constexpr uint32_t max_needs = 8;
constexpr uint32_t max_activities = 64; ///< So that a set of them is one word.

constexpr uint32_t max_goods = 256;
using ActivitySet = uint64_t;
constexpr ActivitySet activity_bit(uint32_t activity) { return ActivitySet{1} << activity; }

struct NeedRule {
    String key;
    float hours = hours_per_day; ///< From sated to desperate.
    float weight = 1;
    float urgent = far_away; ///< At this level it interrupts a hold that allows that.
    String defined_at;
};

struct GoodRule {
    String key;
    float price = 1;       ///< In the world outside.
    float daily_use = 0;   ///< By one person.
    bool is_vital = false; ///< Whoever lacks it goes hungry.
    float spoils = 0;      ///< The share of the market's stock, each day.
    float stock = 1;       ///< That the market aims to hold, for each person.
    bool is_shipped = true;
};

/// Where an activity happens.
enum class Site : uint8_t { place, home, work, here, friends_home, parents_work };

struct ActivityRule {
    String key;
    String name; ///< For players: what follows "to", as in "to fetch water".
    Site site = Site::place;
    Opening open;
    Spells best;
    float extra_appeal = 0;
    When extra_when;
    bool needs_daylight = false;
    bool is_shared = false;      ///< A household keeps its best hours together.
    bool may_be_at_work = false; ///< During a shift, though its site is home.
    float habit = 0;             ///< The share of times that it is done at their own place for it.
    float again_after_hours = 0;
    float from_years = 0;
    uint32_t actor = no_index; ///< A pattern.
    float appeal = 0;
    float off_hours_appeal = 0;
    bool fills_best_hours = false; ///< Begun in its best hours, it lasts until they end.
    float shortest_hours = 0.5F;
    float longest_hours = 1;
    float talk_chance = 0;
    String uses;         ///< A verb: they look for a thing at the place that has it.
    bool queues = false; ///< It begins at a counter, if the place has one.
    std::array<float, max_needs> relief_per_hour{};
    bool is_asleep = false;    ///< Whoever does it notices only what wakes them.
    bool is_pastime = false;   ///< Generated people may like or dislike it.
    uint32_t skill = no_index; ///< That it practises.
    float price = 0;           ///< In coins.
    bool buys_goods = false;   ///< For the household's larder.
};

struct PlaceKindRule {
    String key;
    String name; ///< For players: a common noun, as in "tavern no. 3".
    ActivitySet offers = 0;
    Opening open;
    uint32_t capacity = 10;
    uint32_t residents = 0;
    uint32_t people_per_place = 0; ///< 0: never laid out automatically.
    bool indoors = false;
    float radius_m = 2;
    uint32_t counters = 0;
    float service_s = 8;
    Vec2 building_size_m{6, 5};
    float cost_coins = 0; ///< To build. With 0, the town neither builds it nor pulls it down.
    uint32_t colour = 0x999999;
    bool is_owned = false;
    float rent = 0;                   ///< Of the wages of those who live or work there.
    std::optional<float> worth_coins; ///< Otherwise, its cost.
    Shared<Shop> shop;                ///< Null if it has no stock, and keeps and sells nothing.
};

struct JobRule {
    String key;
    uint32_t activity = no_index;
    uint32_t place_kind = no_index;
    float share = 1;
    Hours shift;
    When when;
    uint32_t otherwise = no_index; ///< The activity, at home, while `when` does not hold.
    bool rests = false;
    bool needs_daylight = false;
    float sleep_shift_hours = 0; ///< By which its workers' hours at home move, to clear the shift.
    float wage = 0;              ///< Coins an hour, for someone of middling skill.
    Vector<std::pair<uint32_t, float>> makes; ///< (good, how much in an hour)
    bool is_public = false;                   ///< The treasury pays the wage.
    uint32_t actor = no_index;                ///< A pattern.
    Vector<uint32_t> recipes;
    String defined_at;
};

struct AreaRule {
    String key;
    String look; ///< A hint for whoever draws it.
    float cost = 1;
    uint32_t colour = 0x999999;
};

/// A people or a species, as far as bodies tell them apart.
struct CultureRule {
    String key;
    float share = 1;
    float space = 1; ///< Scales every territory.
    float space_deviation = 0;
    float radius_m = 0; ///< 0 for the usual.
};

/// A choice weighs activities side by side, each in a lane. Those that anyone may do come first,
/// and then those that are done at work.
struct ActivityLanes {
    /// Lanes are weighed in blocks of so many.
    static constexpr uint32_t block = 8;

    std::array<uint8_t, max_activities> lane_of{};
    std::array<uint8_t, max_activities> activity_in{};
    uint32_t width = 0; ///< Whole blocks that hold all but work.
    uint32_t count = 0; ///< Enough for those blocks, and for all activities.
};

struct Rules {
    Vector<NeedRule> needs;
    Vector<GoodRule> goods;
    Vector<ActivityRule> activities;
    Vector<PlaceKindRule> place_kinds;
    Vector<JobRule> jobs;
    Vector<AreaRule> areas; ///< The first is plain ground.
    Vector<CultureRule> cultures;
    Vector<ThingKindRule> thing_kinds;
    Vector<String> animations; ///< All that slots, steps and deeds name.
    CharacterRules character;
    Vector<IncidentRule> incident_kinds;
    Vector<RecipeRule> recipes;
    Vector<StatusRule> statuses;
    StatusSets status_sets;
    Vector<OfficeRule> offices;
    Vector<DeedRule> deeds;
    Vector<Vector<uint8_t>> deeds_by_activity; ///< Those that may come of someone's own accord.
    Vector<Pattern> patterns;                  ///< Each `[[pattern]]` comes first.
    uint32_t named_pattern_count = 0;
    Vector<EffectList> effects;
    std::array<float, max_needs> need_growth_per_hour{};
    ActivityLanes lanes;
    /// By need and then by lane: how much of it a usual stay takes away. Choosing runs along
    /// these.
    std::array<std::array<float, max_activities>, max_needs> usual_relief{};

    std::array<Vector<String>, 2> given_names; ///< Of women, and of men.
    Vector<String> family_names;
    uint32_t fallback_activity = 0;
    ActivitySet shared_activities = 0;  ///< Those that are done at home, at certain hours.
    ActivitySet nightly_activities = 0; ///< Likewise, and asleep.
    Tuning tuning;
};

/// Reads the documents in order; a later one overrides an earlier one, field by field.
[[nodiscard]] Rules read_rules(const TownReader& town, const Conditions& conditions);

} // namespace thorp
