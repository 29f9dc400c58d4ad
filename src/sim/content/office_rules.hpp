// Offices: who holds each, who follows them, and what they answer for.
#pragma once

#include "sim/content/patterns.hpp"
#include "sim/content/tuning.hpp"

namespace thorp {

enum class Succession : uint8_t { heir, eldest, richest, best_liked };

/// What people think of a holder, by one of the game's variables.
struct Judgement {
    uint32_t variable = 0;
    uint32_t reason = 0;
    Curve by;
    uint32_t who = no_index; ///< A pattern.
};

struct OfficeRule {
    String key;
    String name;
    String holder;           ///< Of the cast. Empty if the succession is to find one.
    uint32_t who = no_index; ///< A pattern.
    Vector<Succession> succession;
    float term_days = 0; ///< With 0, it is for life.
    uint32_t job = no_index;
    uint32_t seat = no_index; ///< Where that job is done.
    Vector<Judgement> judgements;
};

/// Gives them their rows alone, which the cast's schedules need.
void list_offices(const TownReader& town, Rules& rules);
/// The content's cast must be complete.
void read_offices(const TownReader& town, Content& content);

} // namespace thorp
