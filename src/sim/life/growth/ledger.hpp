#pragma once

#include "base/json_writer.hpp"
#include "sim/content/content.hpp"
#include "sim/life/economy/economy.hpp"
#include "sim/life/growth/welfare.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/people.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// How the town is faring, as JSON; docs/growth.md lists the fields.
class Ledger {
public:
    Ledger(const Content& content, const Clock& clock, const Places& places, const People& people,
           const Circumstances& circumstances, const Economy& economy)
        : content_(content), clock_(clock), places_(places), people_(people),
          circumstances_(circumstances), economy_(economy) {}

    /// As things stand, with what people and households have. It visits everyone.
    [[nodiscard]] String whole() const {
        return write(TownWelfare::of_everyone(content_, people_), true);
    }
    /// For a planner. It visits nobody.
    [[nodiscard]] String brief(const TownWelfare& welfare) const { return write(welfare, false); }

private:
    [[nodiscard]] String write(const TownWelfare& welfare, bool with_private_money) const;
    void write_private_money(JsonWriter& json) const;
    void write_goods(JsonWriter& json) const;

    const Content& content_;
    const Clock& clock_;
    const Places& places_;
    const People& people_;
    const Circumstances& circumstances_;
    const Economy& economy_;
};

} // namespace thorp
