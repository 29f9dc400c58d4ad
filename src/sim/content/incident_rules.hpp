// What can be witnessed, what people make of it, and what they do about it.
#pragma once

#include "sim/content/document.hpp"

#include <algorithm>
#include <array>

namespace thorp {

constexpr uint32_t max_reactions = 32;
constexpr uint32_t max_named_in_rule = 64;

/// How someone came to know.
enum class Source : uint8_t { saw, heard, found, told, reported };

constexpr std::array<std::string_view, 5> source_names{"saw", "heard", "found", "told", "reported"};

/// A set of roles has a bit for each source, and these.
constexpr uint32_t victim_role = 1U << source_names.size();
constexpr uint32_t kin_role = victim_role << 1U;

enum class Reaction : uint8_t {
    none,
    flee,
    cower,
    watch,
    report,
    investigate,
    avoid,
    hand_over,
    leave,
    pursue,
    talk
};
/// The last three are the town's own doing, so no rule names them.
constexpr Reaction last_reaction = Reaction::talk;

constexpr std::array<std::string_view, 8> reaction_names{
    "none", "flee", "cower", "watch", "report", "investigate", "avoid", "hand_over"};

struct ReactionRule {
    Reaction what = Reaction::none;
    uint32_t roles = UINT32_MAX;
    Vector<String> who; ///< Names, as on a lock. Empty for anyone.
    float chance = 1;
    float within_m = far_away;
    float distance_m = 0;
    float seconds = 0;
    float shun_hours = 0;
};

struct IncidentRule {
    String key;
    String text; ///< With "{who}" and "{victim}".
    float sight_m = 0;
    float recognition_m = far_away;
    float hearing_m = 0;
    float through_walls_m = 0;
    float wakes_m =
        -1; ///< Within it, sleepers wake. Negative only while files are read, like `weight`.
    std::optional<bool> is_felt; ///< By a victim who is there, whatever their state.
    float weight = -1;           ///< The lightest is forgotten first.
    float lasts_s = 0;           ///< For which it can still be found.
    float alarm_s = 300;         ///< For which hearsay of it brings a reaction.
    float shun_m = 25;
    float news = 0.5F; ///< The chance of being told in a conversation, while it is fresh.
    float news_hours = 72;
    float reach = -1; ///< Negative only while files are read.
    bool is_secret = false;
    uint32_t reason = no_index;
    uint32_t kin_reason = no_index;
    uint32_t victim_reason = no_index;
    uint32_t memory = no_index;
    uint32_t victim_memory = no_index;
    Vector<String> report_to;
    Vector<ReactionRule> reactions; ///< The first that applies is the one.

    [[nodiscard]] float loudest_m() const { return std::max(hearing_m, through_walls_m); }
};

/// The news that life itself makes. The built-in rules have a kind of incident for each.
enum class Tidings : uint8_t { quarrel, wedding, birth, death, bygone };
constexpr std::array<std::string_view, 5> tidings_names{"quarrel", "wedding", "birth", "death",
                                                        "bygone"};

struct Rules;

/// Its rules of character and its tuning must be complete.
void read_incident_rules(const TownReader& town, Rules& rules);

} // namespace thorp
