// Every text of a town that a player can read.
#pragma once

#include "sim/content/content.hpp"

namespace thorp {

/// The contexts under which names are translated.
constexpr std::string_view person_context = "person";
constexpr std::string_view place_context = "place";
constexpr std::string_view subject_context = "subject"; ///< Jobs, goods, offices and the like.

/// A place's name as people would say it: "the tavern", and not "tavern no. 3". It is empty for a
/// home that has only an address.
[[nodiscard]] String spoken_place_name(const Rules& rules, std::string_view name, uint32_t kind);

/// Likewise of a person who goes by their key: "old_wim" is "Old Wim".
[[nodiscard]] String spoken_person_name(std::string_view name, std::string_view key);

/// What players read for the key of a job, an office, a status, a deed or anything else.
[[nodiscard]] String spoken_subject(const Rules& rules, std::string_view key);

/// A gettext template.
[[nodiscard]] String template_of_texts(const Content& content);

} // namespace thorp
