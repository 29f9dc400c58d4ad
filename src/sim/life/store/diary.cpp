#include "sim/life/store/diary.hpp"

namespace thorp {

DiaryEntry diary_entry_of(const Rules& rules, const Person& person) {
    if (person.is_down()) {
        return {"down"};
    }
    if (person.activity != no_index) {
        const bool is_there = person.began_at != never ||
                              (person.place != no_index && person.place == person.present_at);
        return {is_there ? std::string_view(rules.activities[person.activity].key) : "travel",
                person.place};
    }
    if (person.order().is_active()) {
        return {person.decider() == Decider::reaction ? "reacting" : "ordered"};
    }
    return {person.is_held() ? "held" : "waiting"};
}

void Diary::tell(uint32_t slot) const {
    const DiaryEntry entry = diary_entry_of(content_.rules, people_[slot]);
    announcer_.emit(
        slot,
        {.kind = EventKind::doing,
         .text = entry.what,
         .place = entry.place,
         .subject = entry.place != no_index ? std::string_view(places_[entry.place].key) : ""});
}

} // namespace thorp
