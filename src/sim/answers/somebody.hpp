// The fields by which answers name anyone, here or gone.
#pragma once

#include "base/json_writer.hpp"
#include "sim/life/life.hpp"
#include "sim/world/world.hpp"

namespace thorp {

/// A key, and beside it `<field>_name`; or nothing, for nobody and for the forgotten.
inline void write_somebody(JsonWriter& json, std::string_view field, const World& world,
                           PersonTag tag) {
    const People& people = world.life().people();
    if (const Particulars known = people.particulars_of(tag); !known.key.empty()) {
        json.text(field, known.key);
        json.text(concat(field, "_name"),
                  known.name.given != Word::none ? people.spell(known.name) : String(known.key));
    }
}

inline void write_looks(JsonWriter& json, Looks looks) {
    constexpr std::array<std::string_view, 4> ages{"child", "young", "middling", "old"};
    json.begin_object("looks");
    json.text("sex", sex_names[static_cast<size_t>(looks.sex)]);
    json.text("age", ages[static_cast<size_t>(looks.age)]);
    json.end_object();
}

} // namespace thorp
