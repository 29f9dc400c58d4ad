// The chronicle, the stories in it, and those who have lived in the town. Texts are in `language`.
#pragma once

#include "sim/answers/page.hpp"
#include "sim/wording/language.hpp"
#include "sim/world/world.hpp"

namespace thorp {

/// A cursor is the number of an entry, so it still holds when others have been added or forgotten.
[[nodiscard]] Page chronicle_of(const World& world, const Language& language, uint64_t cursor,
                                uint32_t most);
[[nodiscard]] String stories_of(const World& world, const Language& language, uint32_t most);
/// Of anyone, here or gone: their dates, their family and their entries. It visits everyone.
/// Nothing for an unknown key.
[[nodiscard]] std::optional<String> biography_of(const World& world, const Language& language,
                                                 std::string_view key);

} // namespace thorp
