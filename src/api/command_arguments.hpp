// Checks the arguments of commands, and puts them in the simulation's terms. All throw InputError.
#pragma once

#include "api/handles.hpp"

namespace thorp {

/// Thrown for an id whose person is gone.
struct StaleId : std::exception {};

template <class Item>
[[nodiscard]] std::span<const Item> checked_list(const Item* items, uint32_t count,
                                                 Range<size_t> range, std::string_view name) {
    check_length(name, count, range);
    return {count > 0 ? &not_null(items, name) : nullptr, count};
}

template <class Enum>
[[nodiscard]] Enum checked_choice(int32_t choice, Range<int32_t> range, std::string_view name) {
    require(choice >= range.low && choice <= range.high, "unknown ", name, " ", choice);
    return static_cast<Enum>(choice);
}

[[nodiscard]] float checked_metres(const Driver& driver, double units, std::string_view name);
[[nodiscard]] bool checked_switch(uint32_t value, std::string_view name);
[[nodiscard]] uint32_t checked_zone(const Driver& driver, uint32_t zone);
[[nodiscard]] Vector<String> checked_keys(std::span<const thorp_text> texts, std::string_view name);
[[nodiscard]] Shared<Labels> checked_labels(const thorp_labels& labels);
[[nodiscard]] Vector<Position> checked_positions(const Driver& driver,
                                                 std::span<const thorp_position> positions);
[[nodiscard]] Vector<Position> checked_points(const Driver& driver,
                                              std::span<const thorp_vec3> points, uint32_t zone);

[[nodiscard]] PersonRef checked_person(const Driver& driver, const thorp_person_ref& who,
                                       std::string_view name);
/// Nobody, for one with neither an id nor a key.
[[nodiscard]] PersonRef optional_person(const Driver& driver, const thorp_person_ref& who,
                                        std::string_view name);
/// Nobody, for null.
[[nodiscard]] PersonRef optional_person(const Driver& driver, const thorp_person_ref* who,
                                        std::string_view name);
[[nodiscard]] Vector<PersonRef> checked_people(const Driver& driver,
                                               std::span<const thorp_person_ref> people,
                                               std::string_view name);

} // namespace thorp
