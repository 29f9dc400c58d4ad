#include "sim/life/store/belongings.hpp"

namespace thorp {

Amount amount_of(std::span<const Holding> holdings, uint32_t good) {
    const auto found = std::ranges::find(holdings, good, &Holding::good);
    return found != holdings.end() ? found->amount : 0;
}

Status* find_status(StatusTable::List statuses, uint32_t kind) {
    Status* found = std::ranges::find(statuses.begin(), statuses.end(), kind, &Status::kind);
    return found != statuses.end() ? found : nullptr;
}

StatusSet set_of(std::span<const Status> statuses) {
    StatusSet set = 0;
    for (const Status& status : statuses) {
        set |= status_bit(status.kind);
    }
    return set;
}

Time next_change_in(std::span<const Status> statuses) {
    Time next = never;
    for (const Status& status : statuses) {
        next = std::min({next, status.until, status.turns_at});
    }
    return next;
}

Time days_after(const Calendar& calendar, Time now, float days) {
    const double span = double{days} * static_cast<double>(calendar.day);
    return days > 0 && span < static_cast<double>(latest_time)
               ? round_up(now + 1 + static_cast<Time>(span), life_step)
               : never;
}

Time draw_turn(const Calendar& calendar, const StatusRule& rule, Time now, Random& random) {
    const float per_day = rule.turns_per_day();
    return per_day > 0 ? days_after(calendar, now, random.wait() / per_day) : never;
}

Status draw_status(const Content& content, uint32_t kind, Time now, float days, Random& random) {
    const StatusRule& rule = content.rules.statuses[kind];
    days = days > 0 ? days : random.between(rule.days.low, rule.days.high);
    const Time turns_at = draw_turn(content.calendar, rule, now, random);
    return {.until = days_after(content.calendar, now, days), .turns_at = turns_at, .kind = kind};
}

void describe(Archive& archive, Holding& holding, const Rules& rules) {
    archive.index("good", holding.good, rules.goods.size());
    archive.field("amount", holding.amount, {1, most_owned});
}

void describe(Archive& archive, Status& status, const Rules& rules, uint32_t places) {
    archive.index("kind", status.kind, rules.statuses.size());
    archive.optional_time("until", status.until);
    archive.optional_time("turns_at", status.turns_at);
    archive.optional_index("place", status.place, places);
}

void translate(HoldingTable::List holdings, const Translation& translation) {
    holdings.erase_if(
        [&](const Holding& holding) { return translation.goods.drops(holding.good); });
    for (Holding& holding : holdings) {
        translation.goods.apply(holding.good);
    }
}

void translate(StatusTable::List statuses, bool is_of_place, const Translation& translation) {
    statuses.erase_if([&](const Status& status) {
        const uint32_t kind = translation.statuses(status.kind);
        return kind == no_index ||
               translation.after.rules.statuses[kind].is_of_places != is_of_place;
    });
    for (Status& status : statuses) {
        translation.statuses.apply(status.kind);
        translation.places.apply(status.place);
    }
}

} // namespace thorp
