#pragma once

#include "sim/life/person.hpp"

namespace thorp {

/// What someone is doing, in the words of the diary.
struct Doing {
    std::string_view what;
    uint32_t place = no_index;
};

[[nodiscard]] inline Doing doing_of(const Rules& rules, const Person& person) {
    if (person.is_down) {
        return {"down"};
    }
    if (person.activity != no_index) {
        const bool is_there = person.began_at != never ||
                              (person.place != no_index && person.place == person.present_at);
        return {is_there ? std::string_view(rules.activities[person.activity].key) : "travel",
                person.place};
    }
    if (person.order().is_active()) {
        return {person.order().is_the_games() ? "ordered" : "reacting"};
    }
    return {person.is_held() ? "held" : "waiting"};
}

} // namespace thorp
