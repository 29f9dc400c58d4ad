// The only file that sees toml++, which is slow to compile.
#include "sim/content/document.hpp"

#define TOML_HEADER_ONLY 1
#define TOML_ENABLE_FORMATTERS 0
#define TOML_MAX_NESTED_VALUES 32
#include <toml++/toml.h>

namespace thorp {
namespace {

constexpr size_t max_key_parts = 32;

/// The length of the comment or quoted text that `rest` begins with; 1 for anything else.
size_t token_length(std::string_view rest) {
    if (rest[0] == '#') {
        return std::min(rest.find('\n'), rest.size());
    }
    if (rest[0] != '"' && rest[0] != '\'') {
        return 1;
    }
    const bool triple = rest.size() >= 3 && rest[1] == rest[0] && rest[2] == rest[0];
    const std::string_view quote = rest.substr(0, triple ? 3 : 1);
    for (size_t at = quote.size(); at < rest.size(); ++at) {
        if (rest.substr(at).starts_with(quote)) {
            // Text in triple quotes may end in quotes of its own.
            return triple ? std::min(rest.find_first_not_of(rest[0], at), rest.size()) : at + 1;
        }
        at += rest[at] == '\\' && rest[0] == '"' ? 1 : 0;
    }
    return rest.size();
}

/// toml++ limits brackets but not dots, and recurses once for each part of a dotted key.
void refuse_deep_keys(const SourceFile& file) {
    size_t dots = 0;
    for (size_t at = 0; at < file.text.size(); at += token_length(file.text.substr(at))) {
        const char letter = file.text[at];
        dots = letter == ',' || letter == '=' || letter == '\n' ? 0 : dots + size_t{letter == '.'};
        if (dots >= max_key_parts) {
            refuse(file.name, ":",
                   1 + std::count(file.text.begin(), file.text.begin() + static_cast<ptrdiff_t>(at),
                                  '\n'),
                   ": a key has more than ", max_key_parts, " parts");
        }
    }
}

Node convert(const toml::node& source, std::string_view key, std::string_view file) {
    Node node;
    node.key = key;
    node.file = file;
    node.line = std::max(1U, source.source().begin.line);
    if (const toml::table* table = source.as_table()) {
        for (const auto& [name, child] : *table) {
            node.children.push_back(convert(child, name.str(), file));
        }
    } else if (const toml::array* array = source.as_array()) {
        node.type = Node::Type::list;
        node.children.reserve(array->size());
        for (const toml::node& item : *array) {
            node.children.push_back(convert(item, key, file));
        }
    } else if (const auto* text = source.as_string()) {
        node.type = Node::Type::text;
        node.string = std::string_view(text->get());
    } else if (const auto* boolean = source.as_boolean()) {
        node.type = Node::Type::boolean;
        node.value = boolean->get() ? 1 : 0;
    } else if (const auto* whole = source.as_integer()) {
        node.type = Node::Type::number;
        node.value = static_cast<double>(whole->get());
    } else if (const auto* real = source.as_floating_point()) {
        node.type = Node::Type::number;
        node.value = real->get();
    } else if (const auto* time = source.as_time(); time != nullptr && time->get().second == 0) {
        node.type = Node::Type::text;
        node.string =
            concat(time->get().hour, time->get().minute < 10 ? ":0" : ":", time->get().minute);
    } else {
        node.fail("write '", key, "' as text in quotes, such as \"07:00\"");
    }
    return node;
}

} // namespace

Node parse_document(const SourceFile& file) {
    require(file.text.size() <= max_town_file_bytes, file.name, ": the file has ", file.text.size(),
            " bytes but the limit is ", max_town_file_bytes);
    require(!file.text.starts_with("\xFF\xFE") && !file.text.starts_with("\xFE\xFF"), file.name,
            ": the file is UTF-16; save it as UTF-8");
    refuse_deep_keys(file);
    try {
        return convert(toml::parse(file.text), "town", file.name);
    } catch (const toml::parse_error& error) {
        refuse(file.name, ":", error.source().begin.line, ": ", error.description());
    }
}

} // namespace thorp
