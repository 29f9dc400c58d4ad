// The only file that sees toml++, which is slow to compile.
#include "sim/content/document.hpp"
#include "syntax/toml_keys.hpp"
#include "syntax/toml_library.hpp"

namespace thorp {
namespace {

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
    } else if (const auto* time = source.as_time(); time != nullptr) {
        node.type = Node::Type::text;
        node.string =
            concat(time->get().hour, time->get().minute < 10 ? ":0" : ":", time->get().minute);
        if (const uint8_t second = time->get().second; second != 0) {
            node.string += concat(second < 10 ? ":0" : ":", second);
        }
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
    const size_t deep_line = line_of_deep_key(file.text);
    require(deep_line == 0, file.name, ":", deep_line, ": a key has more than ", max_key_parts,
            " parts");
    try {
        return convert(parse_toml(file.text), "town", file.name);
    } catch (const TomlError& error) {
        refuse(file.name, ":", error.line, ": ", std::string_view(error.what()));
    }
}

} // namespace thorp
