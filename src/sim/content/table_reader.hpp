// Reading the keys of a town file, and describing them by the same code.
//
// Each table has one function that states its keys:
//
//     keys.add("weight", "How much it counts.").number(need.weight, {0, 100});
//
// That function runs twice for each table in a file: with no table, to learn which keys are
// allowed, and then to read them. tools/town-reference runs it with no table too, and hears each
// key's type, range and help. The default is what the variable held, or what the built-in rules
// say. So a key cannot be read without being described. With no table every key is absent, and the
// function must change nothing that lasts: put the rest under `if (keys.node() != nullptr)`.
#pragma once

#include "base/function_ref.hpp"
#include "sim/content/document.hpp"
#include "syntax/key_description.hpp"

namespace thorp {

class TableReader;
using StateKeys = FunctionRef<void(TableReader&)>;

/// What a table gives for one key, which may be nothing.
class Given {
public:
    Given(const Node* table, std::string_view name)
        : table_(table), node_(table != nullptr ? table->find(name) : nullptr), name_(name) {}

    explicit operator bool() const { return node_ != nullptr; }
    const Node& operator*() const { return *node_; }
    const Node* operator->() const { return node_; }

    /// Fails if it is absent. There must be a table.
    [[nodiscard]] const Node& need() const { return table_->need(name_); }
    /// Of a list; none if it is absent.
    [[nodiscard]] std::span<const Node> items() const {
        return node_ != nullptr ? node_->as_list() : std::span<const Node>();
    }

private:
    const Node* table_;
    const Node* node_;
    std::string_view name_;
};

/// One key. Finish it with exactly one of the calls that return `Given`: at once, or later if it
/// depends on a key that follows it. Each of those leaves its target alone if the key is absent.
class KeyReader {
public:
    KeyReader(const Node* table, KeyListener* listener, const KeyInfo& info)
        : table_(table), listener_(listener), info_(info) {}

    KeyReader& needed(bool is_needed = true);
    /// For a default that is no one value: "that of its kind".
    KeyReader& by_default(std::string_view words);
    /// For a look at the value before it is read.
    [[nodiscard]] Given peek() const { return {table_, info_.name}; }
    [[nodiscard]] bool is_given() const { return static_cast<bool>(peek()); }

    Given number(float& target, Range<float> range, std::string_view unit = {});
    Given number(double& target, Range<double> range, std::string_view unit = {});
    Given count(uint32_t& target, Range<uint32_t> range, std::string_view unit = {});
    Given flag(bool& target);
    Given text(String& target);
    /// Up to `most` keys, which replace those in `target`.
    Given texts(Vector<String>& target, uint32_t most);

    /// `names` are those of the enumerators, in order. Messages call one a `what`.
    template <class Enum>
    Given choice(Enum& target, std::span<const std::string_view> names, std::string_view what) {
        info_.usual = names[static_cast<size_t>(target)];
        const Given given = of(types::one_of(names));
        target = given ? static_cast<Enum>(given->as_one_of(names, what)) : target;
        return given;
    }

    /// The key of one of `entries`, which come from `[[table]]`. Messages call one a `what`, or
    /// else by the table's name.
    template <class Entry>
    Given row(uint32_t& target, const Vector<Entry>& entries, std::string_view table,
              std::string_view what = {}) {
        const Given given = of(types::key_of(table));
        target = given ? look_up(*given, entries, what.empty() ? table : what) : target;
        return given;
    }
    Given row(uint32_t& target, const KeyIndex& entries, std::string_view table);

    Given table(const TableInfo& info, StateKeys state_keys);
    /// A list of tables. Its limits are only described: the caller has the message for them.
    Given tables(const TableInfo& info, StateKeys state_keys, double fewest = 0,
                 double most = ValueType::unbounded);

    /// States the type, and leaves checking and reading the value to the caller.
    Given of(const ValueType& type);
    /// With `of`: describes a table that the type mentions, and that the caller will read.
    KeyReader& mentions(const TableInfo& info, StateKeys state_keys);

private:
    const Node* table_;
    KeyListener* listener_;
    KeyInfo info_;
};

class TableReader {
public:
    explicit TableReader(const Node& table) : node_(&table) {}
    explicit TableReader(Vector<std::string_view>& names) : names_(&names) {}
    explicit TableReader(KeyListener& listener) : listener_(&listener) {}

    /// `help` is for a designer: a plain sentence or two, in Markdown.
    [[nodiscard]] KeyReader add(std::string_view name, std::string_view help);
    /// The key called `key`.
    [[nodiscard]] KeyReader add_own_key();

    /// Null while the keys are only being listed or described.
    [[nodiscard]] const Node* node() const { return node_; }

private:
    const Node* node_ = nullptr;
    Vector<std::string_view>* names_ = nullptr;
    KeyListener* listener_ = nullptr;
};

/// Refuses any key that `state_keys` does not state, and then lets it read the table.
void read_table(const Node& table, StateKeys state_keys);

/// A list of tables that a later file replaces whole. `owner` is for a message: "a kind of thing".
template <class Entry, class State>
void read_list(KeyReader key, const TableInfo& info, std::string_view owner, uint32_t most,
               Vector<Entry>& entries, const State& state_keys) {
    if (key.is_given()) {
        entries.clear();
    }
    const auto read_entry = [&](TableReader& keys) {
        const Node* node = keys.node();
        if (node != nullptr && entries.size() == most) {
            node->fail(owner, " may have up to ", most, " ", node->key);
        }
        Entry entry;
        state_keys(keys, entry);
        if (node != nullptr) {
            entries.push_back(std::move(entry));
        }
    };
    key.tables(info, read_entry, 0, most);
}

} // namespace thorp
