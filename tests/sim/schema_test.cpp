// towns/schema.json is generated from the parser. These show that it describes real files.
#include "sim/content/content.hpp"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <set>

namespace thorp::testing {
namespace {

using Json = nlohmann::json;

constexpr std::string_view rarer_tables = R"(
    systems = { needs = true }
    route = [{ key = "packet", to = "hedeby", every = 3, traders = 2, stay = 1.5 }]
    pattern = [{ key = "old", age = { min = 60 } }]
    variables = { stage = { value = 1, min = 0, max = 9 } }
    incident = [{ key = "old", kind = "theft", who = "guard", known_to = ["baker"] }]
[[zone]]
    key = "tower"
    storey = [{ z = 3, floor = [[[0, 0], [9, 0], [9, 9]]] }]
    polygon = [{ corners = [[0, 0, 0], [1, 0, 0], [1, 1, 0]], open_edges = [1] }]
    [[person]]
    key = "guard"
opinions = [{ of = "player", reason = "gift", amount = 5 }]
history = [{ kind = "arrived", about = "the north", years_ago = 3 }]
abilities = { wits = 0.5 }
skills = { craft = 0.5 }
needs = { food = 0.5 }
age = 40
money = 3
    schedule = [{ from = "7:00", at = [5, 20], when = { stage = [1, { min = 3, max = 4 }] } }]
)";

class SchemaCheck {
public:
    void compare(const Node& node, const Json& described) {
        const Json& rule = *resolve(node, &described);
        ASSERT_TRUE(allows(rule, node))
            << node.where() << ": " << node.key << " is not " << rule.dump();
        if (rule.contains("enum")) {
            EXPECT_NE(std::find(rule["enum"].begin(), rule["enum"].end(), std::string(node.string)),
                      rule["enum"].end())
                << node.where();
        }
        if (node.type == Node::Type::number) {
            EXPECT_GE(node.value, rule.value("minimum", node.value)) << node.where();
            EXPECT_LE(node.value, rule.value("maximum", node.value)) << node.where();
        }
        if (is_closed(rule)) {
            compare_keys(node, rule);
        }
        for (const Node& child : node.children) {
            const Json::json_pointer named =
                Json::json_pointer("/properties") / std::string(child.key);
            const char* otherwise =
                node.type == Node::Type::list ? "items" : "additionalProperties";
            compare(child, node.type == Node::Type::table && rule.contains(named)
                               ? rule[named]
                               : rule.at(otherwise));
        }
    }

    [[nodiscard]] std::vector<std::string> tables_never_met() const {
        std::vector<std::string> names;
        for (const auto& entry : schema["$defs"].items()) {
            if (is_closed(entry.value()) && !met_.contains(&entry.value())) {
                names.push_back(entry.key());
            }
        }
        return names;
    }

    const Json schema = Json::parse(built_in_file("schema").text);

private:
    static bool is_closed(const Json& rule) {
        return rule.value("additionalProperties", Json()) == false;
    }

    static bool allows(const Json& rule, const Node& node) {
        constexpr std::array<const char*, 5> types{"object", "array", "string", "number",
                                                   "boolean"};
        const std::string allowed = rule.at("type").dump();
        return allowed.find(types[static_cast<size_t>(node.type)]) != std::string::npos ||
               (allowed == R"("integer")" && node.type == Node::Type::number);
    }

    [[nodiscard]] const Json* resolve(const Node& node, const Json* rule) const {
        if (rule->contains("$ref")) {
            return resolve(node, &schema.at(Json::json_pointer(
                                     rule->at("$ref").get<std::string>().substr(1))));
        }
        if (!rule->contains("anyOf")) {
            return rule;
        }
        const Json& choices = rule->at("anyOf");
        return resolve(node,
                       &*std::find_if(choices.begin(), choices.end() - 1, [&](const Json& choice) {
                           return allows_throughout(choice, node);
                       }));
    }

    /// Two choices may both be lists, and differ only in their items.
    [[nodiscard]] bool allows_throughout(const Json& choice, const Node& node) const {
        const Json& rule = *resolve(node, &choice);
        return allows(rule, node) && (node.type != Node::Type::list || node.children.empty() ||
                                      allows_throughout(rule.at("items"), node.children[0]));
    }

    void compare_keys(const Node& node, const Json& rule) {
        for (const Node& child : node.children) {
            EXPECT_TRUE(rule["properties"].contains(std::string(child.key)))
                << child.where() << ": " << child.key;
        }
        for (const Json& key : rule.value("required", Json::array())) {
            EXPECT_NE(node.find(key.get<std::string>()), nullptr) << node.where() << ": " << key;
        }
        met_.insert(&rule);
    }

    std::set<const Json*> met_;
};

TEST(Schema, FilesWithEveryKindOfTableFitIt) {
    SchemaCheck check;
    for (const std::vector<SourceFile>& files :
         {std::vector{built_in_file("rules"), built_in_file("birka")},
          {built_in_file("rules"), built_in_file("station")},
          {built_in_file("rules"), built_in_file("starter"), {"rarer.toml", rarer_tables}}}) {
        Vector<Node> documents;
        for (const SourceFile& file : files) {
            documents.push_back(parse_document(file));
        }
        static_cast<void>(compile_documents(documents, {}, "the level"));
        for (const Node& document : documents) {
            check.compare(document, check.schema);
        }
    }
    // thorp-import reads these.
    EXPECT_EQ(check.tables_never_met(), (std::vector<std::string>{"map", "map_object", "warp"}));
}

/// Gives a `was` to everything below that has a key, and returns how many those are.
int give_former_keys(Node& node, int given = 0) {
    for (Node& child : node.children) {
        given = give_former_keys(child, given);
    }
    if (const Node* key = node.type == Node::Type::table ? node.find("key") : nullptr) {
        Node was = *key;
        was.key = "was";
        was.string = concat("former ", was.string);
        node.children.push_back(std::move(was));
        ++given;
    }
    return given;
}

TEST(Schema, WhateverHasAKeyTakesWas) {
    const Json schema = Json::parse(built_in_file("schema").text);
    for (const auto& entry : schema["$defs"].items()) {
        const Json fields = entry.value().value("properties", Json::object());
        EXPECT_TRUE(!fields.contains("key") || fields.contains("was") || entry.key() == "map")
            << entry.key();
    }
    for (const char* town : {"birka", "station"}) {
        Vector<Node> documents{parse_document(built_in_file("rules")),
                               parse_document(built_in_file(town))};
        EXPECT_GT(give_former_keys(documents[1], give_former_keys(documents[0])), 100);
        EXPECT_TRUE(compile_documents(documents, {}, "the level")
                        .renames.was("thing_kind", "bench", "former bench"));
    }
}

} // namespace

} // namespace thorp::testing
