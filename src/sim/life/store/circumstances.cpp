#include "sim/life/store/circumstances.hpp"

namespace thorp {

Circumstances::Circumstances(const Content& content, const Clock& clock)
    : systems(content.systems), terms(content.rules.offices.size()), content_(content),
      clock_(clock) {
    for (const VariableRule& rule : content.variables.entries) {
        variables.push_back(rule.value);
    }
}

void Circumstances::take_over(const Circumstances& old, const Translation& translation) {
    seed = old.seed;
    planned_pace = old.planned_pace;
    decrees = old.decrees;
    terms = translation.offices.of_values(old.terms, terms);
    for (Term& term : terms) {
        term.since_day = translation.day(term.since_day);
        term.sought_on = no_index;
    }
    systems = merged(old.systems, translation.before.systems, translation.after.systems);
    for (uint32_t row = 0; row < old.variables.size(); ++row) {
        // What the game has set is the game's, whatever the files now begin with.
        if (const uint32_t now = translation.variables(row);
            now != no_index &&
            old.variables[row] != translation.before.variables.entries[row].value) {
            const Range<float> range = translation.after.variables.entries[now].range;
            variables[now] = std::clamp(old.variables[row], range.low, range.high);
        }
    }
}

void Circumstances::describe_state(Archive& archive) {
    archive.field("systems", systems.bits);
    archive.begin_record("variables");
    for (size_t index = 0; index < variables.size(); ++index) {
        archive.field(content_.variables.entries[index].key, variables[index],
                      content_.variables.entries[index].range);
    }
    archive.end_record();
    if (archive.has_format(2)) {
        archive.field("planned_pace", planned_pace, {0, fastest_calendar_pace});
        archive.field("decrees", decrees);
        archive.begin_record("offices");
        for (size_t office = 0; office < terms.size(); ++office) {
            archive.begin_record(content_.rules.offices[office].key);
            describe(archive, "holder", terms[office].holder);
            archive.field("since_day", terms[office].since_day);
            archive.field("is_players", terms[office].is_players);
            archive.optional_index("sought_on", terms[office].sought_on, no_index);
            archive.end_record();
        }
        archive.end_record();
    }
}

} // namespace thorp
