// The JSON answers that are too long to stand beside their API functions.
#pragma once

#include "base/json_writer.hpp"
#include "runtime/driver/driver.hpp"
#include "sim/content/names.hpp"

namespace thorp {

[[nodiscard]] String explanation_of(const World& world, const ZoneSpace& space, uint32_t slot);
[[nodiscard]] String life_of(const World& world, uint32_t slot);
[[nodiscard]] String account_of(const World& world, const ZoneSpace& space,
                                const Incident& incident);
[[nodiscard]] String map_of(const World& world, const ZoneSpace& space);
[[nodiscard]] String statistics_of(const World& world, const Driver& driver);
[[nodiscard]] String trace_of(const Driver& driver);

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
inline void write_point(JsonWriter& json, std::string_view name, const ZoneSpace& space,
                        const Position& position) {
    const thorp_vec3 at = space.to_global(position).at;
    json.begin_array(name);
    for (const double coordinate : {at.x, at.y, at.z}) {
        json.number({}, std::floor(coordinate * 1000 + 0.5) / 1000);
    }
    json.end_array();
}

} // namespace thorp
