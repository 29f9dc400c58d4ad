#include "sim/content/property_rules.hpp"

#include "sim/content/common_keys.hpp"

namespace thorp {
namespace {

constexpr uint32_t max_recipe_steps = 32;
constexpr Range<float> recipe_minutes{1, 100000};

constexpr TableInfo recipe_table{
    "recipe",
    "How goods are turned into others, in the stock of a workplace. A job lists its recipes.",
    layered};
constexpr TableInfo step_table{"step", "One part of a recipe, as those who watch will see it."};

void read_step(TableReader& keys, Rules& rules, RecipeStep& step) {
    read_verb(keys.add("uses", "They go to a thing at the workplace that has this verb."), rules,
              step.uses);
    read_minutes(
        keys.add("minutes", "How long it takes.").by_default("an equal share of the recipe's"),
        step.hours, recipe_minutes);
    read_animation(keys.add("animation", "A tag for the game's animator.")
                       .by_default("that of the thing's slot"),
                   rules.animations, step.animation);
    keys.add("carries", "The good that their body has in its hands.")
        .row(step.carries, rules.goods, "good");
}

void read_recipe(TableReader& keys, Rules& rules, const Conditions& conditions,
                 RecipeRule& recipe) {
    read_goods(keys.add("takes", "What it uses up, such as `{ flour = 1 }`."), rules, recipe.takes);
    read_goods(keys.add("makes", "What comes of it.").needed(recipe.makes.empty()), rules,
               recipe.makes);
    read_minutes(keys.add("minutes", "How long it takes."), recipe.hours, recipe_minutes);
    read_list(keys.add("steps", "Its parts, in order."), step_table, "a recipe", max_recipe_steps,
              recipe.steps,
              [&](TableReader& entry, RecipeStep& step) { read_step(entry, rules, step); });
    read_pattern(keys.add("actor", "Who can make it.").by_default("anyone with the job"), rules,
                 recipe.actor);
    conditions.read(keys.add("when", "It is begun only while this holds."), recipe.when);
    if (const Node* node = keys.node()) {
        recipe.defined_at = node->where();
    }
}

} // namespace

void read_goods(KeyReader key, const Rules& rules, GoodAmounts& amounts) {
    read_amounts(key, rules.goods, "good", {0, 1e9F}, amounts);
}

void read_recipes(const TownReader& town, Rules& rules, const Conditions& conditions) {
    town.entries(recipe_table, rules.recipes, max_rule_entries,
                 [&](TableReader& keys, RecipeRule& recipe) {
                     read_recipe(keys, rules, conditions, recipe);
                 });
    for (RecipeRule& recipe : rules.recipes) {
        recipe.steps.resize(std::max<size_t>(1, recipe.steps.size()));
        for (RecipeStep& step : recipe.steps) {
            step.hours = step.hours > 0 ? step.hours
                                        : recipe.hours / static_cast<float>(recipe.steps.size());
        }
    }
}

void read_shop(TableReader& keys, const Rules& rules, Shared<Shop>& shop) {
    Shop changed = shop != nullptr ? *shop : Shop();
    read_goods(keys.add("stock", "The goods that it has when the town begins."), rules,
               changed.stock);
    read_goods(keys.add("keeps",
                        "The stock that it aims for. Its workers buy in up to this much of what "
                        "they need or sell, from other shops and then from the market. What they "
                        "make beyond it goes to the market."),
               rules, changed.keeps);
    const Given sells = keys.add("sells", "The goods that it sells from its stock, while someone "
                                          "works there, to anyone of whom they are no rival.")
                            .of(types::list_of(types::key_of("good")));
    changed.sells = sells ? RowSet() : changed.sells;
    for (const Node& good : sells.items()) {
        changed.sells.set(look_up(good, rules.goods, "good"));
    }
    if (const Node* node = keys.node();
        node != nullptr &&
        (sells || node->find("stock") != nullptr || node->find("keeps") != nullptr)) {
        shop = share(std::move(changed));
    }
}

} // namespace thorp
