// The small words that fill the blanks of lines: "my sister", "yesterday", "at the well".
#pragma once

#include "sim/content/document.hpp"

namespace thorp {

struct PhraseInfo {
    std::string_view key;
    std::string_view help;
    std::string_view blanks{}; ///< With spaces between. One that has "count" has a plural.
};

constexpr std::array phrase_list = std::to_array<PhraseInfo>({
    {"i", "The speaker, as the subject of a sentence."},
    {"me", "The speaker, anywhere else."},
    {"my", "The speaker, as an owner."},
    {"you", "The listener, as the subject of a sentence."},
    {"you_object", "The listener, anywhere else."},
    {"your", "The listener, as an owner."},
    {"owners", "Anyone else, as an owner.", "name"},
    {"someone", "Whoever is not known."},
    {"stranger", "How someone with no name is addressed."},
    {"the_stranger", "How someone with no name is spoken of."},
    {"wife", "Kin of the speaker."},
    {"husband", "Kin of the speaker."},
    {"mother", "Kin of the speaker."},
    {"father", "Kin of the speaker."},
    {"daughter", "Kin of the speaker."},
    {"son", "Kin of the speaker."},
    {"sister", "Kin of the speaker."},
    {"brother", "Kin of the speaker."},
    {"girl", "A culprit who is known only by their looks."},
    {"boy", "A culprit who is known only by their looks."},
    {"young_woman", "A culprit who is known only by their looks."},
    {"young_man", "A culprit who is known only by their looks."},
    {"woman", "A culprit who is known only by their looks."},
    {"man", "A culprit who is known only by their looks."},
    {"old_woman", "A culprit who is known only by their looks."},
    {"old_man", "A culprit who is known only by their looks."},
    {"just_now", "When something happened."},
    {"a_while_ago", "In the last hours."},
    {"this_morning", "Before noon today."},
    {"this_afternoon", "After noon today."},
    {"this_evening", "Late today."},
    {"last_night", "In the night that has just passed."},
    {"yesterday", "Yesterday."},
    {"days_ago", "When something happened. `{number}` is the count as a word.", "count number"},
    {"weeks_ago", "When something happened. `{number}` is the count as a word.", "count number"},
    {"months_ago", "When something happened. A month is a twelfth of the year.", "count number"},
    {"years_ago", "When something happened. `{number}` is the count as a word.", "count number"},
    {"some_time_ago", "The time has been lost in the telling."},
    {"two", "A small number."},
    {"three", "A small number."},
    {"four", "A small number."},
    {"five", "A small number."},
    {"six", "A small number."},
    {"seven", "A small number."},
    {"eight", "A small number."},
    {"nine", "A small number."},
    {"at", "Where something happened.", "place"},
    {"near", "Where something happened, outside any place.", "place"},
    {"at_home", "In the home of whoever is spoken of."},
    {"house", "A home that has no name but an address.", "owner"},
    {"somewhere", "In the chronicle: a place that is not known."},
    {"setting", "When and where.", "when where"},
    {"a_job", "Someone who has a job.", "job"},
    {"an_job", "Someone who has a job whose name begins with a vowel.", "job"},
    {"recalled", "A memory, as its owner tells it.", "who memory"},
    {"coins", "A price.", "count number"},
    {"paces", "A distance.", "count"},
    {"east", "A direction."},
    {"north_east", "A direction."},
    {"north", "A direction."},
    {"north_west", "A direction."},
    {"west", "A direction."},
    {"south_west", "A direction."},
    {"south", "A direction."},
    {"south_east", "A direction."},
    {"sentence", "An entry of the chronicle, by itself.", "what"},
    {"that_day", "In a story: an entry that comes on the day of the one before.", "what"},
    {"next", "In a story: a third entry, or a later one, on one day.", "what"},
    {"days_later", "In a story: an entry that comes some days after.", "count number what"},
    {"weeks_later", "In a story: an entry that comes some weeks after.", "count number what"},
    {"months_later", "In a story: an entry that comes some months after.", "count number what"},
    {"years_later", "In a story: an entry that comes some years after.", "count number what"},
    {"wrongly", "An entry in which the wrong person is punished.", "what other"},
    {"did_deed", "An entry for a grave deed that has no text of its own.", "who subject other"},
    {"came_to", "An entry for one person that has no text of its own.", "who subject"},
});

/// A key of that list, which the compiler looks up.
struct PhraseKey {
    consteval PhraseKey(const char* key) { // NOLINT(google-explicit-constructor)
        while (phrase_list.at(row).key != key) {
            ++row;
        }
    }

    size_t row = 0;
};

struct Phrase {
    String one;
    String many; ///< Empty unless it is counted.
};

using Phrases = std::array<Phrase, phrase_list.size()>;

void read_phrases(const TownReader& town, Phrases& phrases);

/// Text for players. Gives a bit for each of `blanks` that it has, and fails on any other.
uint32_t check_text(const Node& node, std::span<const std::string_view> blanks);

} // namespace thorp
