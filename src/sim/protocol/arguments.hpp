// What the fields of commands are made of.
#pragma once

#include "base/archive.hpp"
#include "base/error.hpp"
#include "sim/content/content.hpp"

namespace thorp {

struct Town;

/// Life runs on this grid, and every tick rate divides it.
constexpr Time life_step = 200;
constexpr Time latest_time = Time{1} << 46U; ///< Over two thousand years.
constexpr Range<Time> time_range{0, latest_time};
constexpr Range<float> speed_range_mps{0.1F, 20};
constexpr Range<float> angle_range{-1e6F, 1e6F};
constexpr float fastest_calendar_pace = 100;

/// A person by id or, when the id is nobody, by key.
struct PersonRef {
    PersonId id;
    String key;

    [[nodiscard]] bool is_given() const { return id.generation != 0 || !key.empty(); }
};
void describe(Archive& archive, PersonRef& person);
/// For one that may be nobody.
void describe_optional(Archive& archive, std::string_view name, PersonRef& person);
/// For a key that may be empty.
void describe_optional(Archive& archive, std::string_view name, String& key);

template <class Enum>
void describe_choice(Archive& archive, std::string_view name, Enum& choice, Enum first, Enum last) {
    archive.field(name, choice, last);
    require(choice >= first, "unknown ", name, " ", static_cast<uint32_t>(choice));
}

/// Of a list.
void check_length(std::string_view name, size_t length, Range<size_t> range);

} // namespace thorp
