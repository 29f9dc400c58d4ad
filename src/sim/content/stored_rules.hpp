// A save or a pack carries the built-in rules of the release that made it, since its rows are
// theirs. Those rules lack whatever has been added since.
#pragma once

#include "sim/content/document.hpp"

namespace thorp {

/// Gives the first document, the built-in rules as they were, each setting that only `today` has.
/// Reasons that no document has go after all others, so that no row changes its number.
void add_later_settings(std::span<Node> documents, const Node& today);

} // namespace thorp
