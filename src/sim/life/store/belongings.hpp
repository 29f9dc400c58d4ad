// What a person and a place alike can have: goods, and statuses.
#pragma once

#include "base/list_table.hpp"
#include "base/random.hpp"
#include "sim/content/translation.hpp"
#include "sim/protocol/commands.hpp"

namespace thorp {

/// Thousandths of a unit of some good.
using Amount = int64_t;
constexpr double amount_per_unit = 1000;
/// Of one good, among all who own any.
constexpr Amount most_owned = Amount{1} << 60U;

constexpr Amount to_amount(float units) {
    return static_cast<Amount>(
        std::clamp(units * amount_per_unit + 0.5, 0.0, static_cast<double>(most_owned)));
}
constexpr float units_in(Amount amount) {
    return static_cast<float>(static_cast<double>(amount) / amount_per_unit);
}

struct Holding {
    Amount amount = 0; ///< Above zero.
    uint32_t good = 0;
};

/// Its times are on the calendar.
struct Status {
    Time until = never;
    Time turns_at = never;     ///< When it next spreads, worsens, heals or kills.
    uint32_t place = no_index; ///< That it confines them to.
    uint32_t kind = 0;
};

using HoldingTable = ListTable<Holding, 1>;
using StatusTable = ListTable<Status, 1>;

[[nodiscard]] Amount amount_of(std::span<const Holding> holdings, uint32_t good);
/// Null unless it is there.
[[nodiscard]] Status* find_status(StatusTable::List statuses, uint32_t kind);
[[nodiscard]] StatusSet set_of(std::span<const Status> statuses);
/// When the first of them ends or turns.
[[nodiscard]] Time next_change_in(std::span<const Status> statuses);

/// A grid line of the calendar, so many days after `now`; or `never`, for 0 days or for too many.
[[nodiscard]] Time days_after(const Calendar& calendar, Time now, float days);
[[nodiscard]] Time draw_turn(const Calendar& calendar, const StatusRule& rule, Time now,
                             Random& random);
/// `days` is 0 for as long as the rule says.
[[nodiscard]] Status draw_status(const Content& content, uint32_t kind, Time now, float days,
                                 Random& random);

void describe(Archive& archive, Holding& holding, const Rules& rules);
void describe(Archive& archive, Status& status, const Rules& rules, uint32_t places);
/// What the new files lack is dropped.
void translate(HoldingTable::List holdings, const Translation& translation);
void translate(StatusTable::List statuses, bool is_of_place, const Translation& translation);

} // namespace thorp
