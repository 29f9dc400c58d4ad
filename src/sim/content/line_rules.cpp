#include "sim/content/line_rules.hpp"

#include "base/hash.hpp"
#include "sim/content/common_keys.hpp"
#include "sim/content/content.hpp"

namespace thorp {
namespace {

constexpr uint32_t max_words_in_line_key = 64;
/// What a line is about, a status, a tie and the like each say more than any other condition.
constexpr uint32_t specificity_of_the_rare = 2;

constexpr TableInfo line_table{"line",
                               "Something that people say, and when they may. Of those that fit, "
                               "the one that asks the most is said.",
                               layered};
constexpr TableInfo question_table{
    "question",
    "Something that anyone can be asked. A `[[line]]` whose `on` is its key answers it.", layered};
constexpr TableInfo variants_table{
    .name = "variants",
    .help = "Several texts for one line. The key of each is the line's, a dot, and its own.",
    .others = &types::text};

constexpr ValueType line_words_type = types::list_of(types::key, 1, max_words_in_line_key);
constexpr ValueType line_word_or_words_type = types::either(types::key, line_words_type);

std::span<const Node> words_under(const Given& given) {
    if (!given) {
        return {};
    }
    const std::span<const Node> items =
        given->type == Node::Type::list ? given.items() : std::span(&*given, 1);
    if (items.empty() || items.size() > max_words_in_line_key) {
        given->fail("'", given->key, "' must have 1 to ", max_words_in_line_key, " names");
    }
    return items;
}

void read_question(TableReader& keys, Rules& rules, QuestionRule& question) {
    const QuestionRule::Object before = question.about;
    const Given about = keys.add("about", "What the asker must name.")
                            .choice(question.about, question_object_names, "object");
    if (question.about != before && !question.text.empty() &&
        std::ranges::count(prompting_names, question.key) > 0) {
        about->fail("what the built-in question '", question.key, "' is about cannot be changed");
    }
    constexpr std::array<std::string_view, 3> blanks{"speaker", "listener", "about"};
    if (const Given text =
            keys.add("text",
                     "What a player reads in a menu, with `{about}` for what they ask about.")
                .by_default("its key, as words")
                .of(types::text)) {
        check_text(*text, std::span(blanks).first(
                              question.about != QuestionRule::Object::nothing ? 3 : 2));
        question.text = text->string;
    }
    question.defined_at = keys.node() != nullptr ? keys.node()->where() : String();
    question.text = question.text.empty() ? words_in(question.key) : question.text;
    read_pattern(keys.add("willing", "Who answers it. The other party is the asker. Anyone else "
                                     "says a line that is `on = \"refuse\"`.")
                     .by_default("anyone"),
                 rules, question.willing);
    if (const auto taken = std::ranges::find(prompting_names, question.key);
        keys.node() != nullptr && taken != prompting_names.end() &&
        std::cmp_greater(taken - prompting_names.begin(), occasion_of(Prompting::way))) {
        keys.node()->fail("'", question.key,
                          "' is an occasion for lines, so no question can have that key");
    }
}

class LineReader {
public:
    LineReader(const TownReader& town, Content& content)
        : town_(town), content_(content), rules_(content.speech) {
        occasions_.assign(prompting_names.begin(), prompting_names.end());
        for (QuestionRule& question : rules_.questions) {
            occasions_.push_back(question.key);
            question.occasion = index_of(question.key, occasions_, "occasion");
        }
    }

    void read(TableReader& keys) {
        const Given key = keys.add_own_key().of(types::key);
        LineRule blank;
        LineRule& line =
            keys.node() != nullptr ? line_for(*keys.node(), key.need().as_key()) : blank;
        read_texts(keys, line);
        read_occasions(keys, line);
        read_conditions(keys, line);
        if (keys.node() != nullptr && (line.texts.empty() || line.occasions.empty())) {
            keys.node()->fail("the line '", line.key, "' needs ",
                              line.texts.empty() ? "a 'text'" : "an 'on'");
        }
    }

private:
    /// A town may have very many, so they are not sought one by one.
    LineRule& line_for(const Node& node, const String& key) {
        Vector<LineRule>& lines = rules_.lines;
        uint32_t row =
            index_.find(hash_text(key), [&](uint32_t other) { return lines[other].key == key; });
        if (row == no_index) {
            row = count_of(lines);
            index_.insert(hash_text(key), row);
            lines.emplace_back().key = key;
            lines.back().is_built_in = town_.is_built_in(node);
            files_.push_back(nullptr);
        }
        if (std::exchange(files_[row], node.file.data()) == node.file.data()) {
            node.fail("there is already a line '", key, "' in this file");
        }
        lines[row].defined_at = node.where();
        return lines[row];
    }

    static void read_texts(TableReader& keys, LineRule& line) {
        static constexpr ValueType variants = types::table_named(variants_table.name);
        const Given text = keys.add("text", "What they say, with [blanks](../speech.md#blanks); or "
                                            "a table of such texts, of which they say one.")
                               .mentions(variants_table, [](TableReader& /*keys*/) {})
                               .of(types::either(types::text, variants));
        if (text) {
            line.texts.clear();
            const bool has_variants = text->type == Node::Type::table;
            for (const Node& one : has_variants ? text->as_table() : std::span(&*text, 1)) {
                const String key = has_variants ? concat(line.key, ".", one.key) : line.key;
                if (!is_key(key)) {
                    one.fail("the key of a line and that of its text may have up to ",
                             max_key_bytes - 1, " bytes together");
                }
                line.texts.push_back({key, one.string, check_text(one, blank_names)});
            }
        }
        keys.add("context",
                 "For translators: tells this apart from another line with the same text.")
            .by_default("none")
            .text(line.context);
    }

    void read_occasions(TableReader& keys, LineRule& line) const {
        const Given on = keys.add("on", "The [occasion](../speech.md#occasions) or the question "
                                        "that it is for, or several.")
                             .of(line_word_or_words_type);
        line.occasions.resize(on ? 0 : line.occasions.size());
        for (const Node& word : words_under(on)) {
            line.occasions.push_back(word.as_one_of(occasions_, "occasion or question"));
        }
        sort_and_thin(line.occasions);

        static constexpr ValueType one_case = types::one_of(case_names);
        static constexpr ValueType some_cases = types::list_of(one_case, 1, max_words_in_line_key);
        const Given cases = keys.add("case", "What must be so of what they have to say. All of "
                                             "[these](../speech.md#cases) must hold.")
                                .by_default("any")
                                .of(types::either(one_case, some_cases));
        line.cases = cases ? 0 : line.cases;
        for (const Node& word : words_under(cases)) {
            line.cases |= CaseSet{1} << word.as_one_of(case_names, "case");
        }

        const Given about =
            keys.add("about", "What they speak of is any of these: a kind of incident, a deed, a "
                              "reaction, a good, a memory, a reason for an opinion, a place, a "
                              "kind of place, or the question that they do not answer.")
                .by_default("anything")
                .of(line_word_or_words_type);
        line.about.resize(about ? 0 : line.about.size());
        for (const Node& word : words_under(about)) {
            line.about.push_back(word.as_key());
        }
    }

    void read_conditions(TableReader& keys, LineRule& line) {
        Rules& rules = content_.rules;
        read_pattern(keys.add("speaker", "Who may say it. The other party is the listener.")
                         .by_default("anyone"),
                     rules, line.speaker);
        read_pattern(
            keys.add("listener", "To whom. The other party is the speaker.").by_default("anyone"),
            rules, line.listener);
        read_pattern(
            keys.add("subject", "Of whom: the person in `{about}`. The other party is the speaker.")
                .by_default("anyone"),
            rules, line.subject);
        const KeyReader when = keys.add("when", "It is said only while this holds.");
        line.conditions_in_when =
            when.is_given() ? count_of(when.peek()->children) : line.conditions_in_when;
        try {
            read_when(when, content_.calendar, content_.variables, line.when);
        } catch (const InputError&) {
            if (!town_.is_built_in(*keys.node())) {
                throw;
            }
            line.is_impossible = true;
        }
        read_hours(keys.add("hours", "It is said only in these hours.").by_default("all day"),
                   line.hours);
        keys.add("chance", "The chance that it comes to mind at all.").number(line.chance, {0, 1});
    }

    const TownReader& town_;
    Content& content_;
    LineRules& rules_;
    Vector<std::string_view> occasions_;
    HashIndex index_;
    Vector<const char*> files_; // By line: the last that gave it.
};

uint32_t specificity_of(const Rules& rules, const LineRule& line) {
    auto count = static_cast<uint32_t>(std::popcount(line.cases)) + line.conditions_in_when +
                 (line.about.empty() ? 0 : specificity_of_the_rare) +
                 (line.hours.is_all_day() ? 0 : 1);
    for (const uint32_t pattern : {line.speaker, line.listener, line.subject}) {
        for (const Clause& clause :
             pattern != no_index ? rules.patterns[pattern].clauses : std::span<const Clause>()) {
            const bool is_rare = clause.names.statuses != 0 || clause.test == Test::tie ||
                                 clause.test == Test::blames || clause.test == Test::doing;
            count += is_rare && !clause.is_negated ? specificity_of_the_rare : 1;
        }
    }
    return count;
}

} // namespace

void read_lines(const TownReader& town, Content& content) {
    town.entries(question_table, content.speech.questions, max_rule_entries,
                 [&](TableReader& keys, QuestionRule& question) {
                     read_question(keys, content.rules, question);
                 });
    LineReader reader(town, content);
    town.tables(line_table, [&](TableReader& keys) { reader.read(keys); });
}

void index_lines(Content& content) {
    LineRules& rules = content.speech;
    rules.lines_by_occasion.resize(prompting_names.size() + rules.questions.size());
    for (uint32_t row = 0; row < rules.lines.size(); ++row) {
        LineRule& line = rules.lines[row];
        line.specificity = specificity_of(content.rules, line);
        line.first_number =
            std::exchange(rules.text_count, rules.text_count + count_of(line.texts));
        require(rules.text_count <= max_lines, line.defined_at, ": too many lines: the limit is ",
                max_lines, ", built-in ones included");
        for (const uint32_t occasion : line.is_impossible ? Vector<uint32_t>() : line.occasions) {
            rules.lines_by_occasion[occasion].push_back(row);
        }
    }
}

} // namespace thorp
