// The fields that many JSON answers have in common.
#pragma once

#include "base/function_ref.hpp"
#include "base/json_writer.hpp"
#include "sim/content/names.hpp"
#include "sim/world/world.hpp"

namespace thorp {

/// Gives a position's x, y and z in the game's own axes and units.
using ToGameSpace = FunctionRef<std::array<double, 3>(const Position&)>;

template <class Texts>
void write_texts(JsonWriter& json, std::string_view name, const Texts& texts) {
    json.begin_array(name);
    for (const auto& text : texts) {
        json.text({}, text);
    }
    json.end_array();
}

// Each of these writes a key, and beside it `<field>_name` for players; or nothing, for `no_index`.

inline void write_place(JsonWriter& json, std::string_view field, const World& world,
                        uint32_t place) {
    if (place != no_index) {
        json.text(field, world.places()[place].key);
        json.text(concat(field, "_name"), world.places().name_of(place));
    }
}

inline void write_activity(JsonWriter& json, const Rules& rules, uint32_t activity) {
    if (activity != no_index) {
        json.text("activity", rules.activities[activity].key);
        json.text("activity_name", rules.activities[activity].name);
    }
}

inline void write_job(JsonWriter& json, const Rules& rules, uint32_t job) {
    if (job != no_index) {
        json.text("job", rules.jobs[job].key);
        json.text("job_name", spaced(rules.jobs[job].key));
    }
}

inline void write_labels(JsonWriter& json, const Shared<Labels>& labels) {
    if (labels != nullptr) {
        write_texts(json, "tags", labels->tags);
        json.number("number", labels->number);
    }
}

/// [x, y, z] in the game's space, to a thousandth of its unit.
inline void write_point(JsonWriter& json, std::string_view name, ToGameSpace space,
                        const Position& position) {
    json.begin_array(name);
    for (const double coordinate : space(position)) {
        json.number({}, std::floor(coordinate * 1000 + 0.5) / 1000);
    }
    json.end_array();
}

} // namespace thorp
