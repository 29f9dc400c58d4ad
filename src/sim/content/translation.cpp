#include "sim/content/translation.hpp"

namespace thorp {

void PatchReport::note(std::string_view change, std::string_view what, std::string_view key) {
    if (entries_.size() < most_entries) {
        entries_.push_back({String(change), String(what), String(key)});
    } else {
        ++left_out_;
    }
}

String PatchReport::json() const {
    JsonWriter json;
    json.begin_object();
    json.begin_array("changes");
    for (const auto& [change, what, key] : entries_) {
        json.begin_object();
        json.text("change", change);
        json.text("what", what);
        json.text("key", key);
        json.end_object();
    }
    json.end_array();
    json.number("left_out", left_out_);
    json.end_object();
    return json.take();
}

bool RowMap::match(uint32_t before, uint32_t after) {
    if (before == no_index || rows[before] != no_index) {
        return false;
    }
    rows[before] = after;
    earlier[after] = before;
    return true;
}

void RowMap::note_unmatched(std::span<const uint32_t> matches,
                            std::span<const std::string_view> keys, std::string_view change,
                            std::string_view what, PatchReport& report) {
    for (size_t row = 0; row < matches.size() && !what.empty(); ++row) {
        if (matches[row] == no_index) {
            report.note(change, what, keys[row]);
        }
    }
}

Translation::Translation(const Content& old_content, const Content& new_content, Time now,
                         PatchReport& patch_report)
    : before(old_content), after(new_content), report(patch_report),
      zones(before.level.zones(), after.level.zones(), {}, report),
      links(before.level.links(), after.level.links(), "link", report),
      needs(before.rules.needs, after.rules.needs, "need", report),
      goods(before.rules.goods, after.rules.goods, "good", report),
      activities(before.rules.activities, after.rules.activities, "activity", report),
      place_kinds(before.rules.place_kinds, after.rules.place_kinds, "place_kind", report),
      jobs(before.rules.jobs, after.rules.jobs, "job", report),
      cultures(before.rules.cultures, after.rules.cultures, "culture", report),
      thing_kinds(before.rules.thing_kinds, after.rules.thing_kinds, "thing_kind", report),
      traits(before.rules.character.traits, after.rules.character.traits, "trait", report),
      interests(before.rules.character.interests, after.rules.character.interests, "interest",
                report),
      abilities(before.rules.character.abilities, after.rules.character.abilities, "ability",
                report),
      skills(before.rules.character.skills, after.rules.character.skills, "skill", report),
      memories(before.rules.character.memories, after.rules.character.memories, "memory", report),
      reasons(before.rules.character.reasons, after.rules.character.reasons, "reason", report),
      factions(before.rules.character.factions, after.rules.character.factions, "faction", report),
      incident_kinds(before.rules.incident_kinds, after.rules.incident_kinds, "incident_kind",
                     report),
      variables(before.variables.entries, after.variables.entries, "variable", report),
      ships(before.growth.ships, after.growth.ships, "ship", report),
      gatherings(before.gatherings, after.gatherings, "gathering", report),
      cast(before.cast, after.cast, "person", report),
      things(before.things, after.things, "thing", report),
      places(before.places, after.places, "place", report),
      day_shift(after.calendar.day_at(now) - before.calendar.day_at(now)),
      hour_shift(after.calendar.hours_passed_at(now) - before.calendar.hours_passed_at(now)) {
    // The first zone is the first zone, whatever it is called: an imported level takes its file's
    // name.
    if (zones.earlier[0] == no_index) {
        zones.match(0, 0);
    }
    for (uint32_t zone = 0; zone < zones.rows.size(); ++zone) {
        if (zones.drops(zone)) {
            report.note("dropped", "zone", before.level.zones()[zone].key);
        }
    }
    for (uint32_t zone = 0; zone < zones.earlier.size(); ++zone) {
        if (zones.earlier[zone] == no_index) {
            report.note("added", "zone", after.level.zones()[zone].key);
        }
    }
    if (before.level.hash() != after.level.hash()) {
        report.note("changed", "level", after.level.zones()[0].key);
    }
    if (day_shift != 0) {
        report.note("changed", "calendar", "date");
    }
}

String Translation::renamed(const String& name) const {
    if (const uint32_t person = cast(row_of(before.cast, name)); person != no_index) {
        return after.cast[person].key;
    }
    const uint32_t place = places(row_of(before.places, name));
    return place < after.places.size() ? after.places[place].key : name;
}

Vector<String> Translation::renamed(Vector<String> names) const {
    for (String& name : names) {
        name = renamed(name);
    }
    return names;
}

Point Translation::shift_of(uint32_t old_zone) const {
    return before.level.zones()[old_zone].origin - after.level.zones()[zones(old_zone)].origin;
}

Position Translation::operator()(const Position& position) const {
    return zones.drops(position.zone) ? Position{}
                                      : Position{position.at + to_metres(shift_of(position.zone)),
                                                 position.z, zones(position.zone)};
}

} // namespace thorp
