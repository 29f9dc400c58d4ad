#include "sim/content/facts.hpp"

#include "sim/content/table_reader.hpp"

namespace thorp {

namespace {

constexpr float most_money = 1e9F;
constexpr uint32_t max_facts = 1024;

Range<float> range_of(Topic topic) {
    switch (topic) {
    case Topic::age:
    case Topic::memory:
        return {0, oldest_years};
    case Topic::money:
        return {0, most_money};
    case Topic::like:
        return {-1, 1};
    case Topic::opinion:
        return {-strongest_reason, strongest_reason};
    default:
        return {0, 1};
    }
}

uint32_t row_named_by(const Rules& rules, const Fact& fact) {
    const CharacterRules& character = rules.character;
    const auto among = [&](const auto& entries, std::string_view what) {
        return index_of(fact.key, keys_of(entries), what);
    };
    switch (fact.topic) {
    case Topic::sex:
        return index_of(fact.key, sex_names, "sex");
    case Topic::need:
        return among(rules.needs, "need");
    case Topic::trait:
        return among(character.traits, "trait");
    case Topic::like:
        return among(rules.activities, "activity");
    case Topic::interest:
        return among(character.interests, "interest");
    case Topic::ability:
        return among(character.abilities, "ability");
    case Topic::skill:
        return among(character.skills, "skill");
    case Topic::job:
        return fact.key.empty() ? no_index : among(rules.jobs, "job");
    case Topic::faction:
        return fact.key.empty() ? no_index : among(character.factions, "faction");
    case Topic::tie:
    case Topic::opinion:
        return among(character.reasons, "reason");
    case Topic::memory:
        return among(character.memories, "memory");
    default:
        return no_index;
    }
}

constexpr TableInfo tie_table{"tie", "A written person's lasting tie to another, such as a "
                                     "marriage. The other gets the tie that it is `returned_as`."};
constexpr TableInfo opinion_table{
    "opinion", "One reason that a written person has for thinking well or ill of another."};
constexpr TableInfo history_table{.name = "history",
                                  .help = "One memory in a written person's past.",
                                  .schema_name = "recollection"};

class FactReader {
public:
    FactReader(std::string_view person, const Rules& rules) : person_(person), rules_(rules) {}

    void add(const Node& node, Fact fact) {
        node.blame([&] {
            require(facts.size() < max_facts, "a person may have up to ", max_facts, " facts");
            check_fact(rules_, fact);
        });
        facts.push_back(std::move(fact));
    }

    void read_number(KeyReader key, Topic topic, std::string_view unit, float value = 0) {
        if (const Given given = key.number(value, range_of(topic), unit)) {
            add(*given, {topic, {}, {}, value});
        }
    }

    void read_key(KeyReader key, Topic topic, const ValueType& type) {
        if (const Given given = key.of(type)) {
            add(*given, {topic, given->as_key()});
        }
    }

    void read_keys(KeyReader key, Topic topic, std::string_view table, float value) {
        const Given list = key.of(types::list_of(types::key_of(table)));
        for (const Node& node : list.items()) {
            add(node, {topic, node.as_key(), {}, value});
        }
    }

    void read_levels(KeyReader key, Topic topic, std::string_view table) {
        const Range<float> range = range_of(topic);
        const Given levels = key.of(types::map_of(table, types::number(range.low, range.high)));
        for (const Node& node : levels ? levels->as_table() : std::span<const Node>()) {
            add(node, {topic, node.key, {}, node.as_float(range)});
        }
    }

    void read_tie(TableReader& keys, const KeyIndex& cast) {
        uint32_t other = 0;
        const Given with =
            keys.add("with", "The other person.").needed().row(other, cast, "person");
        if (with && other == cast.find(person_)) {
            keys.node()->fail("nobody can have a tie with themselves");
        }
        if (const Given kind =
                keys.add("kind", "What the other is to this person, such as `\"spouse\"` or "
                                 "`\"child\"`. The reason must be a tie.")
                    .needed()
                    .of(types::key_of("reason"))) {
            add(*keys.node(), {Topic::tie, kind->as_key(), with->string, 1});
        }
    }

    void read_opinion(TableReader& keys) {
        Fact fact{Topic::opinion};
        if (keys.add("of",
                     "The key of the other person, who may be someone whom the game adds later.")
                .needed()
                .text(fact.about) &&
            fact.about == person_) {
            keys.node()->fail("nobody can have an opinion of themselves");
        }
        if (const Given reason =
                keys.add("reason", "Why they think so. The reason must not be a tie.")
                    .needed()
                    .of(types::key_of("reason"))) {
            const Vector<ReasonRule>& reasons = rules_.character.reasons;
            fact.key = reason->as_key();
            fact.value = reasons[look_up(*reason, reasons, "reason")].amount;
        }
        keys.add("amount", "What it adds to their opinion.")
            .by_default("the reason's `amount`")
            .number(fact.value, range_of(Topic::opinion));
        if (const Node* node = keys.node()) {
            add(*node, std::move(fact));
        }
    }

    void read_memory(TableReader& keys) {
        Fact fact{Topic::memory};
        const Given kind = keys.add("kind", "What happened.").needed().of(types::key_of("memory"));
        keys.add("about", "Its subject, which takes the place of `{}` in the memory's text.")
            .text(fact.about);
        keys.add("years_ago", "How long ago it happened.")
            .number(fact.value, range_of(Topic::memory), "years");
        if (kind) {
            fact.key = kind->as_key();
            add(*keys.node(), std::move(fact));
        }
    }

    Vector<Fact> facts;

private:
    std::string_view person_;
    const Rules& rules_;
};

} // namespace

void describe(Archive& archive, Fact& fact) {
    archive.field("topic", fact.topic, Topic::contentment);
    archive.text("key", fact.key, max_key_bytes);
    archive.text("about", fact.about, max_key_bytes);
    archive.field("value", fact.value);
    require((fact.key.empty() || is_key(fact.key)) && (fact.about.empty() || is_key(fact.about)),
            "the text of a fact must be UTF-8 without control characters");
}

uint32_t check_fact(const Rules& rules, const Fact& fact) {
    const std::string_view topic = topic_names[static_cast<size_t>(fact.topic)];
    const Range<float> range = range_of(fact.topic);
    require(fact.value >= range.low && fact.value <= range.high, "the value of '", topic, "' is ",
            fact.value, " but must be from ", range.low, " to ", range.high);
    require(fact.topic != Topic::name || !fact.key.empty(), "a name cannot be empty");

    const uint32_t row = row_named_by(rules, fact);
    if (fact.needs_other()) {
        const bool is_tie = rules.character.reasons[row].is_tie;
        require(is_tie == (fact.topic == Topic::tie), "'", fact.key,
                is_tie ? "' is a tie, and not a reason that fades"
                       : "' is a reason, but not a tie");
    }
    return row;
}

std::optional<Fact> retraction_of(const Rules& rules, Fact fact) {
    const CharacterRules& character = rules.character;
    uint32_t row = no_index;
    if (fact.topic == Topic::trait) {
        row = row_of(character.traits, fact.key);
    } else if (fact.topic == Topic::interest) {
        row = row_of(character.interests, fact.key);
    } else if (fact.topic == Topic::like) {
        row = row_of(rules.activities, fact.key);
    } else if (fact.needs_other()) {
        row = row_of(character.reasons, fact.key);
        fact.topic = row != no_index && character.reasons[row].is_tie ? Topic::tie : Topic::opinion;
    }
    fact.value = 0;
    return row != no_index ? std::optional(std::move(fact)) : std::nullopt;
}

Vector<Fact> read_facts(TableReader& keys, KeyReader ties, std::string_view person,
                        const Rules& rules, const KeyIndex& cast) {
    FactReader reader(person, rules);
    reader.read_number(keys.add("age", "Their age. It sets their stage of life: whether they work "
                                       "or go out, what they enjoy, and their pace."),
                       Topic::age, "years", written_years);
    KeyReader sex = keys.add("sex", "It decides whom they can marry.");
    reader.read_number(keys.add("money", "What they have. It decides what they can afford, and how "
                                         "much a price puts them off.")
                           .by_default("`money` in `[upbringing]`"),
                       Topic::money, "coins");
    reader.read_key(sex.by_default("`\"none\"`"), Topic::sex, types::one_of(sex_names));
    reader.read_key(
        keys.add("faction", "The faction that they belong to, and whose reasons they share."),
        Topic::faction, types::key_of("faction"));
    reader.read_keys(keys.add("traits", "Their personality: what they enjoy, their leanings, how "
                                        "they react, and whom they get on with."),
                     Topic::trait, "trait", 1);
    reader.read_keys(
        keys.add("interests",
                 "What they care about. It changes what they enjoy, and whom they get on with."),
        Topic::interest, "interest", 1);
    reader.read_keys(keys.add("likes", "Activities that score higher for them."), Topic::like,
                     "activity", 1);
    reader.read_keys(keys.add("dislikes", "Activities that score lower for them."), Topic::like,
                     "activity", -1);
    reader.read_levels(keys.add("abilities", "Such as `{ wits = 0.8 }`. They change their "
                                             "leanings, and how fast their skills grow.")
                           .by_default("middling"),
                       Topic::ability, "ability");
    reader.read_levels(
        keys.add("skills", "Such as `{ craft = 0.5 }`. They change their pay, and how much they "
                           "enjoy the work. People keep their three most practised."),
        Topic::skill, "skill");
    reader.read_levels(
        keys.add("needs", "The levels at which their needs begin, such as `{ food = 0.9 }`.")
            .by_default("up to half, by chance"),
        Topic::need, "need");
    ties.tables(tie_table, [&](TableReader& tie) { reader.read_tie(tie, cast); });
    keys.add("opinions", "What they think of others. They visit a friend, go where one is and "
                         "never inform on one. They keep away from their worst rival.")
        .tables(opinion_table, [&](TableReader& opinion) { reader.read_opinion(opinion); });
    keys.add("history", "What has happened to them. Each memory shapes them for its `days`.")
        .tables(history_table, [&](TableReader& memory) { reader.read_memory(memory); });
    return std::move(reader.facts);
}

} // namespace thorp
