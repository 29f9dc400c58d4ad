#include "sim/life/speech/annals.hpp"

namespace thorp {

bool Annals::has_namesake(PersonTag tag, std::span<const PersonTag> others) const {
    return std::ranges::any_of(others, [&](PersonTag other) {
        return other != tag && other != PersonTag::nobody &&
               people_.particulars_of(other).name.given == people_.particulars_of(tag).name.given;
    });
}

Wording Annals::plain_clause_for(const ChronicleEntry& entry, const Wording& who,
                                 const Wording& other) const {
    const std::string_view kind = chronicle_.kind_of(entry);
    const std::string_view subject = people_.lexicon()[entry.subject];
    const Rules& rules = content_.rules;
    if (const EntryRule* rule = chronicle_.rule_for(kind); rule != nullptr && !rule->text.empty()) {
        const auto own =
            std::ranges::find(rule->texts_by_subject, subject, &std::pair<String, String>::first);
        return Wording::text({}, own != rule->texts_by_subject.end() ? own->second : rule->text)
            .fill("who", who)
            .fill("other", other)
            .fill("subject", phrasebook_.subject(subject))
            .fill("place", entry.place != no_index ? phrasebook_.landmark(entry.place)
                                                   : phrasebook_.phrase("somewhere"));
    }
    if (const uint32_t row = row_of(rules.incident_kinds, kind); row != no_index) {
        return Wording::text({}, rules.incident_kinds[row].text)
            .fill("who", who)
            .fill("victim", other);
    }
    if (const uint32_t row = row_of(rules.character.memories, kind); row != no_index) {
        return phrasebook_.recalled(entry.people[0], row, subject, {});
    }
    Wording clause = entry.people[1] != PersonTag::nobody
                         ? phrasebook_.phrase("did_deed").fill("other", other)
                         : phrasebook_.phrase("came_to");
    return clause.fill("who", who).fill("subject", phrasebook_.subject(kind));
}

Wording Annals::clause_for(const ChronicleEntry& entry,
                           std::span<const PersonTag> introduced) const {
    const auto person = [&](PersonTag tag) {
        const bool is_plain = std::ranges::count(introduced, tag) > 0 &&
                              !has_namesake(tag, introduced) && !has_namesake(tag, entry.people);
        return is_plain ? phrasebook_.familiar(tag) : phrasebook_.person(tag, {});
    };
    const Wording clause =
        plain_clause_for(entry, person(entry.people[0]), person(entry.people[1]));
    return entry.is_mistaken ? phrasebook_.phrase("wrongly")
                                   .fill("what", clause)
                                   .fill("other", phrasebook_.familiar(entry.people[1]))
                             : clause;
}

Wording Annals::sentence_for(const ChronicleEntry& entry) const {
    return phrasebook_.phrase("sentence").fill("what", clause_for(entry, {}));
}

Wording Annals::title_of(const Story& story) const {
    Wording title = Wording::text({}, story.rule->title);
    for (size_t role = 0; role < story.rule->roles.size(); ++role) {
        const PersonTag tag = story.cast[role];
        title.fill(story.rule->roles[role], has_namesake(tag, story.cast)
                                                ? phrasebook_.person(tag, {})
                                                : phrasebook_.familiar(tag));
    }
    return title;
}

Vector<Wording> Annals::tell(const Story& story) const {
    const Calendar& calendar = content_.calendar;
    Vector<Wording> sentences;
    Vector<PersonTag> introduced;
    const ChronicleEntry* before = nullptr;
    uint32_t on_one_day = 0;
    for (const uint32_t row : story.rows) {
        const ChronicleEntry& entry = chronicle_.entries()[row];
        const auto days = static_cast<uint32_t>(
            before != nullptr ? (entry.time - before->time + calendar.day / 2) / calendar.day : 0);
        Wording sentence = phrasebook_.phrase("sentence");
        on_one_day = days == 0 ? on_one_day + 1 : 1;
        if (on_one_day > 1) {
            sentence =
                on_one_day == 2 ? phrasebook_.phrase("that_day") : phrasebook_.phrase("next");
        }
        if (days > 0) {
            sentence = phrasebook_.span(
                days, {"days_later", "weeks_later", "months_later", "years_later"});
        }
        sentences.push_back(sentence.fill("what", clause_for(entry, introduced)));
        introduced.insert(introduced.end(), entry.people.begin(), entry.people.end());
        before = &entry;
    }
    return sentences;
}

void Annals::step() {
    const std::span<const ChronicleEntry> fresh = chronicle_.take_fresh();
    for (const ChronicleEntry& entry :
         announcer_.wants(EventKind::story) ? fresh : fresh.first(0)) {
        for (const StoryRule& rule : content_.chronicle.stories) {
            const std::optional<Story> story = story_ending_at(
                chronicle_, rule, static_cast<uint32_t>(&entry - chronicle_.entries().data()));
            if (!story) {
                continue;
            }
            const Wording title = title_of(*story);
            const Particulars first = people_.particulars_of(story->cast[0]);
            const Particulars second = people_.particulars_of(story->cast[1]);
            Event event{.kind = EventKind::story,
                        .who = first.id,
                        .key = first.key,
                        .text = title.code(),
                        .other = second.id,
                        .subject = rule.key,
                        .other_key = second.key,
                        .value = static_cast<float>(story->steps_taken) /
                                 static_cast<float>(rule.steps.size())};
            people_.name_third(event, story->cast[2]);
            const uint32_t slot = people_.find(story->cast[0]);
            event.person_number = slot != no_index ? number_of(people_[slot].labels()) : 0;
            announcer_.emit(event);
        }
    }
}

} // namespace thorp
