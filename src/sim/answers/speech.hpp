// What people believe and would say. Texts are in `language`.
#pragma once

#include "sim/wording/language.hpp"
#include "sim/world/world.hpp"

namespace thorp {

/// What `who` would say to `by`, without their saying it. Throws InputError for an unknown key.
[[nodiscard]] String answer_of(const World& world, const Language& language, uint32_t who,
                               uint32_t by, std::string_view question, std::string_view about);
/// The questions that are worth `by`'s putting to `who`.
[[nodiscard]] String topics_for(const World& world, const Language& language, uint32_t who,
                                uint32_t by);

} // namespace thorp
