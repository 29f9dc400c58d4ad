#include "sim/life/speech/lines.hpp"

namespace thorp {

uint32_t Lines::blanks_known_in(const Saying& saying) const {
    const Person& speaker = people_[saying.speaker];
    const bool has_time = saying.time || saying.incident != nullptr;
    const bool has_place = saying.place != no_index;
    // In the order of the blanks.
    const std::array<bool, blank_names.size()> is_known{
        true,
        saying.listener != no_index,
        saying.about != PersonTag::nobody,
        saying.has(Case::told),
        saying.incident != nullptr || saying.memory,
        has_time,
        has_place,
        has_time,
        has_place,
        !saying.subject.empty(),
        saying.has(Case::dear) || saying.has(Case::cheap),
        saying.way.has_value(),
        saying.way.has_value(),
        speaker.job != no_index,
        speaker.home != no_index,
        speaker.job != no_index && speaker.workplace != no_index};
    uint32_t known = 0;
    for (uint32_t blank = 0; blank < is_known.size(); ++blank) {
        known |= (is_known[blank] ? 1U : 0U) << blank;
    }
    return known;
}

bool Lines::fits(const LineRule& rule, const Saying& saying) const {
    const auto is_topic = [&](const String& word) {
        return std::ranges::count(saying.topics, word) > 0;
    };
    const auto fits_other = [&](uint32_t pattern, uint32_t slot) {
        return pattern == no_index ||
               (slot != no_index && matcher_.fits(pattern, slot, saying.speaker));
    };
    return (rule.cases & ~saying.cases) == 0 &&
           (rule.about.empty() || std::ranges::any_of(rule.about, is_topic)) &&
           rule.hours.left_at(clock_.hour()) > 0 &&
           matcher_.fits(rule.speaker, saying.speaker, saying.listener) &&
           fits_other(rule.listener, saying.listener) &&
           fits_other(rule.subject, people_.find(saying.about)) && circumstances_.holds(rule.when);
}

Lines::Pick Lines::pick(const Saying& saying) const {
    const Person& speaker = people_[saying.speaker];
    const bool says_built_in = circumstances_.runs(System::built_in_lines, speaker);
    const uint32_t known = blanks_known_in(saying);
    // Small talk goes without words, sooner than have a whole market say the same.
    const bool is_idle = saying.occasion == occasion_of(Prompting::chat) && saying.has(Case::plain);
    const Vector<uint32_t> lately =
        voices_.lately_said_by(is_idle ? PersonTag::nobody : speaker.tag);
    Random random(hash_combine(speaker.random_seed, voices_.said_count()), Purpose::line,
                  static_cast<uint64_t>(clock_.life_now()));

    Pick best;
    std::tuple<bool, bool, uint32_t, uint64_t, uint64_t> best_rank;
    for (const uint32_t row : content_.speech.lines_by_occasion[saying.occasion]) {
        const LineRule& rule = content_.speech.lines[row];
        if ((rule.is_built_in && !says_built_in) || !fits(rule, saying) ||
            random.share() >= rule.chance) {
            continue;
        }
        for (uint32_t text = 0; text < rule.texts.size(); ++text) {
            const uint32_t number = rule.first_number + text;
            const bool is_fresh = !std::ranges::binary_search(lately, number);
            const std::tuple rank{!rule.is_built_in, is_fresh, is_fresh ? rule.specificity : 0,
                                  ~voices_.recency_of(number), random.bits()};
            if ((rule.texts[text].blanks & ~known) == 0 && (is_fresh || !is_idle) &&
                (best.rule == nullptr || rank > best_rank)) {
                best = {&rule, text};
                best_rank = rank;
            }
        }
    }
    return best;
}

Wording Lines::filling_for(Blank blank, const Saying& saying) const {
    const Person& speaker = people_[saying.speaker];
    const Viewpoint view{speaker.tag, saying.listener != no_index ? people_.tag_of(saying.listener)
                                                                  : PersonTag::nobody};
    switch (blank) {
    case Blank::speaker:
        return phrasebook_.called(view.speaker, Wording::Part::speaker);
    case Blank::listener:
        return phrasebook_.called(view.listener, Wording::Part::listener);
    case Blank::about:
        return phrasebook_.person(saying.about, view);
    case Blank::source:
        return phrasebook_.person(saying.account.from, view);
    case Blank::what:
        return saying.memory ? phrasebook_.recalled(view.speaker, saying.memory->kind(),
                                                    people_.lexicon()[saying.memory->subject], view)
                             : phrasebook_.incident(*saying.incident, saying.account, view);
    case Blank::when:
        return saying.time ? phrasebook_.when(*saying.time) : phrasebook_.phrase("some_time_ago");
    case Blank::where:
        return phrasebook_.where(saying.place, saying.is_beside_place,
                                 saying.incident == nullptr ? saying.about : PersonTag::nobody,
                                 view);
    case Blank::setting:
        return saying.place == no_index ? filling_for(Blank::when, saying)
                                        : phrasebook_.phrase("setting")
                                              .fill("when", filling_for(Blank::when, saying))
                                              .fill("where", filling_for(Blank::where, saying));
    case Blank::place:
        return phrasebook_.place(saying.place, view);
    case Blank::subject:
        return phrasebook_.subject(saying.subject);
    case Blank::price:
        return phrasebook_.counted(
            "coins", static_cast<uint32_t>(std::clamp(saying.value + 0.5F, 1.0F, 1e9F)));
    case Blank::direction:
        return phrasebook_.direction(saying.way.value_or(Vec2{}));
    case Blank::distance:
        return phrasebook_.distance(length(saying.way.value_or(Vec2{})));
    case Blank::job:
        return phrasebook_.worker(speaker.job);
    default:
        return phrasebook_.place(blank == Blank::home ? speaker.home : speaker.workplace, view);
    }
}

Wording Lines::word(const Saying& saying, Pick pick) const {
    const LineRule::Text& text = pick.rule->texts[pick.text];
    Wording wording = Wording::text(pick.rule->context, text.text);
    // A translation may need the sex of these two.
    const uint32_t wanted = text.blanks | blank_bit(Blank::speaker) | blank_bit(Blank::listener);
    for_members(wanted & blanks_known_in(saying), [&](uint32_t blank) {
        wording.fill(blank_names[blank], filling_for(static_cast<Blank>(blank), saying));
    });
    return wording;
}

} // namespace thorp
