// What is made from what, and what a place has, keeps and sells.
#pragma once

#include "sim/content/hours.hpp"
#include "sim/content/patterns.hpp"

namespace thorp {

/// (good, how much)
using GoodAmounts = Vector<std::pair<uint32_t, float>>;

struct RecipeStep {
    String uses; ///< A verb: they look for a thing at the place that has it.
    float hours = 0;
    uint32_t animation = no_index;
    uint32_t carries = no_index; ///< A good.
};

struct RecipeRule {
    String key;
    GoodAmounts takes;
    GoodAmounts makes;
    float hours = 1;
    Vector<RecipeStep> steps;  ///< There is one at least.
    uint32_t actor = no_index; ///< A pattern.
    When when;
    String defined_at;
};

struct Shop {
    GoodAmounts stock; ///< When the town begins.
    GoodAmounts keeps;
    RowSet sells;
};

/// The rules' goods and kinds of thing must be complete.
void read_recipes(const TownReader& town, Rules& rules, const Conditions& conditions);
/// `stock`, `keeps` and `sells`, over what `shop` has. It stays null if none is given.
void read_shop(TableReader& keys, const Rules& rules, Shared<Shop>& shop);
void read_goods(KeyReader key, const Rules& rules, GoodAmounts& amounts);

} // namespace thorp
