// An effect says what changes. Deeds, statuses and memories have lists of them.
#pragma once

#include "sim/content/patterns.hpp"

namespace thorp {

/// Whom or what an effect is on, or where coins and goods come from and go.
enum class Party : uint8_t {
    actor,
    target,
    place,
    household,
    kin,
    bystanders,
    treasury,
    market,
    outside,
    usual ///< The target, if there is one, and otherwise the actor.
};

enum class Change : uint8_t {
    coins,
    good,
    need,
    contentment,
    reason,
    tie,
    memory,
    status,
    office,
    variable,
    deed,
    gather,
    settle,
    kill
};

/// A place that a rule asks for, which may depend on whom it is for.
struct PlaceName {
    enum class Kind : uint8_t { here, home, work, place, nearest };

    Kind kind = Kind::here;
    uint32_t row = no_index; ///< Of the place, or of the kind of place.
};

struct Effect {
    Change change = Change::coins;
    uint32_t row = no_index; ///< In the table that the change is of; an activity, for a gathering.
    Party on = Party::usual;
    Party from = Party::outside;
    Party to = Party::outside;
    float amount = 0;      ///< For a status, its days, or 0 for the usual.
    bool is_set = false;   ///< A variable becomes the amount, and does not grow by it.
    bool is_taken = false; ///< A status, a tie, a reason or an office is taken away.
    float chance = 1;
    uint32_t only_if = no_index; ///< A pattern, for each whom it is on.
    Somebody of{};               ///< Whom a reason, a tie or a memory is about.
    RowSet kinds{};              ///< Of the incidents that it settles.
    String gathering{};
    Vector<PlaceName> at{}; ///< The first of these that there is.
    std::optional<float> from_hour{};
    float hours = 1;
};

struct EffectList {
    Vector<Effect> effects;
    bool is_built_in = false;
    const Node* source = nullptr; ///< Until it is compiled.
};

/// Like a pattern, it is only noted. If the key is given, `list` is then a row of the rules'
/// effects.
void read_effects(KeyReader key, Rules& rules, uint32_t& list);
/// Before the patterns, since effects have those. A built-in effect that names what the town has
/// removed is left out.
void compile_effects(const TownReader& town, Content& content);

/// `"here"`, `"home"`, `"work"`, a place or a kind of place; or a list of them.
void read_place_names(KeyReader key, const Content& content, bool is_built_in,
                      Vector<PlaceName>& names);

} // namespace thorp
