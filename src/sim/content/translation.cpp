#include "sim/content/translation.hpp"

namespace thorp {
namespace {

template <class Entry>
uint32_t row_now(const Vector<Entry>& entries, const Renames& renames, std::string_view table,
                 std::string_view key) {
    uint32_t found = row_of(entries, key);
    for (uint32_t row = 0; row < entries.size() && found == no_index; ++row) {
        found = renames.was(table, entries[row].key, key) ? row : no_index;
    }
    return found;
}

/// Calls `visit(map, old entries)` for each table whose keys a lock can name.
template <class Visit>
void for_keyholding_tables(const Translation& translation, const Visit& visit) {
    const Content& before = translation.before;
    visit(translation.cast, before.cast);
    visit(translation.places, before.places);
    visit(translation.jobs, before.rules.jobs);
    visit(translation.traits, before.rules.character.traits);
    visit(translation.ages, before.rules.character.ages);
    visit(translation.factions, before.rules.character.factions);
    visit(translation.statuses, before.rules.statuses);
    visit(translation.offices, before.rules.offices);
    visit(translation.patterns, before.rules.patterns);
}

Vector<Pattern> named_patterns_of(const Content& content) {
    const Vector<Pattern>& all = content.rules.patterns;
    return {all.begin(), all.begin() + content.rules.named_pattern_count};
}

Vector<String> meanings_of(const Translation& translation, const String& name) {
    Vector<String> meanings;
    for_keyholding_tables(translation, [&](const RowMap& map, const auto& /*entries*/) {
        if (map.key_after(name) != name) {
            meanings.push_back(map.key_after(name));
        }
    });
    bool is_kept = meanings.empty() || std::ranges::binary_search(translation.own_names, name);
    for_keyholding_tables(translation, [&](const RowMap& map, const auto& entries) {
        is_kept = is_kept || (map.key_after(name) == name && row_of(entries, name) != no_index);
    });
    if (is_kept) {
        meanings.push_back(name);
    }
    return meanings;
}

} // namespace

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

void RowMap::match_keys(const Keys& before, const Keys& after, std::string_view table,
                        const Renames& renames, PatchReport& report) {
    const KeyIndex index(before, table);
    for (uint32_t row = 0; row < after.size(); ++row) {
        match(index.find(after[row]), row);
    }
    for (uint32_t row = 0; row < after.size(); ++row) {
        Vector<String> former =
            earlier[row] == no_index ? renames.former_keys(table, after[row]) : Vector<String>();
        for (; !former.empty() && earlier[row] == no_index; former.pop_back()) {
            if (match(index.find(former.back()), row)) {
                renamed_.emplace_back(former.back(), after[row]);
                report.note("renamed", table, after[row]);
            }
        }
    }
    std::sort(renamed_.begin(), renamed_.end());
    // The first zone is the first zone, whatever it is called: an imported level takes its file's
    // name.
    if (table == "zone" && earlier[0] == no_index) {
        match(0, 0);
    }
    for (uint32_t row = 0; row < before.size(); ++row) {
        if (rows[row] == no_index) {
            report.note("dropped", table, before[row]);
        }
    }
    for (uint32_t row = 0; row < after.size(); ++row) {
        if (earlier[row] == no_index) {
            report.note("added", table, after[row]);
        }
    }
}

const String& RowMap::key_after(const String& key) const {
    const auto found = std::partition_point(renamed_.begin(), renamed_.end(),
                                            [&](const auto& pair) { return pair.first < key; });
    return found != renamed_.end() && found->first == key ? found->second : key;
}

Translation::Translation(const Content& old_content, const Content& new_content, Time now,
                         PatchReport& patch_report)
    : before(old_content), after(new_content), report(patch_report),
      zones(before.level.zones(), after.level.zones(), "zone", after.renames, report),
      links(before.level.links(), after.level.links(), "link", after.renames, report),
      needs(before.rules.needs, after.rules.needs, "need", after.renames, report),
      goods(before.rules.goods, after.rules.goods, "good", after.renames, report),
      activities(before.rules.activities, after.rules.activities, "activity", after.renames,
                 report),
      place_kinds(before.rules.place_kinds, after.rules.place_kinds, "place_kind", after.renames,
                  report),
      jobs(before.rules.jobs, after.rules.jobs, "job", after.renames, report),
      cultures(before.rules.cultures, after.rules.cultures, "culture", after.renames, report),
      thing_kinds(before.rules.thing_kinds, after.rules.thing_kinds, "thing_kind", after.renames,
                  report),
      ages(before.rules.character.ages, after.rules.character.ages, "age", after.renames, report),
      traits(before.rules.character.traits, after.rules.character.traits, "trait", after.renames,
             report),
      interests(before.rules.character.interests, after.rules.character.interests, "interest",
                after.renames, report),
      abilities(before.rules.character.abilities, after.rules.character.abilities, "ability",
                after.renames, report),
      skills(before.rules.character.skills, after.rules.character.skills, "skill", after.renames,
             report),
      memories(before.rules.character.memories, after.rules.character.memories, "memory",
               after.renames, report),
      reasons(before.rules.character.reasons, after.rules.character.reasons, "reason",
              after.renames, report),
      factions(before.rules.character.factions, after.rules.character.factions, "faction",
               after.renames, report),
      incident_kinds(before.rules.incident_kinds, after.rules.incident_kinds, "incident_kind",
                     after.renames, report),
      recipes(before.rules.recipes, after.rules.recipes, "recipe", after.renames, report),
      statuses(before.rules.statuses, after.rules.statuses, "status", after.renames, report),
      offices(before.rules.offices, after.rules.offices, "office", after.renames, report),
      deeds(before.rules.deeds, after.rules.deeds, "deed", after.renames, report),
      patterns(named_patterns_of(before), named_patterns_of(after), "pattern", after.renames,
               report),
      incidents(before.incidents, after.incidents, "incident", after.renames, report),
      variables(before.variables.entries, after.variables.entries, "variable", after.renames,
                report),
      ships(before.growth.ships, after.growth.ships, "ship", after.renames, report),
      gatherings(before.gatherings, after.gatherings, "gathering", after.renames, report),
      cast(before.cast, after.cast, "person", after.renames, report),
      things(before.things, after.things, "thing", after.renames, report),
      places(before.places, after.places, "place", after.renames, report),
      day_shift(after.calendar.day_at(now) - before.calendar.day_at(now)),
      hour_shift(after.calendar.hours_passed_at(now) - before.calendar.hours_passed_at(now)) {
    if (before.level.hash() != after.level.hash()) {
        report.note("changed", "level", after.level.zones()[0].key);
    }
    if (day_shift != 0) {
        report.note("changed", "calendar", "date");
    }
}

Vector<String> Translation::keyholders(const Vector<String>& names) const {
    Vector<String> result;
    Vector<String> further;
    for (const String& name : names) {
        const Vector<String> meanings = meanings_of(*this, name);
        result.push_back(meanings.front());
        further.insert(further.end(), meanings.begin() + 1, meanings.end());
    }
    for (const String& name : further) {
        if (result.size() < max_keyholders && std::ranges::find(result, name) == result.end()) {
            result.push_back(name);
        }
    }
    return result;
}

bool Translation::are_same_keyholders(const Vector<String>& names,
                                      const Vector<String>& later) const {
    return std::ranges::equal(names, later, [&](const String& name, const String& now) {
        const Vector<String> meanings = meanings_of(*this, name);
        return name == now || std::ranges::find(meanings, now) != meanings.end();
    });
}

const String& Translation::subject_after(const String& subject) const {
    const String& place = places.key_after(subject);
    return place != subject && row_of(before.cast, subject) == no_index ? place
                                                                        : cast.key_after(subject);
}

Fact Translation::operator()(Fact fact) const {
    const std::array<std::pair<Topic, const RowMap*>, 10> tables{{{Topic::need, &needs},
                                                                  {Topic::trait, &traits},
                                                                  {Topic::like, &activities},
                                                                  {Topic::interest, &interests},
                                                                  {Topic::ability, &abilities},
                                                                  {Topic::skill, &skills},
                                                                  {Topic::faction, &factions},
                                                                  {Topic::tie, &reasons},
                                                                  {Topic::opinion, &reasons},
                                                                  {Topic::memory, &memories}}};
    for (const auto& [topic, map] : tables) {
        fact.key = topic == fact.topic ? map->key_after(fact.key) : fact.key;
    }
    fact.about = fact.topic == Topic::memory ? subject_after(fact.about) : fact.about;
    return fact;
}

uint32_t Translation::state_after(uint32_t kind, std::string_view key) const {
    const ThingKindRule& rule = after.rules.thing_kinds[kind];
    return row_now(rule.states, after.renames, table_in(rule.key, "states"), key);
}

uint32_t Translation::verb_after(uint32_t kind, std::string_view key) const {
    const ThingKindRule& rule = after.rules.thing_kinds[kind];
    return row_now(rule.verbs, after.renames, table_in(rule.key, "verbs"), key);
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
