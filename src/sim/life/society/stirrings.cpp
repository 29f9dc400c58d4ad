#include "sim/life/society/stirrings.hpp"

namespace thorp {

void Stirrings::step() {
    if (!people_.befallings().empty()) {
        consequences_.catch_up();
    }
    courses_.step();
    if (!attempts_.under_way.empty()) {
        acts_.step();
    }
    people_.alarms().take_stirred(due_);
    for (const uint32_t slot : due_) {
        stir(slot);
    }
}

void Stirrings::stir(uint32_t slot) {
    const Person& person = people_[slot];
    const Time now = clock_.calendar_now();
    if (person.alive && person.character.statuses != 0) {
        courses_.go_on(slot);
    }
    if (person.alive && person.duties->craft.due_at <= now) {
        crafts_.go_on(slot);
    }
    if (person.alive && person.tries_at <= now) {
        if (person.tempted_to != no_row) {
            acts_.try_deed(slot, person.tempted_to);
        }
        if (person.alive) {
            temptations_.draw(slot);
        }
    }
    if (person.alive) {
        people_.note_stirrings(slot);
    }
}

} // namespace thorp
