#include "sim/answers/diary.hpp"

#include "sim/life/life.hpp"
#include "sim/life/store/diary.hpp"
#include "sim/world/world.hpp"

namespace thorp {

Page doings_of(const World& world, uint64_t cursor, uint32_t most) {
    const People& people = world.life().people();
    return fill_page(cursor, people.slot_count(), most, [&](uint64_t slot) {
        const Person& person = people[static_cast<uint32_t>(slot)];
        if (!person.alive) {
            return String();
        }
        const DiaryEntry doing = diary_entry_of(world.town().content.rules, person);
        JsonWriter json;
        json.begin_object();
        json.text("key", person.key);
        json.text("doing", doing.what);
        if (doing.place != no_index) {
            json.text("place", world.places()[doing.place].key);
        }
        json.end_object();
        return json.take();
    });
}

} // namespace thorp
