// The keys at the top of town files. Each is read from all the files before the next one is, since
// a table may name the entries that any file has given to an earlier table.
#pragma once

#include "sim/content/table_reader.hpp"

#include <algorithm>

namespace thorp {

/// Like a table's function, whatever takes one of these also runs with no files at all, on content
/// that is then thrown away.
class TownReader {
public:
    /// The first is the built-in rules.
    explicit TownReader(std::span<Node> documents) : documents_(documents) {}
    /// Only lists or describes, as `keys` does.
    explicit TownReader(TableReader& keys) : lister_(&keys) {}

    [[nodiscard]] bool is_reading() const { return lister_ == nullptr; }
    [[nodiscard]] std::span<Node> documents() const { return documents_; }
    /// Whether it is written in the built-in rules. A town's own file may have the same name.
    [[nodiscard]] bool is_built_in(const Node& node) const {
        return node.file.data() == documents_.front().file.data();
    }

    void each_file(StateKeys state_keys) const {
        if (lister_ != nullptr) {
            state_keys(*lister_);
        }
        for (const Node& document : documents_) {
            TableReader keys(document);
            state_keys(keys);
        }
    }

    /// The `[name]` of each file.
    void table(const TableInfo& info, StateKeys state_keys) const {
        each_file(
            [&](TableReader& file) { file.add(info.name, info.help).table(info, state_keys); });
    }

    /// Each `[[name]]` of each file.
    void tables(const TableInfo& info, StateKeys state_keys) const {
        each_file(
            [&](TableReader& file) { file.add(info.name, info.help).tables(info, state_keys); });
    }

    /// Reads each `[[name]]` into the entry with its key, new or not, by `state_keys(keys, entry)`.
    /// All the entries have their keys by then, so they can name each other.
    template <class Entry, class State>
    void entries(const TableInfo& info, Vector<Entry>& all, uint32_t most,
                 const State& state_keys) const {
        add_entries(info.name, all, most);
        Entry blank;
        tables(info, [&](TableReader& keys) {
            const Given key = keys.add_own_key().of(types::key);
            state_keys(keys, key ? all[row_of(all, key->string)] : blank);
        });
    }

    /// Gives each `[[name]]` its row, so that it can be named before it is read.
    template <class Entry>
    void add_entries(std::string_view name, Vector<Entry>& all, uint32_t most) const {
        for (const Node& document : documents_) {
            Vector<uint32_t> rows;
            for (const Node& node : document.items(name)) {
                const String& key = node.need("key").as_key();
                const uint32_t row = std::min(row_of(all, key), count_of(all));
                if (std::find(rows.begin(), rows.end(), row) != rows.end()) {
                    node.fail("there is already a ", name, " '", key, "' in this file");
                }
                if (row == most) {
                    node.fail("too many of '", name, "': the limit is ", most,
                              ", built-in ones included");
                }
                if (row == all.size()) {
                    all.emplace_back().key = key;
                }
                rows.push_back(row);
            }
        }
    }

private:
    std::span<Node> documents_;
    TableReader* lister_ = nullptr;
};

} // namespace thorp
