// Writes docs/reference/town-files.md.
#include "catalogue.hpp"

#include <algorithm>

namespace thorp::reference {
namespace {

using types::Kind;
using Words = std::vector<std::string>;

constexpr std::string_view introduction = R"(# Town file reference

Every key that a town file can have, table by table. To learn how to write one, read
[Writing a town file](../town-files.md). An editor can show the same help from the JSON Schema that
`thorp schema` prints.

- Any other key is an error.
- Seconds are simulation seconds. Calendar hours, calendar minutes, days and years are the town's own.
- Ranges include both ends. [Limits](../limits.md) says how many entries each table may have.
- A default is what a new entry gets. A built-in entry has values of its own, which `thorp rules` prints.
- To change an entry of the built-in rules or of an earlier file, repeat its `key` with only the keys that differ. A list or a table inside it is replaced whole.
)";

std::string joined(const Words& words, std::string_view between) {
    std::string text;
    for (const std::string& word : words) {
        if (!word.empty()) {
            text.append(text.empty() ? "" : between).append(word);
        }
    }
    return text;
}

std::string as_code(std::string_view text) { return "`" + std::string(text) + "`"; }

std::string link_to(std::string_view table) {
    return "[" + std::string(table) + "](#" + std::string(table) + ")";
}

std::string row(const Words& cells) {
    std::string text = "|";
    for (const std::string& cell : cells) {
        text.append(cell.empty() ? "" : " ").append(cell).append(" |");
    }
    return text + "\n";
}

std::string heading_row(const Words& cells) {
    return "\n" + row(cells) + row(Words(cells.size(), "---"));
}

std::string length_words(const ValueType& list) {
    const std::string fewest = plain_number(list.low).dump();
    if (!is_limit(list.high)) {
        return list.low > 0 ? fewest + " or more " : "";
    }
    std::string most = plain_number(list.high).dump() + " ";
    if (list.low == list.high) {
        return most;
    }
    return (list.low > 0 ? fewest : "up") + " to " + most;
}

std::string spoken_name(const ValueType& type) {
    std::string name(type.name);
    std::ranges::replace(name, '_', ' ');
    return name;
}

/// `ending` is "s" for several.
std::string type_words(const ValueType& type, const std::string& ending = "") {
    if (!type.name.empty()) {
        return type.table.empty() ? "[" + spoken_name(type) + ending + "](#types-of-value)"
                                  : link_to(type.table) + " key" + ending;
    }
    switch (type.kind) {
    case Kind::boolean:
        return "true or false";
    case Kind::number:
        return "number" + ending;
    case Kind::whole:
        return "whole number" + ending;
    case Kind::text:
        return "text" + ending;
    case Kind::list:
        return "list" + ending + " of " + length_words(type) + type_words(*type.item, "s");
    case Kind::pair:
        return "[pair" + ending + "](#types-of-value)";
    case Kind::map:
        return "table of " + type_words(*type.item, "s") + ", by " +
               (type.table.empty() ? "name" : link_to(type.table));
    case Kind::table:
        return link_to(type.table) + " table" + ending;
    case Kind::either:
        break;
    }
    const bool repeats = type.second->kind == Kind::list && type.second->item->kind == Kind::either;
    return type_words(*type.item, ending) + ", or " +
           (repeats ? "a list of those" : type_words(*type.second, ending));
}

/// What `words_for` says of each plain value in a type that has no name.
std::string of_each_value(const ValueType& type, std::string (*words_for)(const ValueType&)) {
    if (!type.name.empty() || type.item == nullptr) {
        return words_for(type);
    }
    const std::string second = type.second != nullptr ? of_each_value(*type.second, words_for) : "";
    return joined({of_each_value(*type.item, words_for), second}, "; ");
}

std::string unit_words(const ValueType& type) { return std::string(type.unit); }

std::string range_words(const ValueType& type) {
    if (type.kind != Kind::number && type.kind != Kind::whole) {
        Words choices;
        std::ranges::transform(type.choices, std::back_inserter(choices), as_code);
        return joined(choices, ", ");
    }
    if (!is_limit(type.low)) {
        return is_limit(type.high) ? "up to " + plain_number(type.high).dump() : "";
    }
    return plain_number(type.low).dump() +
           (is_limit(type.high) ? " to " + plain_number(type.high).dump() : " or more");
}

std::string as_toml(const Json& value) {
    if (!value.is_array()) {
        return value.dump();
    }
    Words items;
    std::ranges::transform(value, std::back_inserter(items), as_toml);
    return "[" + joined(items, ", ") + "]";
}

std::string default_words(const Key& key) {
    if (key.is_needed) {
        return "**required**";
    }
    return key.usual.is_null() ? key.otherwise : as_code(as_toml(key.usual));
}

std::string rows_of(const std::vector<Key>& keys) {
    std::string text = heading_row({"Key", "Type", "Unit", "Range", "Default", "Meaning"});
    for (const Key& key : keys) {
        text += row({as_code(key.name), type_words(*key.type), of_each_value(*key.type, unit_words),
                     of_each_value(*key.type, range_words), default_words(key), key.help});
    }
    return text;
}

std::string table_header(const Key& key) {
    return as_code(key.type->kind == Kind::list ? "[[" + key.name + "]]" : "[" + key.name + "]");
}

bool holds_table(const ValueType* type, const Table& table) {
    return type != nullptr && std::ranges::count(tables_in(*type), table.info.name) > 0;
}

std::string where_written(const Table& table, const Catalogue& catalogue) {
    Words places;
    for (const Key& key : catalogue.top.keys) {
        if (holds_table(key.type, table)) {
            places.push_back(table_header(key) + " at the top of a file");
        }
    }
    for (const Table* outer : catalogue.in_order()) {
        for (const Key& key : outer->keys) {
            if (holds_table(key.type, table)) {
                places.push_back(as_code(key.name) + " in " + link_to(outer->info.name));
            }
        }
        if (holds_table(outer->info.others, table)) {
            places.push_back("a value in " + link_to(outer->info.name));
        }
    }
    return "Written as " + joined(places, ", or ") + ".";
}

std::string section_on(const Table& table, const Catalogue& catalogue) {
    std::string text = "\n## " + std::string(table.info.name) + "\n\n" +
                       std::string(table.info.help) + "\n\n" + where_written(table, catalogue) +
                       "\n" + rows_of(table.keys);
    if (const ValueType* others = table.info.others) {
        text += row({"any other", type_words(*others), "", "", "", "See above."});
    }
    if (!table.built_in.empty()) {
        Words keys;
        std::ranges::transform(table.built_in, std::back_inserter(keys), as_code);
        text += "\nBuilt in: " + joined(keys, ", ") + ".\n";
    }
    return text;
}

std::string first_sentence(const std::string& text) {
    const size_t stop = text.find(". ");
    return stop != std::string::npos ? text.substr(0, stop + 1) : text;
}

std::string section_on_top(const Table& top) {
    std::vector<Key> values;
    std::string tables = heading_row({"Table", "What it is"});
    for (const Key& key : top.keys) {
        if (const auto inner = tables_in(*key.type); inner.empty()) {
            values.push_back(key);
        } else {
            tables += row({"[" + table_header(key) + "](#" + std::string(inner.front()) + ")",
                           first_sentence(key.help)});
        }
    }
    return "\n## town\n\nThese keys stand at the top of a file, before any table.\n" +
           rows_of(values) +
           "\nThese are its tables. Write one with double brackets once for each entry.\n" + tables;
}

std::string section_on_types(const Catalogue& catalogue) {
    std::string text = "\n## Types of value\n" + heading_row({"Type", "Meaning"});
    for (const auto& [name, type] : catalogue.named_types) {
        text += row({spoken_name(*type), std::string(type->help)});
    }
    return text + row({"pair", "One point `[x, y]` of a curve. The points must be in rising order "
                               "of x. The curve is straight between them, and level beyond. Its "
                               "unit and range are given for x, and then for y."});
}

} // namespace

std::string write_page(const Catalogue& catalogue) {
    std::string page = "<!-- Generated from the parser. Do not edit it, but run: " +
                       std::string(rewriting_command) + " -->\n\n";
    page.append(introduction).append(section_on_top(catalogue.top));
    for (const Table* table : catalogue.in_order()) {
        page += section_on(*table, catalogue);
    }
    return page + section_on_types(catalogue);
}

} // namespace thorp::reference
