// What can be the matter with someone, or with a place, for a while.
#pragma once

#include "sim/content/character_rules.hpp"
#include "sim/content/conditions.hpp"
#include "sim/content/effects.hpp"

namespace thorp {

/// Who comes to a place that has a status.
struct Call {
    uint32_t activity = no_index; ///< Without one, nobody is called.
    uint32_t who = no_index;      ///< A pattern.
    float within_m = 40;
    uint32_t most = 8;
};

/// Patterns and lists of effects are rows of the rules', or `no_index`.
struct StatusRule {
    String key;
    String name;
    bool is_of_places = false;
    Range<float> days{0, 0}; ///< With 0, it lasts until it is taken away.
    uint32_t then = no_index;
    uint32_t worse = no_index;
    // These four are how often it happens in a day.
    float spreading = 0;
    float worsening = 0;
    float healing = 0;
    float killing = 0;
    float reach_m = 12; ///< Over which it spreads between places.
    uint32_t who = no_index;
    float per_year = 0;
    When when;
    uint32_t kept_while = no_index;
    Influence influence;
    float contentment = 0;
    bool works = true;
    Vector<PlaceName> confines;
    bool closes = false;
    Call call;
    uint32_t effects = no_index;
    uint32_t last_effects = no_index;
    bool is_built_in = false;

    /// The statuses whose bearer cannot catch it: itself, which is `own`, and what it turns into.
    [[nodiscard]] StatusSet bars(uint32_t own) const {
        return status_bit(own) | (then != no_index ? status_bit(then) : 0) |
               (worse != no_index ? status_bit(worse) : 0);
    }
    [[nodiscard]] float turns_per_day() const { return spreading + worsening + healing + killing; }
};

/// The statuses that do each thing.
struct StatusSets {
    StatusSet idle = 0;
    StatusSet confining = 0;
    StatusSet closing = 0;
    StatusSet reviewed = 0; ///< They come to people by chance, or go by a pattern.
};

/// The content's places must be complete.
void read_statuses(const TownReader& town, Content& content);

} // namespace thorp
