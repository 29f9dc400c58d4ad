#include "sim/life/routine/temptations.hpp"

namespace thorp {
namespace {

/// In a stay that is longer than this, they are looked at again, since much may have changed.
constexpr float longest_look_hours = 6;
/// A deed that would come up less often than this in the stay is looked into only if it does.
constexpr float seldom = 0.5F;

} // namespace

bool Temptations::is_open(uint32_t slot, const DeedRule& deed, Matcher::Scope scope) const {
    return matcher_.fits(deed.motive, slot, no_index, scope) &&
           matcher_.fits(deed.actor, slot, no_index, scope) &&
           (scope == Matcher::Scope::lasting || circumstances_.holds(deed.when));
}

Temptations::Urge Temptations::first_urge(uint32_t slot, float days, Matcher::Scope scope) const {
    const Person& person = people_[slot];
    const Vector<uint8_t>& rows = content_.rules.deeds_by_activity[person.activity];
    const bool does_built_in = person.systems.has(System::deeds);
    std::array<float, max_rule_entries> storage;
    const std::span<float> rates(storage.data(), rows.size());
    float total = 0;
    for (size_t index = 0; index < rows.size(); ++index) {
        const DeedRule& deed = content_.rules.deeds[rows[index]];
        const float rate = deed.per_day * (deed.leaning ? person.leanings[*deed.leaning] : 1);
        const bool may_come_up = (does_built_in || !deed.is_built_in) &&
                                 (rate * days < seldom || is_open(slot, deed, scope));
        rates[index] = may_come_up ? rate : 0;
        total += rates[index];
    }
    Random random = people_.random_for(slot, Purpose::temptation);
    for (float passed = 0; total > 0 && (passed += random.wait() / total) < days;) {
        const uint32_t index = random.by_weight(rates, [](float rate) { return rate; });
        if (index < rows.size() && is_open(slot, content_.rules.deeds[rows[index]], scope)) {
            return {passed, rows[index]};
        }
    }
    return {};
}

void Temptations::draw(uint32_t slot) {
    Person& person = people_[slot];
    const Time before = std::exchange(person.tries_at, never);
    person.tempted_to = no_row;
    if (person.began_at != never && !content_.rules.deeds_by_activity[person.activity].empty() &&
        circumstances_.systems.has(System::deeds) && people_.understands(slot) &&
        !person.is_held()) {
        const Calendar& calendar = content_.calendar;
        const Time now = clock_.calendar_now();
        const Time look = calendar.span_of(longest_look_hours);
        const Time span = std::min(person.chooses_at - now, look);
        // Someone who is kept there must not miss what becomes possible while they stay.
        const Urge urge =
            first_urge(slot, calendar.hours_in(span) / hours_per_day,
                       person.keeps_appointment ? Matcher::Scope::lasting : Matcher::Scope::alone);
        if (urge.deed != no_index || span == look) {
            const Time wait =
                urge.deed != no_index ? calendar.span_of(urge.days * hours_per_day) : look;
            person.tries_at = people_.alarms().on_grid_for(person, now + wait + 1, now);
            person.tempted_to = static_cast<uint8_t>(urge.deed);
        }
    }
    if (person.tries_at != before) {
        people_.note_stirrings(slot);
    }
}

} // namespace thorp
