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
    {"wife", "Kin of the speaker, like the next."},
    {"husband", "Their husband."},
    {"mother", "Their mother."},
    {"father", "Their father."},
    {"daughter", "Their daughter."},
    {"son", "Their son."},
    {"sister", "Their sister."},
    {"brother", "Their brother."},
    {"girl", "A culprit who is known only by their looks, like the next."},
    {"boy", "A boy."},
    {"young_woman", "A young woman."},
    {"young_man", "A young man."},
    {"woman", "A woman of middle age."},
    {"man", "A man of middle age."},
    {"old_woman", "An old woman."},
    {"old_man", "An old man."},
    {"just_now", "When something happened, like the next."},
    {"a_while_ago", "In the last hours."},
    {"this_morning", "Before noon today."},
    {"this_afternoon", "After noon today."},
    {"this_evening", "Late today."},
    {"last_night", "In the night that has just passed."},
    {"yesterday", "Yesterday."},
    {"days_ago", "`{number}` is the count as a word.", "count number"},
    {"weeks_ago", "Likewise.", "count number"},
    {"months_ago", "Likewise. A month is a twelfth of the year.", "count number"},
    {"years_ago", "Likewise.", "count number"},
    {"some_time_ago", "The time has been lost in the telling."},
    {"two", "A small number, like the next."},
    {"three", "Three."},
    {"four", "Four."},
    {"five", "Five."},
    {"six", "Six."},
    {"seven", "Seven."},
    {"eight", "Eight."},
    {"nine", "Nine."},
    {"at", "Where something happened.", "place"},
    {"near", "Likewise, outside any place.", "place"},
    {"at_home", "In the home of whoever is spoken of."},
    {"house", "A home that has no name but an address.", "owner"},
    {"somewhere", "In the chronicle: a place that is not known."},
    {"setting", "When and where.", "when where"},
    {"a_job", "Someone who has a job.", "job"},
    {"an_job", "Likewise, if its name begins with a vowel.", "job"},
    {"recalled", "A memory, as its owner tells it.", "who memory"},
    {"coins", "A price.", "count number"},
    {"paces", "A distance.", "count"},
    {"east", "A direction, like the next."},
    {"north_east", "North-east."},
    {"north", "North."},
    {"north_west", "North-west."},
    {"west", "West."},
    {"south_west", "South-west."},
    {"south", "South."},
    {"south_east", "South-east."},
    {"sentence", "An entry of the chronicle, by itself.", "what"},
    {"that_day", "In a story: an entry that comes on the day of the one before.", "what"},
    {"days_later", "One that comes some days after.", "count number what"},
    {"weeks_later", "One that comes some weeks after.", "count number what"},
    {"months_later", "One that comes some months after.", "count number what"},
    {"years_later", "One that comes some years after.", "count number what"},
    {"wrongly", "An entry in which the wrong person is punished.", "what other"},
    {"did_deed", "An entry for a grave deed that has no text of its own.", "who subject other"},
    {"came_to", "Likewise, for anything that concerns only one person.", "who subject"},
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
