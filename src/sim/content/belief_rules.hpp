// How well people see, remember and retell, and how readily they lie.
#pragma once

#include "sim/content/hours.hpp"

namespace thorp {

/// Sureness is from 0 to 1. The built-in rules give each of these its value.
struct BeliefRules {
    Hours night{0, 0};
    float dark_recognition = 1;
    float dark_sureness = 1;
    float far_sureness = 1;
    float unsure_below = 0;
    float acts_above = 0;
    float retelling = 1;
    float forgetting = 0;
    float bending = 0;
    float lying = 0;
    float eyewitness = 1;
    float dislike_below = 0;
    float lately_s = 0;
    float pause_s = 0;
    float earshot_m = 0;
    float talk_reach_m = 0;
    uint32_t liar = no_index; ///< These two are reasons.
    uint32_t slander = no_index;
};

struct Rules;

void read_belief_rules(const TownReader& town, const Rules& rules, BeliefRules& beliefs);

} // namespace thorp
