#include "sim/life/store/circumstances.hpp"

namespace thorp {

Circumstances::Circumstances(const Content& content, const Clock& clock)
    : systems(content.systems), content_(content), clock_(clock) {
    for (const VariableRule& rule : content.variables.entries) {
        variables.push_back(rule.value);
    }
}

void Circumstances::take_over(const Circumstances& old, const Translation& translation) {
    seed = old.seed;
    planned_pace = old.planned_pace;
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
    }
}

} // namespace thorp
