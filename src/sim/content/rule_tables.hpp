// What the readers of the rules' tables share.
#pragma once

#include "sim/content/document.hpp"

#include <algorithm>

namespace thorp {

constexpr uint32_t max_rule_entries = 255;
constexpr Range<float> share_range{0, 1e6F};

/// Reads every `[[name]]` of every document into the entry with its key, new or not. All the keys
/// are known by the time that `read(node, entry)` is first called, so entries can name each other.
template <class Entry, class Read>
void read_entries(std::span<const Node> documents, std::string_view name, Vector<Entry>& entries,
                  uint32_t most, const Read& read) {
    Vector<std::pair<const Node*, size_t>> mentions;
    for (const Node& document : documents) {
        const size_t first = mentions.size();
        for (const Node& node : document.items(name)) {
            const String& key = node.need("key").as_key();
            const size_t row =
                row_of(entries, key) != no_index ? row_of(entries, key) : entries.size();
            if (std::any_of(mentions.begin() + static_cast<ptrdiff_t>(first), mentions.end(),
                            [&](const auto& mention) { return mention.second == row; })) {
                node.fail("there is already a ", name, " '", key, "' in this file");
            }
            if (row == most) {
                node.fail("too many of '", name, "': the limit is ", most,
                          ", built-in ones included");
            }
            if (row == entries.size()) {
                entries.emplace_back().key = key;
            }
            mentions.emplace_back(&node, row);
        }
    }
    for (const auto& [node, row] : mentions) {
        read(*node, entries[row]);
    }
}

/// Sets `target` to the row that the table's field `name` names, if it has that field.
template <class Entry>
void read_row(const Node& table, std::string_view name, const Vector<Entry>& entries,
              std::string_view what, uint32_t& target) {
    if (const Node* node = table.find(name)) {
        target = look_up(*node, entries, what);
    }
}

/// Likewise, for a table of numbers by key, such as `{ food = 2 }`.
template <class Entry>
void read_amounts(const Node& table, std::string_view name, const Vector<Entry>& entries,
                  Range<float> range, Vector<std::pair<uint32_t, float>>& target) {
    if (const Node* amounts = table.find(name)) {
        const Vector<std::string_view> keys = keys_of(entries);
        amounts->allow_only(keys);
        target.clear();
        for (const Node& amount : amounts->children) {
            target.emplace_back(index_of(amount.key, keys, name), amount.as_float(range));
        }
    }
}

} // namespace thorp
