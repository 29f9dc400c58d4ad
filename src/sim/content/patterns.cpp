#include "sim/content/patterns.hpp"

#include "sim/content/common_keys.hpp"
#include "sim/content/names.hpp"

namespace thorp {
namespace {

constexpr uint32_t max_names_in_clause = 64;
/// With those of the patterns that it names, and that those name.
constexpr size_t max_clauses = 4096;

constexpr TableInfo pattern_table{
    .name = "fits",
    .help = "A pattern: it says who fits. All of its keys must hold. One for places takes only "
            "`is`, `also`, `not` and `owns`."};
constexpr TableInfo named_pattern_table{
    "pattern",
    "A pattern with a name, which then works wherever a tag does: on a lock, in a gathering's "
    "`who`, or in a later pattern. A later file replaces it whole.",
    layered};
constexpr TableInfo range_table{"range", "In a pattern: the values that fit, both ends included."};

constexpr ValueType range_type = types::table_named(range_table.name);
constexpr ValueType pattern_type = types::table_named(pattern_table.name);
constexpr ValueType keys_type = types::list_of(types::key, 1, max_names_in_clause);
constexpr ValueType one_or_more_type = types::either(types::key, keys_type);

void read_range_keys(TableReader& keys, Range<float>& range) {
    keys.add("min", "The least that fits.").number(range.low, any_finite);
    keys.add("max", "The most that fits.").number(range.high, {range.low, far_away});
}

String range_in_words(Range<float> range) {
    if (range.low > -far_away && range.high < far_away) {
        return concat(range.low, " to ", range.high);
    }
    return range.high < far_away ? concat(range.high, " or less") : concat(range.low, " or more");
}

String alternatives_in(std::span<const Node> items) {
    String words;
    for (const Node& item : items) {
        words += concat(words.empty() ? "" : " or ", spaced(item.string));
    }
    return words;
}

std::span<const Node> names_under(const Node& node) {
    const std::span<const Node> items =
        node.type == Node::Type::list ? node.as_list() : std::span(&node, 1);
    if (items.empty() || items.size() > max_names_in_clause) {
        node.fail("'", node.key, "' must have 1 to ", max_names_in_clause, " names");
    }
    return items;
}

class PatternReader {
public:
    /// It may name only the patterns before `row`.
    PatternReader(const Content& content, const KeyIndex& named, Pattern& pattern, uint32_t row)
        : content_(content), rules_(content.rules), named_(named), pattern_(pattern), row_(row) {}

    void read(TableReader& keys) {
        read_names(keys.add("is", "They are any of these: a person's key, a tag, a job, a faction, "
                                  "a trait, a stage of life, a status, an office, a `[[pattern]]`, "
                                  "or a place, for those who live or work there. For a place: its "
                                  "key, its kind, a tag or a status."),
                   Test::is, false, "is {}");
        read_names(keys.add("also", "They are any of these too."), Test::is, false, "is {}");
        read_names(keys.add("not", "They are none of these."), Test::is, true, "is not {}");
        read_ranges(keys.add("owns", "How much they own of each good, such as "
                                     "`{ loaf = { min = 1 } }`."),
                    Test::goods, rules_.goods, "good", "owns {} of {s}");
        read_state(keys);
        read_doings(keys);
        read_relations(keys);
    }

private:
    void read_state(TableReader& keys) {
        if (Sex sex = Sex::none;
            keys.add("sex", "Their sex.").by_default("any").choice(sex, sex_names, "sex")) {
            add({.test = Test::sex,
                 .row = static_cast<uint32_t>(sex),
                 .form = "is {}",
                 .asked = String(sex_names[static_cast<size_t>(sex)])});
        }
        read_range(keys.add("age", "In years, such as `{ max = 30 }`."), Test::age, "is aged {}");
        read_range(keys.add("money", "Their own coins."), Test::money, "has coins: {}");
        read_range(keys.add("contentment", "From 0 to 1."), Test::contentment,
                   "has a contentment of {}");
        read_range(keys.add("hunger", "How much they have lately gone without, from 0 to 1."),
                   Test::hunger, "has a hunger of {}");
        read_ranges(
            keys.add("needs", "The level of each need, such as `{ food = { min = 0.8 } }`."),
            Test::need, rules_.needs, "need", "has a need for {s} of {}");
        read_ranges(keys.add("skills", "The level of each skill, from 0 to 1."), Test::skill,
                    rules_.character.skills, "skill", "has a skill in {s} of {}");
        read_flag(keys.add("employed", "They have a job."), Test::employed, "has a job",
                  "has no job");
        read_flag(keys.add("married", "They have a spouse."), Test::married, "is married",
                  "is not married");
    }

    void read_doings(TableReader& keys) {
        read_rows(keys.add("doing", "They have begun any of these activities."), Test::doing,
                  rules_.activities, "activity", "has come to {}");
        read_names(keys.add("at", "They are at a place with any of these keys, kinds, tags or "
                                  "statuses."),
                   Test::at, false, "is at {}");
        read_flag(keys.add("at_home", "They are in their own home."), Test::at_home, "is at home",
                  "is not at home");
    }

    void read_relations(TableReader& keys) {
        const Vector<ReasonRule>& reasons = rules_.character.reasons;
        read_somebody(keys.add("of", "The other party: a person's key, or an office.")
                          .by_default("the other one in a deed, the owner of its place, a "
                                      "reaction's culprit, or whom a schedule visits"),
                      rules_, pattern_.of);
        read_range(keys.add("opinion", "Their opinion of the other party."), Test::opinion,
                   "has an opinion of {s} of {}");
        read_rows(keys.add("tie", "They have any of these ties to the other party, or any of these "
                                  "reasons for an opinion of them."),
                  Test::tie, reasons, "reason", "has a tie or a reason towards {s}: {}");
        read_rows(keys.add("no_tie", "They have none of these."), Test::tie, reasons, "reason",
                  "has no such tie or reason towards {s} as {}", true);
        read_rows(keys.add("knows", "They know of an incident of any of these kinds."), Test::knows,
                  rules_.incident_kinds, "incident_kind", "knows of some {}");
        read_rows(keys.add("blames", "They, or their faction, believe that the other party was the "
                                     "culprit of an incident of any of these kinds, and no effect "
                                     "has settled it."),
                  Test::blames, rules_.incident_kinds, "incident_kind", "blames {s} for {}");
    }

    void add(Clause clause) {
        if (clause.test >= Test::blames) {
            clause.subject = pattern_.of.is_given() ? spaced(pattern_.of.key) : "the other";
        }
        const auto later =
            std::partition_point(pattern_.clauses.begin(), pattern_.clauses.end(),
                                 [&](const Clause& other) { return other.test <= clause.test; });
        pattern_.clauses.insert(later, std::move(clause));
    }

    void read_flag(KeyReader key, Test test, std::string_view so, std::string_view not_so) {
        if (const Given given = key.by_default("either").of(types::boolean)) {
            const bool is_so = given->as_boolean();
            add({.test = test, .is_negated = !is_so, .form = is_so ? so : not_so});
        }
    }

    static Given describe_range(KeyReader& key, const ValueType& type) {
        Range<float> blank = any_finite;
        return key.mentions(range_table, [&](TableReader& keys) { read_range_keys(keys, blank); })
            .of(type);
    }

    void add_range(const Node& node, Clause clause) {
        if (node.type != Node::Type::table || node.children.empty()) {
            node.fail("'", node.key, "' must be a range, such as { min = 1 } or { max = 5 }");
        }
        read_table(node, [&](TableReader& keys) { read_range_keys(keys, clause.range); });
        clause.asked = range_in_words(clause.range);
        add(std::move(clause));
    }

    void read_range(KeyReader key, Test test, std::string_view form) {
        if (const Given given = describe_range(key, range_type)) {
            add_range(*given, {.test = test, .form = form});
        }
    }

    template <class Entry>
    void read_ranges(KeyReader key, Test test, const Vector<Entry>& entries, std::string_view table,
                     std::string_view form) {
        const Given given = describe_range(key, types::map_of(table, range_type));
        if (given) {
            given->allow_only(keys_of(entries));
        }
        for (const Node& item : given ? given->as_table() : std::span<const Node>()) {
            add_range(item, {.test = test,
                             .row = row_of(entries, item.key),
                             .form = form,
                             .subject = spaced(item.key)});
        }
    }

    template <class Entry>
    void read_rows(KeyReader key, Test test, const Vector<Entry>& entries, std::string_view table,
                   std::string_view form, bool is_negated = false) {
        read_list(key, {.test = test, .is_negated = is_negated, .form = form},
                  [&](const Node& item, Clause& clause) {
                      if (!pattern_.is_built_in || row_of(entries, item.string) != no_index) {
                          clause.rows.set(look_up(item, entries, table));
                      }
                  });
    }

    void read_names(KeyReader key, Test test, bool is_negated, std::string_view form) {
        read_list(key, {.test = test, .is_negated = is_negated, .form = form},
                  [&](const Node& item, Clause& clause) { add_name(item, clause.names); });
    }

    void read_list(KeyReader& key, const Clause& blank,
                   FunctionRef<void(const Node&, Clause&)> add_item) {
        const Given given = key.of(one_or_more_type);
        if (!given) {
            return;
        }
        Clause clause = blank;
        const std::span<const Node> items = names_under(*given);
        for (const Node& item : items) {
            add_item(item, clause);
            if (items.size() > 1 && !clause.is_negated) {
                add_item(item, clause.alternatives.emplace_back(blank));
                clause.alternatives.back().asked = spaced(item.string);
            }
        }
        clause.asked = alternatives_in(items);
        add(std::move(clause));
    }

    void add_name(const Node& node, Names& names) const {
        const String& word = node.as_key();
        bool is_rule = false;
        const auto note = [&]<class Set>(Set& set, const auto& entries) {
            if (const uint32_t row = row_of(entries, word); row != no_index) {
                set |= Set{1} << row;
                is_rule = true;
            }
        };
        note(names.traits, rules_.character.traits);
        note(names.stages, rules_.character.ages);
        note(names.statuses, rules_.statuses);
        note(names.offices, rules_.offices);
        note(names.jobs, rules_.jobs);
        note(names.factions, rules_.character.factions);
        note(names.place_kinds, rules_.place_kinds);
        if (const uint32_t row = named_.find(word); row != no_index && row != row_) {
            if (row > row_) {
                node.fail("the pattern '", word, "' must be written before the one that names it");
            }
            names.patterns.push_back(row);
        }
        names.words.push_back(word);
        names.may_be_any_key =
            names.may_be_any_key ||
            (!pattern_.is_built_in && (!is_rule || row_of(content_.places, word) != no_index));
    }

    const Content& content_;
    const Rules& rules_;
    const KeyIndex& named_;
    Pattern& pattern_;
    uint32_t row_;
};

void describe_pattern(TableReader& keys) {
    const Content content;
    Pattern pattern;
    PatternReader(content, KeyIndex({}, "pattern"), pattern, 0).read(keys);
}

void compile_pattern(const Content& content, const KeyIndex& named, Pattern& pattern,
                     uint32_t row) {
    const Node& source = *std::exchange(pattern.source, nullptr);
    pattern.defined_at = source.where();
    if (source.type != Node::Type::table) {
        source.fail("'", source.key, "' must be a pattern, such as { is = \"guard\" }");
    }
    if (pattern.is_of_places) {
        source.allow_only({"is", "also", "not", "owns"});
    }
    read_table(source, [&](TableReader& keys) {
        if (row < content.rules.named_pattern_count) {
            keys.add_own_key().of(types::key);
        }
        PatternReader(content, named, pattern, row).read(keys);
    });
}

} // namespace

String Clause::words_with(std::string_view value) const {
    String text(form);
    for (const auto& [blank, filling] :
         {std::pair<std::string_view, std::string_view>{"{}", value}, {"{s}", subject}}) {
        if (const size_t at = text.find(blank); at != String::npos) {
            text.replace(at, blank.size(), filling);
        }
    }
    return text;
}

bool asks_for(const Rules& rules, uint32_t pattern, std::string_view name) {
    return pattern != no_index &&
           std::ranges::any_of(rules.patterns[pattern].clauses, [&](const Clause& clause) {
               return !clause.is_negated &&
                      (std::ranges::count(clause.names.words, name) > 0 ||
                       std::ranges::any_of(clause.names.patterns, [&](uint32_t inner) {
                           return asks_for(rules, inner, name);
                       }));
           });
}

void read_named_patterns(const TownReader& town, Rules& rules) {
    town.entries(named_pattern_table, rules.patterns, max_named_patterns,
                 [](TableReader& keys, Pattern& pattern) {
                     pattern.source = keys.node();
                     if (keys.node() == nullptr) {
                         describe_pattern(keys);
                     }
                 });
    rules.named_pattern_count = count_of(rules.patterns);
}

void read_pattern(KeyReader key, Rules& rules, uint32_t& pattern, bool is_of_places) {
    const Given given = key.mentions(pattern_table, &describe_pattern).of(pattern_type);
    if (!given) {
        return;
    }
    if (pattern == no_index) {
        pattern = count_of(rules.patterns);
        rules.patterns.emplace_back();
    }
    rules.patterns[pattern].source = &*given;
    rules.patterns[pattern].is_of_places = is_of_places;
}

bool read_names_or_pattern(KeyReader key, Rules& rules, Vector<String>& names, uint32_t most) {
    const ValueType list = types::list_of(types::key, 0, most);
    const Given given =
        key.mentions(pattern_table, &describe_pattern).of(types::either(list, pattern_type));
    if (!given || given->type != Node::Type::table) {
        return given && key.texts(names, most);
    }
    // A lock is state, which keeps the name. So it must change when the pattern does, and only
    // then.
    Pattern& pattern = rules.patterns.emplace_back();
    pattern.key = concat("pattern-", hash_node(*given));
    pattern.source = &*given;
    names = {pattern.key};
    return true;
}

void read_somebody(KeyReader key, const Rules& rules, Somebody& somebody) {
    if (key.text(somebody.key)) {
        somebody.office = row_of(rules.offices, somebody.key);
    }
}

void compile_patterns(const TownReader& town, Content& content) {
    Vector<Pattern>& patterns = content.rules.patterns;
    Vector<std::string_view> keys = keys_of(patterns);
    keys.resize(content.rules.named_pattern_count);
    const KeyIndex named(std::move(keys), "pattern");
    for (const IncidentRule& kind : content.rules.incident_kinds) {
        for (const String& name : kind.report_to) {
            const uint32_t row = named.find(name);
            require(row == no_index, row != no_index ? patterns[row].source->where() : String(),
                    ": '", name, "' is a pattern, which the 'report_to' of '", kind.key,
                    "' cannot take. List the names themselves there");
        }
    }
    Vector<size_t> sizes(patterns.size());
    for (uint32_t row = 0; row < patterns.size(); ++row) {
        Pattern& pattern = patterns[row];
        pattern.is_built_in = town.is_built_in(*pattern.source);
        try {
            compile_pattern(content, named, pattern, row);
        } catch (const InputError&) {
            if (!pattern.is_built_in) {
                throw;
            }
            pattern.clauses = {Clause()};
        }
        for (const Clause& clause : pattern.clauses) {
            ++sizes[row];
            for (const uint32_t inner : clause.names.patterns) {
                sizes[row] += sizes[inner];
            }
        }
        require(sizes[row] <= max_clauses, pattern.defined_at,
                ": with those that it names, a "
                "pattern may ask up to ",
                max_clauses, " things");
    }
}

} // namespace thorp
