#include "sim/content/facts.hpp"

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

class FactReader {
public:
    FactReader(const Node& person, const Rules& rules) : person_(person), rules_(rules) {}

    void add(const Node& node, Fact fact) {
        node.blame([&] {
            require(facts.size() < max_facts, "a person may have up to ", max_facts, " facts");
            check_fact(rules_, fact);
        });
        facts.push_back(std::move(fact));
    }

    void read_number(std::string_view name, Topic topic) {
        if (const Node* node = person_.find(name)) {
            add(*node, {topic, {}, {}, node->as_float(range_of(topic))});
        }
    }

    void read_key(std::string_view name, Topic topic) {
        if (const Node* node = person_.find(name)) {
            add(*node, {topic, node->as_key()});
        }
    }

    void read_list(std::string_view name, Topic topic, float value) {
        for (const Node& node : person_.items(name)) {
            add(node, {topic, node.as_key(), {}, value});
        }
    }

    void read_table(std::string_view name, Topic topic) {
        const Node* table = person_.find(name);
        for (const Node& node : table != nullptr ? table->as_table() : std::span<const Node>()) {
            add(node, {topic, node.key, {}, node.as_float(range_of(topic))});
        }
    }

    void read_opinion(const Node& node) {
        node.allow_only({"of", "reason", "amount"});
        Fact fact{Topic::opinion, node.need("reason").as_key(), node.need("of").as_key()};
        fact.value = rules_.character
                         .reasons[look_up(node.need("reason"), rules_.character.reasons, "reason")]
                         .amount;
        node.read("amount", fact.value, range_of(Topic::opinion));
        add(node, std::move(fact));
    }

    void read_memory(const Node& node) {
        node.allow_only({"kind", "about", "years_ago"});
        Fact fact{Topic::memory, node.need("kind").as_key()};
        fact.about = node.find("about") != nullptr ? node.need("about").as_key() : String();
        node.read("years_ago", fact.value, range_of(Topic::memory));
        add(node, std::move(fact));
    }

    Vector<Fact> facts;

private:
    const Node& person_;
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

Vector<Fact> read_facts(const Node& person, const Rules& rules, const KeyIndex& cast) {
    FactReader reader(person, rules);
    reader.read_number("age", Topic::age);
    reader.read_number("money", Topic::money);
    reader.read_key("sex", Topic::sex);
    reader.read_key("faction", Topic::faction);
    reader.read_list("traits", Topic::trait, 1);
    reader.read_list("interests", Topic::interest, 1);
    reader.read_list("likes", Topic::like, 1);
    reader.read_list("dislikes", Topic::like, -1);
    reader.read_table("abilities", Topic::ability);
    reader.read_table("skills", Topic::skill);
    reader.read_table("needs", Topic::need);
    for (const Node& tie : person.items("ties")) {
        tie.allow_only({"with", "kind"});
        if (cast.look_up(tie.need("with")) == cast.look_up(person.need("key"))) {
            tie.fail("nobody can have a tie with themselves");
        }
        reader.add(tie, {Topic::tie, tie.need("kind").as_key(), tie.need("with").string, 1});
    }
    for (const Node& opinion : person.items("opinions")) {
        if (opinion.need("of").as_key() == person.need("key").as_key()) {
            opinion.fail("nobody can have an opinion of themselves");
        }
        reader.read_opinion(opinion);
    }
    for (const Node& memory : person.items("history")) {
        reader.read_memory(memory);
    }
    return std::move(reader.facts);
}

} // namespace thorp
