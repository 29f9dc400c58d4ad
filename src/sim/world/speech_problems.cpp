#include "sim/world/speech_problems.hpp"

namespace thorp {
namespace {

using KnownWords = Vector<std::string_view>;

KnownWords joined_words(const Content& content, std::initializer_list<KnownWords> lists) {
    KnownWords words(content.game_names.begin(), content.game_names.end());
    for (const KnownWords& list : lists) {
        words.insert(words.end(), list.begin(), list.end());
    }
    return words;
}

void check_lines(const Content& content, Vector<String>& problems) {
    const Rules& rules = content.rules;
    const KnownWords known = joined_words(
        content,
        {keys_of(rules.incident_kinds), keys_of(content.incidents), keys_of(rules.deeds),
         KnownWords(reaction_names.begin(), reaction_names.end()), keys_of(rules.goods),
         keys_of(rules.character.memories), keys_of(rules.character.reasons),
         keys_of(content.places), keys_of(rules.place_kinds), keys_of(content.speech.questions)});
    const KeyIndex index(known, "name");
    for (const LineRule& line : content.speech.lines) {
        for (const String& word : line.about) {
            if (!line.is_built_in && index.find(word) == no_index) {
                problems.push_back(concat(line.defined_at, ": the line '", line.key, "' is about '",
                                          word, "', which the town does not have",
                                          suggestion(word, known),
                                          ". If the game gives it, list it in 'game_names'"));
            }
        }
    }
    for (const QuestionRule& question : content.speech.questions) {
        if (question.occasion >= prompting_names.size() &&
            content.speech.lines_by_occasion[question.occasion].empty()) {
            problems.push_back(
                concat(question.defined_at, ": no line answers the question '", question.key, "'"));
        }
    }
}

void check_stories(const Content& content, Vector<String>& problems) {
    const KnownWords known = joined_words(content, {keys_of(content.chronicle.entries),
                                                    keys_of(content.rules.incident_kinds),
                                                    keys_of(content.rules.deeds)});
    const KeyIndex index(known, "name");
    for (const StoryRule& story : content.chronicle.stories) {
        Vector<String> kinds = story.also;
        for (const StoryStep& step : story.steps) {
            kinds.insert(kinds.end(), step.kinds.begin(), step.kinds.end());
        }
        for (const String& kind : kinds) {
            if (!story.is_built_in && index.find(kind) == no_index) {
                problems.push_back(concat(story.defined_at, ": the story '", story.key, "' needs '",
                                          kind, "', which the chronicle does not keep",
                                          suggestion(kind, known)));
            }
        }
    }
}

} // namespace

Vector<String> find_speech_problems(const Content& content) {
    Vector<String> problems;
    check_lines(content, problems);
    check_stories(content, problems);
    return problems;
}

} // namespace thorp
