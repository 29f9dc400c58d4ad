#include "sim/life/speech/phrasebook.hpp"

#include "base/outline.hpp"
#include "sim/content/player_texts.hpp"

namespace thorp {
namespace {

Wording::Gender gender_of(Sex sex) {
    constexpr std::array genders{Wording::Gender::neither, Wording::Gender::female,
                                 Wording::Gender::male};
    return genders[static_cast<size_t>(sex)];
}

} // namespace

Wording Phrasebook::phrase(PhraseKey key) const {
    return Wording::text(phrase_list[key.row].key, content_.phrases[key.row].one);
}

Wording Phrasebook::counted(PhraseKey key, uint32_t count) const {
    static constexpr std::array<PhraseKey, 8> from_two{"two", "three", "four",  "five",
                                                       "six", "seven", "eight", "nine"};
    const Phrase& texts = content_.phrases[key.row];
    return Wording::counted(phrase_list[key.row].key, texts.one, texts.many, count)
        .fill("number", count >= 2 && count - 2 < from_two.size()
                            ? phrase(from_two[count - 2])
                            : Wording::verbatim(concat(count)));
}

Wording Phrasebook::span(uint32_t days, const std::array<PhraseKey, 4>& units) const {
    constexpr uint32_t months_in_a_year = 12;
    const uint32_t year = content_.calendar.days_per_year;
    const uint32_t week = count_of(content_.calendar.weekdays);
    const uint32_t month = year / months_in_a_year;
    if (days >= year) {
        return counted(units[3], days / year);
    }
    // A short year has no months to speak of.
    if (month >= 3 * week && days >= 2 * month) {
        return counted(units[2], std::min(days / month, months_in_a_year - 1));
    }
    return week > 1 && days >= 2 * week ? counted(units[1], days / week) : counted(units[0], days);
}

Wording Phrasebook::name_of(const Particulars& known, Name last_known, bool in_full) const {
    const Name name = known.key.empty() ? last_known : known.name;
    const uint32_t slot = people_.find(known.id);
    const bool is_player = slot != no_index
                               ? people_[slot].is_avatar
                               : known.departed != nullptr && known.departed->is_player;
    const std::string_view given = people_.lexicon()[name.given];
    if (known.key.empty() && given.empty()) {
        return phrase("someone");
    }
    if (is_player) {
        return given.empty() || given == known.key ? phrase("the_stranger")
                                                   : Wording::verbatim(people_.spell(name));
    }
    return in_full && name.family != Word::none
               ? Wording::verbatim(people_.spell(name))
               : Wording::name(person_context, spoken_person_name(given, known.key));
}

Wording Phrasebook::with_forms(const Wording& words, Wording::Gender gender,
                               const Wording& name) const {
    return Wording::person(gender, Wording::Part::other)
        .fill("subject", words)
        .fill("object", words)
        .fill("own", phrase("owners").fill("name", words))
        .fill("name", name);
}

std::optional<PhraseKey> Phrasebook::kinship(uint32_t speaker, PersonTag tag,
                                             const Particulars& known) const {
    static constexpr std::array<std::array<PhraseKey, 2>, 4> kin{
        {{"wife", "husband"}, {"mother", "father"}, {"daughter", "son"}, {"sister", "brother"}}};
    const Descent& own = people_[speaker].character.descent;
    const Descent theirs = people_.descent_of(tag);
    const uint32_t spouse = opinions_.tied_by(speaker, Bond::spouse);
    const bool is_late_spouse = spouse == no_index && known.departed != nullptr &&
                                known.departed->spouse == people_.tag_of(speaker);
    const std::array is_so{is_late_spouse || (spouse != no_index && people_.tag_of(spouse) == tag),
                           std::ranges::count(own.parents, tag) > 0,
                           std::ranges::count(theirs.parents, people_.tag_of(speaker)) > 0,
                           are_siblings(own, theirs)};
    const auto found = static_cast<size_t>(std::ranges::find(is_so, true) - is_so.begin());
    return found < kin.size() && known.sex != Sex::none
               ? std::optional(kin[found][known.sex == Sex::female ? 0 : 1])
               : std::nullopt;
}

Wording Phrasebook::person(PersonTag tag, Viewpoint view, Name last_known) const {
    const Particulars known = people_.particulars_of(tag);
    const Wording::Gender gender = gender_of(known.sex);
    const uint32_t speaker = people_.find(view.speaker);
    if (tag == PersonTag::nobody) {
        return with_forms(phrase("someone"), gender, phrase("someone"));
    }
    if (tag == view.speaker || tag == view.listener) {
        const bool speaks = tag == view.speaker;
        return Wording::person(gender, speaks ? Wording::Part::speaker : Wording::Part::listener)
            .fill("subject", speaks ? phrase("i") : phrase("you"))
            .fill("object", speaks ? phrase("me") : phrase("you_object"))
            .fill("own", speaks ? phrase("my") : phrase("your"))
            .fill("name", name_of(known, last_known, false));
    }
    const std::optional<PhraseKey> kin =
        speaker != no_index ? kinship(speaker, tag, known) : std::nullopt;
    // A first name will do for those whom they know.
    const Wording name =
        name_of(known, last_known, speaker == no_index || !(kin || opinions_.knows(speaker, tag)));
    return with_forms(kin ? phrase(*kin) : name, gender, name);
}

Wording Phrasebook::familiar(PersonTag tag) const {
    const Particulars known = people_.particulars_of(tag);
    return with_forms(name_of(known, {}, false), gender_of(known.sex), name_of(known, {}, true));
}

Wording Phrasebook::called(PersonTag tag, Wording::Part part) const {
    const Particulars known = people_.particulars_of(tag);
    const bool is_nameless =
        people_[slot_of(tag)].is_avatar &&
        (known.name.given == Word::none || people_.lexicon()[known.name.given] == known.key);
    const Wording name = is_nameless ? phrase("stranger") : name_of(known, {}, false);
    return Wording::person(gender_of(known.sex), part)
        .fill("subject", name)
        .fill("object", name)
        .fill("own", phrase("owners").fill("name", name))
        .fill("name", is_nameless ? name : name_of(known, {}, true));
}

Wording Phrasebook::figure(Looks looks) const {
    static constexpr std::array<std::array<PhraseKey, 2>, 4> figures{{{"girl", "boy"},
                                                                      {"young_woman", "young_man"},
                                                                      {"woman", "man"},
                                                                      {"old_woman", "old_man"}}};
    const Wording words =
        looks.sex == Sex::none
            ? phrase("someone")
            : phrase(figures[static_cast<size_t>(looks.age)][looks.sex == Sex::female ? 0 : 1]);
    return with_forms(words, gender_of(looks.sex), words);
}

Wording Phrasebook::landmark(uint32_t row) const {
    const String name = spoken_place_name(content_.rules, places_.name_of(row), places_[row].kind);
    return Wording::name(place_context, name.empty() ? places_.name_of(row) : name);
}

Wording Phrasebook::place(uint32_t row, Viewpoint view) const {
    const uint32_t kind = places_[row].kind;
    if (const String name = spoken_place_name(content_.rules, places_.name_of(row), kind);
        !name.empty()) {
        return Wording::name(place_context, name);
    }
    // A home goes by the speaker or the listener if either lives there, and else by its eldest.
    std::tuple<bool, uint32_t, PersonTag> first{false, 0, PersonTag::nobody};
    for (const uint32_t slot : population_.residents().close_household(row)) {
        const PersonTag tag = people_.tag_of(slot);
        first = std::max(first, {tag == view.speaker || tag == view.listener,
                                 people_[slot].character.age_days, tag});
    }
    const PersonTag owner = std::get<PersonTag>(first);
    return owner != PersonTag::nobody ? phrase("house").fill("owner", person(owner, view))
                                      : landmark(row);
}

Wording Phrasebook::where(uint32_t row, bool is_beside, PersonTag whose, Viewpoint view) const {
    if (const uint32_t slot = people_.find(whose);
        slot != no_index && people_[slot].home == row && !is_beside) {
        return phrase("at_home");
    }
    return (is_beside ? phrase("near") : phrase("at")).fill("place", place(row, view));
}

Wording Phrasebook::when(Time time) const {
    constexpr float just_now_hours = 0.3F;
    constexpr float a_while_hours = 2;
    constexpr float dawn = 5;
    constexpr float evening = 17;
    constexpr float bedtime = 21;
    const Calendar& calendar = content_.calendar;
    const float hours_ago = calendar.hours_in(clock_.calendar_now() - time);
    if (hours_ago < a_while_hours) {
        return hours_ago < just_now_hours ? phrase("just_now") : phrase("a_while_ago");
    }
    // Counted from last midnight, since the calendar has no days before its first.
    const float hour = clock_.hour() - hours_ago;
    if (hour >= dawn) {
        if (hour < hours_per_day / 2) {
            return phrase("this_morning");
        }
        return hour < evening ? phrase("this_afternoon") : phrase("this_evening");
    }
    if (hour >= -hours_per_day) {
        return hour >= bedtime - hours_per_day ? phrase("last_night") : phrase("yesterday");
    }
    const auto days = static_cast<uint32_t>(std::min(-hour / hours_per_day, 1e9F)) + 1;
    return span(days, {"days_ago", "weeks_ago", "months_ago", "years_ago"});
}

Wording Phrasebook::direction(Vec2 way) const {
    static constexpr std::array<PhraseKey, 8> points{"east", "north_east", "north", "north_west",
                                                     "west", "south_west", "south", "south_east"};
    const float eighths = angle_of(direction_of(way, {1, 0})) / full_turn * points.size();
    return phrase(
        points[static_cast<size_t>(nearest_whole(eighths + points.size())) % points.size()]);
}

Wording Phrasebook::distance(float metres) const {
    constexpr float pace_m = 0.75F;
    const float paces = metres / pace_m;
    const float rounding = paces < 100 ? 10 : 50;
    return counted("paces", static_cast<uint32_t>(
                                std::max(1.0F, std::floor(paces / rounding + 0.5F)) * rounding));
}

Wording Phrasebook::subject(std::string_view key) const {
    return Wording::name(subject_context, spoken_subject(content_.rules, key));
}

Wording Phrasebook::worker(uint32_t job) const {
    const String& key = content_.rules.jobs[job].key;
    const bool has_vowel_first =
        std::string_view("aeiou").find(spoken_subject(content_.rules, key).front()) !=
        std::string_view::npos;
    return (has_vowel_first ? phrase("an_job") : phrase("a_job")).fill("job", subject(key));
}

Wording Phrasebook::incident(const Incident& incident, const Belief& account,
                             Viewpoint view) const {
    const Name culprits = account.culprit == incident.culprit.tag ? incident.culprit.name : Name();
    return Wording::text({}, content_.rules.incident_kinds[incident.kind].text)
        .fill("who", !account.names_culprit() && account.has_looks
                         ? figure(incident.looks)
                         : person(account.culprit, view, culprits))
        .fill("victim", person(incident.victim.tag, view, incident.victim.name));
}

Wording Phrasebook::recalled(PersonTag who, uint32_t kind, std::string_view about,
                             Viewpoint view) const {
    const uint32_t named = people_.find(about);
    const uint32_t at = places_.find(about);
    Wording filling = about.empty() ? phrase("someone") : subject(about);
    const Vector<String>& stock = content_.rules.character.memories[kind].subjects;
    if (!about.empty() && (about[0] < 'a' || about[0] > 'z') &&
        std::ranges::count(stock, about) == 0) {
        filling = Wording::name(person_context, about);
    }
    if (named != no_index || at != no_index) {
        filling = named != no_index ? person(people_.tag_of(named), view) : place(at, view);
    }
    return phrase("recalled")
        .fill("who", person(who, view))
        .fill("memory", Wording::text({}, content_.rules.character.memories[kind].text)
                            .fill({}, filling)
                            .fill("who", person(who, view)));
}

} // namespace thorp
