// Short answers about people. A `slot` is that of someone alive.
#pragma once

#include "sim/world/world.hpp"

namespace thorp {

// Each gives the slot of someone alive, or `no_index`.
[[nodiscard]] uint32_t find_person(const World& world, PersonId id);
[[nodiscard]] uint32_t find_person(const World& world, std::string_view key);
[[nodiscard]] uint32_t find_person(const World& world, const PersonRef& who);
[[nodiscard]] bool has_died(const World& world, PersonId id);

[[nodiscard]] PersonId person_id(const World& world, uint32_t slot);
[[nodiscard]] std::string_view person_key(const World& world, uint32_t slot);
[[nodiscard]] String person_name(const World& world, uint32_t slot);
[[nodiscard]] bool is_avatar(const World& world, uint32_t slot);
/// Fills in whom an event is about, and the key of its `other`.
[[nodiscard]] Event event_about(const World& world, uint32_t slot, const Event& event);

[[nodiscard]] float opinion_of(const World& world, uint32_t holder, uint32_t subject);
[[nodiscard]] float reputation_with(const World& world, uint32_t faction, uint32_t slot);

struct PersonLocation {
    Position position;
    Detail detail{};
    bool is_travelling = false;
    bool is_indoors = false;
    uint32_t activity = no_index;
    uint32_t place = no_index;       ///< That they are at,
    uint32_t destination = no_index; ///< or travel to.
};

[[nodiscard]] PersonLocation locate_person(const World& world, uint32_t slot);

} // namespace thorp
