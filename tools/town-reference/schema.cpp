// Writes towns/schema.json.
#include "catalogue.hpp"

namespace thorp::reference {
namespace {

using types::Kind;

std::string schema_name_of(const Table& table) {
    return std::string(table.info.schema_name.empty() ? table.info.name : table.info.schema_name);
}

Json with_limits(Json rule, const ValueType& type, const char* low, const char* high) {
    if (is_limit(type.low) && (type.low != 0 || type.kind != Kind::list)) {
        rule[low] = plain_number(type.low);
    }
    if (is_limit(type.high)) {
        rule[high] = plain_number(type.high);
    }
    return rule;
}

/// What an editor shows: the help, and whatever the rule itself cannot say.
std::string description_of(const Key& key) {
    std::string text = key.help;
    const ValueType& value = key.type->item != nullptr ? *key.type->item : *key.type;
    if (!value.unit.empty()) {
        text.append(" In ").append(value.unit).append(".");
    }
    if (value.kind == Kind::pair && value.item != nullptr && value.second != nullptr) {
        text.append(" Each point is [").append(value.item->unit).append(", ");
        text.append(value.second->unit).append("].");
    }
    if (value.kind == Kind::text && !value.table.empty()) {
        text.append(" See [[").append(value.table).append("]].");
    }
    if (!key.type->name.empty() && key.type->name != types::key.name) {
        text.append(" ").append(key.type->help);
    }
    if (!key.otherwise.empty()) {
        text.append(" Default: ").append(key.otherwise).append(".");
    }
    return text;
}

Json rule_for(const ValueType& type, const Catalogue& catalogue);

Json spelled_out(const ValueType& type, const Catalogue& catalogue) {
    const auto rule = [&](const ValueType* part) { return rule_for(*part, catalogue); };
    switch (type.kind) {
    case Kind::boolean:
        return {{"type", "boolean"}};
    case Kind::number:
    case Kind::whole:
        return with_limits({{"type", type.kind == Kind::whole ? "integer" : "number"}}, type,
                           "minimum", "maximum");
    case Kind::text: {
        Json text = with_limits({{"type", "string"}}, type, "minLength", "maxLength");
        for (const std::string_view choice : type.choices) {
            text["enum"].push_back(choice);
        }
        if (!type.pattern.empty()) {
            text["pattern"] = type.pattern;
        }
        return text;
    }
    case Kind::list:
        return with_limits({{"type", "array"}, {"items", rule(type.item)}}, type, "minItems",
                           "maxItems");
    case Kind::pair: // `items` is for editors that do not know `prefixItems`.
        return {{"type", "array"},
                {"minItems", 2},
                {"maxItems", 2},
                {"prefixItems", Json::array({rule(type.item), rule(type.second)})},
                {"items", {{"type", "number"}}}};
    case Kind::map:
        return {{"type", "object"}, {"additionalProperties", rule(type.item)}};
    case Kind::table:
        return {{"$ref", "#/$defs/" + schema_name_of(catalogue.tables.at(type.table))}};
    case Kind::either:
        break;
    }
    Json choices;
    for (const ValueType* alternative : alternatives_of(type)) {
        choices["anyOf"].push_back(rule(alternative));
    }
    return choices;
}

Json rule_for(const ValueType& type, const Catalogue& catalogue) {
    return type.name.empty() ? spelled_out(type, catalogue)
                             : Json{{"$ref", "#/$defs/" + std::string(type.name)}};
}

Json rule_for(const Table& table, const Catalogue& catalogue) {
    Json rule{{"type", "object"}, {"description", table.info.help}};
    rule["additionalProperties"] =
        table.info.others != nullptr ? rule_for(*table.info.others, catalogue) : Json(false);
    Json properties;
    for (const Key& key : table.keys) {
        // A mod may give only the key of an entry, and what changes.
        if (key.is_needed && (table.info.kind != TableInfo::Kind::layered || key.name == "key")) {
            rule["required"].push_back(key.name);
        }
        Json& property = properties[key.name] = rule_for(*key.type, catalogue);
        if (!key.usual.is_null()) {
            property["default"] = key.usual;
        }
        property["description"] = description_of(key);
    }
    if (!properties.empty()) {
        rule["properties"] = properties;
    }
    return rule;
}

/// With a line for each key, so that a change to one shows as that.
std::string laid_out(const Json& object, const std::string& indent) {
    const std::string inner = indent + "  ";
    std::string text;
    for (const auto& [name, value] : object.items()) {
        const bool has_lines =
            name == "$defs" || name == "properties" || value.contains("properties");
        text.append(text.empty() ? "{\n" : ",\n").append(inner).append(Json(name).dump());
        text.append(": ").append(has_lines ? laid_out(value, inner) : value.dump());
    }
    return text + "\n" + indent + "}";
}

} // namespace

std::string write_schema(const Catalogue& catalogue) {
    Json schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                {"$comment", "Generated from the parser. Do not edit it, but run: " +
                                 std::string(rewriting_command)},
                {"title", "A thorp town file"}};
    schema.update(rule_for(catalogue.top, catalogue));
    Json& definitions = schema["$defs"];
    for (const auto& [name, type] : catalogue.named_types) {
        Json& rule = definitions[std::string(name)] = spelled_out(*type, catalogue);
        rule["description"] = type->help;
    }
    for (const Table* table : catalogue.in_order()) {
        if (!definitions.emplace(schema_name_of(*table), rule_for(*table, catalogue)).second) {
            throw std::logic_error("the schema has two things called " + schema_name_of(*table));
        }
    }
    return laid_out(schema, "") + "\n";
}

} // namespace thorp::reference
