#include "sim/life/venues/crafts.hpp"

namespace thorp {
namespace {

/// How long someone with nothing to make waits before they look again.
constexpr float idle_hours = 0.5F;

} // namespace

void Crafts::begin_work(uint32_t slot) {
    const Person& person = people_[slot];
    const Vector<uint32_t>& recipes = content_.rules.jobs[person.job].recipes;
    const Craft& craft = person.duties->craft;
    if (recipes.empty()) {
        shops_.restock(slot);
    } else if (craft.left > 0 && std::ranges::count(recipes, craft.recipe) > 0) {
        wait(slot, craft.left);
    } else {
        begin_recipe(slot);
    }
}

void Crafts::wait(uint32_t slot, Time span) {
    Craft& craft = people_[slot].duties.edit().craft;
    craft.due_at = clock_.calendar_after(std::max(span, life_step));
    craft.left = 0;
    people_.note_stirrings(slot);
}

bool Crafts::has_inputs(uint32_t place, const RecipeRule& recipe) const {
    return std::ranges::all_of(recipe.takes, [&](const auto& input) {
        return stores_.held(Stores::of_place(place), input.first) >= to_amount(input.second);
    });
}

bool Crafts::can_begin(uint32_t slot, const RecipeRule& recipe) const {
    const uint32_t place = people_[slot].workplace;
    return has_inputs(place, recipe) && matcher_.fits(recipe.actor, slot) &&
           circumstances_.holds(recipe.when) &&
           std::ranges::any_of(recipe.makes, [&](const auto& output) {
               return shops_.is_wanted(place, output.first);
           });
}

/// They take their job's recipes in turn.
void Crafts::begin_recipe(uint32_t slot) {
    const Rules& rules = content_.rules;
    const Vector<uint32_t>& recipes = rules.jobs[people_[slot].job].recipes;
    Craft& craft = people_[slot].duties.edit().craft;
    shops_.restock(slot);
    const auto last =
        static_cast<size_t>(std::ranges::find(recipes, craft.recipe) - recipes.begin());
    const size_t first = last < recipes.size() ? last + 1 : 0;
    craft = {};
    for (size_t turn = 0; turn < recipes.size() && craft.recipe == no_index; ++turn) {
        const uint32_t recipe = recipes[(first + turn) % recipes.size()];
        craft.recipe = can_begin(slot, rules.recipes[recipe]) ? recipe : no_index;
    }
    wait(slot, content_.calendar.span_of(craft.recipe != no_index
                                             ? rules.recipes[craft.recipe].steps[0].hours
                                             : idle_hours));
}

/// Another may have used the last of something meanwhile.
void Crafts::finish_recipe(uint32_t slot) {
    const uint32_t place = people_[slot].workplace;
    const RecipeRule& recipe = content_.rules.recipes[people_[slot].duties->craft.recipe];
    if (!has_inputs(place, recipe)) {
        return;
    }
    for (const auto& [good, units] : recipe.takes) {
        stores_.move(Stores::of_place(place), {}, good, to_amount(units));
    }
    for (const auto& [good, units] : recipe.makes) {
        stores_.move({}, Stores::of_place(place), good, to_amount(units));
        shops_.sell_surplus(place, good);
    }
    announcer_.emit(slot, {.kind = EventKind::made, .text = recipe.key, .place = place});
}

void Crafts::go_on(uint32_t slot) {
    const Rules& rules = content_.rules;
    Person& person = people_[slot];
    Craft& craft = person.duties.edit().craft;
    const String verb(verb_wanted_by(rules, person));
    if (person.job == no_index || rules.jobs[person.job].activity != person.activity ||
        rules.jobs[person.job].recipes.empty()) {
        craft = {};
    } else if (craft.recipe == no_index) {
        begin_recipe(slot);
    } else if (const Vector<RecipeStep>& steps = rules.recipes[craft.recipe].steps;
               craft.step + 1 < steps.size()) {
        wait(slot, content_.calendar.span_of(steps[++craft.step].hours));
    } else {
        finish_recipe(slot);
        begin_recipe(slot);
    }
    people_.note_recast(slot);
    const bool is_free = person.is_at_rest() || person.journey.errand == Errand::thing;
    if (person.detail == Detail::embodied && is_free && person.began_at != never &&
        verb != verb_wanted_by(rules, person)) {
        transitions_.leave_company(slot);
        transitions_.let_go(slot);
        journeys_.stop(slot);
        usage_.look_for_thing(slot);
        transitions_.set_alarm(slot);
    }
}

} // namespace thorp
