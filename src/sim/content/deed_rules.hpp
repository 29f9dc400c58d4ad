// What one person can do to another, to a place or to themselves.
#pragma once

#include "sim/content/character_rules.hpp"
#include "sim/content/conditions.hpp"
#include "sim/content/effects.hpp"

namespace thorp {

/// Patterns and lists of effects are rows of the rules', or `no_index`.
struct DeedRule {
    enum class Object : uint8_t { person, place, self };

    String key;
    String name;
    Object on = Object::person;
    uint32_t actor = no_index;
    uint32_t motive = no_index;
    uint32_t target = no_index;
    uint32_t place = no_index;
    uint32_t consent = no_index;
    When when;
    float per_day = 0;
    std::optional<Leaning> leaning;
    bool is_urgent = false;
    bool seeks = false;
    bool escorts = false;
    bool is_secret = false;
    bool is_sly = false;
    bool is_grave = false;
    Range<float> chance{1, 1}; ///< For the least skilled or able, and for the most.
    uint32_t skill = no_index;
    uint32_t ability = no_index;
    uint32_t effects = no_index;
    uint32_t failed_effects = no_index;
    uint32_t refused_effects = no_index;
    uint32_t incident = no_index;
    uint32_t failed_incident = no_index;
    uint32_t animation = no_index;
    uint32_t target_animation = no_index;
    float seconds = 3;
    bool is_built_in = false;
    String defined_at;
};

void read_deeds(const TownReader& town, Content& content);
/// Lists the deeds that people may do by themselves in each activity. The patterns must be
/// compiled.
void index_deeds(Rules& rules);

} // namespace thorp
