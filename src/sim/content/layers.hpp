// Laying town files over each other, by key.
#pragma once

#include "sim/content/document.hpp"

namespace thorp {

/// Merges each entry of the ground or the cast into the one that an earlier file gave that key,
/// field by field, and takes out whatever a later file marks `remove = true`. The rules' own tables
/// are merged as they are read. The first document is the built-in rules.
void merge_layers(std::span<Node> documents);

/// Describes the key `remove`, which `merge_layers` reads.
void describe_remove(TableReader& keys);

/// Each value that two of the files set differently, as a sentence that says where, and which wins.
/// Call it before `merge_layers`.
[[nodiscard]] Vector<String> find_clashes(std::span<const Node> documents);

} // namespace thorp
