// A parsed town file, and reading it with errors that name the file, the line and the cause.
#pragma once

#include "base/archive.hpp"
#include "base/error.hpp"
#include "base/hash_index.hpp"

#include <initializer_list>
#include <span>

namespace thorp {

constexpr size_t max_town_file_bytes = size_t{64} << 20U;

/// A file taken as bytes. Its name appears in messages and nowhere else.
struct SourceFile {
    std::string_view name;
    std::string_view text;
};

// These read and describe the keys of a document: see table_reader.hpp.
class KeyListener;
class KeyReader;
class TableReader;
class TownReader;

/// One value of a document. It borrows its file's name.
struct Node {
    enum class Type : uint8_t { table, list, text, number, boolean };

    Type type = Type::table;
    String key; ///< For an item of a list, the list's key.
    String string;
    double value = 0;
    Vector<Node> children;
    std::string_view file;
    uint32_t line = 0;
    uint32_t clock_hours = 24; ///< The hours to a day on the clock that its file is written by.

    /// "file:line", to begin a message with.
    [[nodiscard]] String where() const { return concat(file, ":", line); }

    template <class... Parts> [[noreturn]] void fail(const Parts&... parts) const {
        refuse(where(), ": ", parts...);
    }

    /// Runs `action`, and puts this node's place in front of any error that it throws.
    template <class Action> void blame(const Action& action) const {
        try {
            action();
        } catch (const InputError& error) {
            fail(std::string_view(error.what()));
        }
    }

    /// Fails unless this is a table with no keys but these.
    void allow_only(std::span<const std::string_view> known) const;
    void allow_only(std::initializer_list<std::string_view> known) const {
        allow_only(std::span(known.begin(), known.size()));
    }

    [[nodiscard]] const Node* find(std::string_view name) const;
    [[nodiscard]] const Node& need(std::string_view name) const;

    [[nodiscard]] std::span<const Node> as_table() const;
    [[nodiscard]] std::span<const Node> as_list() const;
    [[nodiscard]] const String& as_text() const;
    [[nodiscard]] const String& as_key() const;
    [[nodiscard]] double as_number(Range<double> range) const;
    [[nodiscard]] float as_float(Range<float> range) const;
    [[nodiscard]] uint32_t as_count(Range<uint32_t> range) const;
    [[nodiscard]] bool as_boolean() const;
    /// The index of this text among `names`, which are names of a `what`.
    [[nodiscard]] uint32_t as_one_of(std::span<const std::string_view> names,
                                     std::string_view what) const;

    /// The items of the list called `name`; none if there is no such key.
    [[nodiscard]] std::span<const Node> items(std::string_view name) const;
};

template <class Entry> Vector<std::string_view> keys_of(const Vector<Entry>& entries) {
    Vector<std::string_view> keys;
    keys.reserve(entries.size());
    for (const Entry& entry : entries) {
        keys.push_back(entry.key);
    }
    return keys;
}

/// `no_index` if no entry has this key.
template <class Entry> uint32_t row_of(const Vector<Entry>& entries, std::string_view key) {
    const auto found = std::find_if(entries.begin(), entries.end(),
                                    [&](const Entry& entry) { return entry.key == key; });
    return found != entries.end() ? static_cast<uint32_t>(found - entries.begin()) : no_index;
}

/// The index of `name` among `names`, which are names of a `what`. Refuses an unknown one.
uint32_t index_of(std::string_view name, std::span<const std::string_view> names,
                  std::string_view what);

/// The index of the entry whose key this node names.
template <class Entry>
uint32_t look_up(const Node& node, const Vector<Entry>& entries, std::string_view what) {
    return node.as_one_of(keys_of(entries), what);
}

/// Finds the entries of a long table by their keys. It borrows them.
class KeyIndex {
public:
    KeyIndex(Vector<std::string_view> keys, std::string_view what);

    /// `no_index` if there is none.
    [[nodiscard]] uint32_t find(std::string_view key) const;
    [[nodiscard]] uint32_t look_up(const Node& node) const;

private:
    Vector<std::string_view> keys_;
    std::string_view what_;
    HashIndex index_;
};

/// Parses TOML.
[[nodiscard]] Node parse_document(const SourceFile& file);

/// A hash of what a node says, whatever its layout, comments and line endings.
[[nodiscard]] uint64_t hash_node(const Node& node);

} // namespace thorp
