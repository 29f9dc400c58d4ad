#pragma once

#include "sim/life/rules/matcher.hpp"
#include "sim/life/venues/shops.hpp"
#include "sim/life/venues/usage.hpp"

namespace thorp {

/// Work by recipes, step by step. Goods change hands only as a recipe is finished, so work that is
/// broken off loses nothing, and is taken up where it was left.
class Crafts {
public:
    Crafts(const Content& content, const Clock& clock, People& people, const Announcer& announcer,
           const Circumstances& circumstances, Transitions& transitions, const Matcher& matcher,
           Journeys& journeys, Stores& stores, Shops& shops, Usage& usage)
        : content_(content), clock_(clock), people_(people), announcer_(announcer),
          circumstances_(circumstances), transitions_(transitions), matcher_(matcher),
          journeys_(journeys), stores_(stores), shops_(shops), usage_(usage) {}

    /// For someone who has begun an activity, before they look for a thing to use.
    void begin(uint32_t slot) {
        const Person& person = people_[slot];
        if (content_.has_shops && person.job != no_index &&
            content_.rules.jobs[person.job].activity == person.activity) {
            begin_work(slot);
        }
    }
    /// Their step is over, or it is time to look again for something to make.
    void go_on(uint32_t slot);

private:
    void begin_work(uint32_t slot);
    [[nodiscard]] bool has_inputs(uint32_t place, const RecipeRule& recipe) const;
    [[nodiscard]] bool can_begin(uint32_t slot, const RecipeRule& recipe) const;
    void begin_recipe(uint32_t slot);
    void finish_recipe(uint32_t slot);
    void wait(uint32_t slot, Time span);

    const Content& content_;
    const Clock& clock_;
    People& people_;
    const Announcer& announcer_;
    const Circumstances& circumstances_;
    Transitions& transitions_;
    const Matcher& matcher_;
    Journeys& journeys_;
    Stores& stores_;
    Shops& shops_;
    Usage& usage_;
};

} // namespace thorp
