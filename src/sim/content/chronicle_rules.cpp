#include "sim/content/chronicle_rules.hpp"

#include "sim/content/common_keys.hpp"
#include "sim/content/phrases.hpp"

namespace thorp {
namespace {

constexpr uint32_t max_kinds_named = 64;
constexpr uint32_t max_entry_rules = 1024;
constexpr Range<float> years_range{0, 10000};

constexpr TableInfo chronicle_table{"chronicle", "The town's record of what has happened."};
constexpr TableInfo entry_kind_table{
    "entry_kind",
    "Something that the chronicle keeps. Its key is that of a [turn in a "
    "life](../chronicle.md#what-is-kept), a kind of incident, a deed, a status or a memory.",
    layered};
constexpr TableInfo story_table{
    "story", "A chain of the chronicle's entries that is worth telling.", layered};
constexpr TableInfo story_step_table{
    "story_step", "One entry of a story. Its people have roles, such as `\"bride\"`, and a role is "
                  "the same person throughout. Each step shares one with the next."};
constexpr TableInfo subject_texts_table{.name = "subject_texts",
                                        .help = "Texts, by the key of an entry's subject.",
                                        .others = &types::text};

constexpr std::array<std::string_view, 4> entry_blanks{"who", "other", "subject", "place"};

void read_entry_kind(TableReader& keys, EntryRule& rule) {
    if (const Given text =
            keys.add("text", "What happened, in the past tense and with no full stop. Its blanks "
                             "are `{who}`, `{other}`, `{subject}` and `{place}`.")
                .by_default("that of the incident, the memory or the deed")
                .of(types::text)) {
        check_text(*text, entry_blanks);
        rule.text = text->string;
    }
    const Given texts = keys.add("by_subject", "Other texts, for some subjects.")
                            .mentions(subject_texts_table, [](TableReader& /*keys*/) {})
                            .of(types::table_named(subject_texts_table.name));
    rule.texts_by_subject.resize(texts ? 0 : rule.texts_by_subject.size());
    for (const Node& text : texts ? texts->as_table() : std::span<const Node>()) {
        check_text(text, entry_blanks);
        rule.texts_by_subject.emplace_back(text.key, text.string);
    }
    keys.add("weight", "How much it matters. The lightest and oldest are forgotten first. With 0, "
                       "it is not kept.")
        .number(rule.weight, {0, 100});
    keys.add("after", "Its cause is the latest entry of these kinds between the same two people.")
        .texts(rule.after, max_kinds_named);
    keys.add("after_own", "Or else the latest of these kinds that concerns `{who}`.")
        .texts(rule.after_own, max_kinds_named);
    keys.add("after_other", "Or else the latest of these kinds that concerns `{other}`.")
        .texts(rule.after_other, max_kinds_named);
    keys.add("within", "No cause is sought further back.")
        .number(rule.within_years, years_range, "years");
}

void read_role(KeyReader key, StoryRule& story, uint32_t& role) {
    String name;
    if (const Given given = key.by_default("anyone").text(name)) {
        role = static_cast<uint32_t>(std::ranges::find(story.roles, name) - story.roles.begin());
        if (role == max_story_roles) {
            given->fail("a story may have up to ", max_story_roles, " roles");
        }
        story.roles.resize(std::max<size_t>(story.roles.size(), role + 1), name);
    }
}

void read_story_step(TableReader& keys, StoryRule& story, StoryStep& step) {
    keys.add("kinds", "The entry is of any of these kinds.")
        .needed()
        .texts(step.kinds, max_kinds_named);
    read_role(keys.add("who", "The role of its first person."), story, step.roles[0]);
    read_role(keys.add("other", "The role of its second."), story, step.roles[1]);
    keys.add("either_way", "The two may be the other way round.").flag(step.is_either_way);
    keys.add("mistaken", "The wrong person was punished in it.").flag(step.is_mistaken);
    keys.add("across", "The two were of different factions.").flag(step.is_across);
    keys.add("within", "It comes no later than this after the step before.")
        .number(step.within_years, years_range, "years");
    if (keys.node() == nullptr) {
        return;
    }
    const auto is_shared = [&](uint32_t role) {
        return role != no_index && std::ranges::count(story.steps.back().roles, role) > 0;
    };
    if (step.kinds.empty()) {
        keys.node()->fail("a step of a story needs some 'kinds'");
    }
    if (!story.steps.empty() && std::ranges::none_of(step.roles, is_shared)) {
        keys.node()->fail("this step must have a 'who' or an 'other' that the step before it has");
    }
}

void read_story(TableReader& keys, StoryRule& story) {
    const KeyReader steps = keys.add("steps", "Its entries, in the order in which they happen.");
    story.roles.resize(steps.is_given() ? 0 : story.roles.size());
    read_list(steps, story_step_table, "a story", max_story_steps, story.steps,
              [&](TableReader& entry, StoryStep& step) { read_story_step(entry, story, step); });
    if (const Given title =
            keys.add("title", "What it is called, with a blank for any of its roles.")
                .by_default("its key, as words")
                .of(types::text)) {
        check_text(*title, Vector<std::string_view>(story.roles.begin(), story.roles.end()));
        story.title = title->string;
    }
    story.title = story.title.empty() ? words_in(story.key) : story.title;
    keys.add("also", "Entries of these kinds are told too, if they come between its first step and "
                     "its last, and are among its people.")
        .texts(story.also, max_kinds_named);
    keys.add("causes", "What its steps came of is told too.").flag(story.tells_causes);
    keys.add("weight", "Multiplies the weight of its entries, to say how well worth telling it is.")
        .number(story.weight, {0, 100});
    if (keys.node() != nullptr) {
        story.defined_at = keys.node()->where();
        require(story.steps.size() >= 2, story.defined_at, ": the story '", story.key,
                "' needs two 'steps' or more");
    }
}

} // namespace

void read_chronicle_rules(const TownReader& town, ChronicleRules& rules) {
    town.table(chronicle_table, [&](TableReader& keys) {
        keys.add("entries", "The most that it holds. When it is full, the quarter that matter "
                            "least are forgotten. With 0, none is kept.")
            .count(rules.most_entries, {0, max_chronicle_entries});
    });
    town.entries(entry_kind_table, rules.entries, max_entry_rules, read_entry_kind);
    town.entries(story_table, rules.stories, max_rule_entries,
                 [&](TableReader& keys, StoryRule& story) {
                     read_story(keys, story);
                     if (keys.node() != nullptr && keys.node()->find("steps") != nullptr) {
                         story.is_built_in = town.is_built_in(*keys.node());
                     }
                 });
}

} // namespace thorp
