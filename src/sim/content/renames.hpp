// The keys that the entries of a town's files had before: what they say that they `was`.
#pragma once

#include "sim/content/level_source.hpp"

#include <span>

namespace thorp {

struct Node;
class TableReader;

constexpr uint32_t max_former_keys = 64;

class Renames {
public:
    struct Entry {
        String table; ///< As files name it. See also `table_in`.
        String key;
        Vector<String> was; ///< The oldest first.
    };

    Renames() = default;
    /// They are sorted by table and key.
    explicit Renames(Vector<Entry> entries) : entries_(std::move(entries)) {}

    /// The oldest first. A street's former keys give each of its buildings some too.
    [[nodiscard]] Vector<String> former_keys(std::string_view table, std::string_view key) const;
    [[nodiscard]] bool was(std::string_view table, std::string_view key,
                           std::string_view former) const;

private:
    [[nodiscard]] std::span<const String> written(std::string_view table,
                                                  std::string_view key) const;

    Vector<Entry> entries_;
};

/// The name of a table that belongs to one entry, such as the "verbs" of the kind "bench".
[[nodiscard]] String table_in(std::string_view owner, std::string_view list);

/// Describes the key `was`, which `take_renames` reads.
void describe_was(TableReader& keys);

/// Gives today's key to each entry of a mod that names an earlier file's by a former one. Call it
/// before `merge_layers`. `level` is what the game has built.
void follow_renames(std::span<Node> documents, const LevelSource& level);

/// Takes every `was` out of the merged documents, so that no table's reader meets one. Refuses any
/// that is ambiguous.
[[nodiscard]] Renames take_renames(std::span<Node> documents, const LevelSource& level);

} // namespace thorp
