// Kinds of value, and whole keys, that several tables have.
#pragma once

#include "sim/content/content.hpp"
#include "sim/content/town_reader.hpp"

namespace thorp {

constexpr Range<float> share_range{0, 1e6F};
constexpr TableInfo::Kind layered = TableInfo::Kind::layered;

constexpr Range<double> coordinate_range{-max_coordinate_m, max_coordinate_m};
constexpr ValueType coordinate_type = types::number(coordinate_range.low, coordinate_range.high);
constexpr ValueType point_type = types::list_of(coordinate_type, 2, 3)
                                     .named("point", "`[x, y]` or `[x, y, z]`, in metres. None may "
                                                     "be more than 250 km from zero.");
[[nodiscard]] Point3 read_point(const Node& node);

/// The key `name`, which says what zone the table's position is in.
[[nodiscard]] Given add_zone_key(TableReader& keys, std::string_view name = "zone",
                                 std::string_view help = "The zone that `at` is in.");
/// The first, unless it is given.
[[nodiscard]] uint32_t read_zone_of(const Given& zone, const LevelSource& level);
/// Fails if there is no point.
[[nodiscard]] Location read_location(const Given& point, const Given& zone,
                                     const LevelSource& level);

Given read_facing(KeyReader key, float& facing);
[[nodiscard]] std::optional<float> read_facing(KeyReader key);

/// The type of what `read_time_of_day` reads. It stands beside that function.
extern const ValueType time_type;
[[nodiscard]] std::optional<float> read_time(KeyReader key);
/// Minutes on the town's clock, as thorp's hours.
void read_minutes(KeyReader key, float& hours, Range<float> minutes_range);

/// `tags` and `number`.
[[nodiscard]] Shared<Labels> read_labels(TableReader& keys);
/// `systems`.
void read_systems(TableReader& keys, std::string_view help, SystemSet& systems);
void read_offers(KeyReader key, const Rules& rules, ActivitySet& offers);
/// One that some kind of thing has.
void read_verb(KeyReader key, const Rules& rules, String& verb);
/// Adds it to `animations`, if it is new.
void read_animation(KeyReader key, Vector<String>& animations, uint32_t& animation);
/// `appeal` and `times`.
void read_influence(TableReader& keys, const Rules& rules, Influence& influence);
void read_curve(KeyReader key, Curve& curve, std::string_view x_unit, Range<float> y_range,
                std::string_view y_unit);

/// As `KeyReader::row`, but what is built in does without an entry that the town has removed.
template <class Entry>
void read_row(KeyReader key, bool is_built_in, uint32_t& target, const Vector<Entry>& entries,
              std::string_view table) {
    if (const Given given = key.peek();
        is_built_in && given && row_of(entries, given->string) == no_index) {
        target = no_index;
    } else {
        key.row(target, entries, table);
    }
}
/// A place's `hours` and `when`.
void read_opening(TableReader& keys, const Conditions& conditions, Opening& opening);

/// Numbers by key, such as `{ food = 2 }`, which replace those in `target`: (row, number).
template <class Entry>
Given read_amounts(KeyReader key, const Vector<Entry>& entries, std::string_view table,
                   Range<float> range, Vector<std::pair<uint32_t, float>>& target) {
    const Given amounts = key.of(types::map_of(table, types::number(range.low, range.high)));
    if (amounts) {
        amounts->allow_only(keys_of(entries));
        target.clear();
        for (const Node& amount : amounts->children) {
            target.emplace_back(row_of(entries, amount.key), amount.as_float(range));
        }
    }
    return amounts;
}

} // namespace thorp
