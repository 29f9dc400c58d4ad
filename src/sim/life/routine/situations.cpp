#include "sim/life/routine/situations.hpp"

namespace thorp {

/// A child keeps to one of their parents, and so to one trade.
uint32_t Situations::parent_at_work(const Person& child) const {
    const auto& parents = child.character.descent.parents;
    const People::Sighting usual = people_.sighting_of(parents[child.random_seed % 2]);
    const People::Sighting parent = usual.tag != PersonTag::nobody
                                        ? usual
                                        : people_.sighting_of(parents[1 - child.random_seed % 2]);
    return parent.is_at_work != 0 ? parent.place() : no_index;
}

void Situations::take(uint32_t slot, Situation& situation) const {
    const Person& person = people_[slot];
    const Time now = clock_.calendar_now();
    const Position position = positions_.rough_position_of(slot);
    const People::Sighting companion = people_.sighting_of(person.character.companion);
    Sparse<Constraints> constraints;
    if (!is_plain(person)) {
        Agenda::Outlook outlook = agenda_.outlook_for(slot, position);
        constraints.edit().appointment = std::move(outlook.appointment);
        constraints.edit().hours_to_spare =
            outlook.leaves_at != never ? content_.calendar.hours_in(outlook.leaves_at - now)
                                       : far_away;
    }
    if (is_confined(content_.rules, person)) {
        constraints.edit().is_confined = true;
        // Anywhere else comes before their home, so a prisoner who falls ill stays in jail.
        for (const Status& status : people_.statuses(slot)) {
            if (!content_.rules.statuses[status.kind].confines.empty() &&
                (constraints->confined_to == no_index || status.place != person.home)) {
                constraints.edit().confined_to =
                    status.place != no_index && !places_[status.place].is_removed ? status.place
                                                                                  : no_index;
            }
        }
    }
    situation.needs = chooser_.needs_at(person, now);
    situation.time = now;
    situation.position = position;
    situation.place = person.is_at_rest() ? person.present_at : no_index;
    situation.number = person.situation.number + 1;
    situation.coins = to_coins(livelihood_.means_of(person));
    situation.friend_at = companion.place() != person.home ? companion.place() : no_index;
    situation.is_friend_at_home = companion.is_home != 0;
    situation.rival_at = people_.sighting_of(person.character.worst_rival).place();
    situation.parent_at = people_.is_grown(slot) ? no_index : parent_at_work(person);
    situation.invited_at = no_index;
    situation.invited_to = no_row;
    situation.previous_activity = static_cast<uint8_t>(person.activity);
    situation.occasion = person.next_occasion;
    situation.charge = Charge::none;
    situation.full = 0;
    situation.constraints = std::move(constraints);
}

} // namespace thorp
