#include "sim/life/population/backstory.hpp"

namespace thorp {
namespace {

struct Bygone {
    int64_t day = 0;
    uint32_t order = 0;
    Chronicle::Happening happening;
};

/// The kind is empty if the memory is not one for the chronicle.
Chronicle::Happening happening_in(const CharacterRules& rules, const People& people,
                                  const Opinions& opinions, uint32_t slot, const Memory& memory) {
    const PersonTag who = people.tag_of(slot);
    const std::string_view kind = rules.memories[memory.kind()].key;
    if (memory.kind() == rules.row(Milestone::married)) {
        const uint32_t spouse = opinions.tied_by(slot, Bond::spouse);
        return spouse != no_index && spouse > slot
                   ? Chronicle::Happening{kind, who, people.tag_of(spouse)}
                   : Chronicle::Happening{};
    }
    if (memory.kind() == rules.row(Milestone::born)) {
        const uint32_t mother = opinions.tied_by(slot, Bond::parent);
        return mother != no_index ? Chronicle::Happening{kind, who, people.tag_of(mother)}
                                  : Chronicle::Happening{};
    }
    // The rest of those that life gives name someone by a word alone.
    if (std::ranges::count(rules.milestones, memory.kind()) > 0 &&
        memory.kind() != rules.row(Milestone::new_job)) {
        return {};
    }
    return {.kind = kind, .who = who, .subject = people.lexicon()[memory.subject]};
}

} // namespace

void write_backstory(const Content& content, const People& people, const Opinions& opinions,
                     Chronicle& chronicle) {
    Vector<Bygone> bygones;
    for (uint32_t slot = 0;
         slot < people.slot_count() && bygones.size() < content.chronicle.most_entries / 4;
         ++slot) {
        for (const Memory& memory : people.memories(slot)) {
            const Chronicle::Happening happening =
                happening_in(content.rules.character, people, opinions, slot, memory);
            if (memory.day() < 0 && chronicle.rule_for(happening.kind) != nullptr) {
                bygones.push_back({memory.day(), count_of(bygones), happening});
            }
        }
    }
    std::ranges::sort(bygones, {},
                      [](const Bygone& bygone) { return std::pair(bygone.day, bygone.order); });
    // Recording adds to the lexicon, from which the subjects are borrowed.
    Vector<String> subjects;
    for (const Bygone& bygone : bygones) {
        subjects.emplace_back(bygone.happening.subject);
    }
    for (size_t index = 0; index < bygones.size(); ++index) {
        bygones[index].happening.subject = subjects[index];
        chronicle.record_at(std::max(-time_range.high, content.calendar.time_of(bygones[index].day,
                                                                                hours_per_day / 2)),
                            bygones[index].happening);
    }
    static_cast<void>(chronicle.take_fresh());
}

} // namespace thorp
