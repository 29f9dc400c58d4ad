#pragma once

#include "sim/content/content.hpp"
#include "sim/life/control/control.hpp"
#include "sim/life/control/orders.hpp"
#include "sim/life/economy/economy.hpp"
#include "sim/life/growth/housing.hpp"
#include "sim/life/growth/welfare.hpp"
#include "sim/life/population/population.hpp"
#include "sim/life/population/upbringing.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/people.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// All that comes and goes: ships, their cargo and travellers, settlers, and those who leave.
class Harbour {
public:
    Harbour(const Content& content, const Clock& clock, const Places& places, People& people,
            const Announcer& announcer, const Circumstances& circumstances, Economy& economy,
            const Upbringing& upbringing, Population& population, Orders& orders, Control& control,
            const Housing& housing)
        : content_(content), clock_(clock), places_(places), people_(people), announcer_(announcer),
          circumstances_(circumstances), economy_(economy), upbringing_(upbringing),
          population_(population), orders_(orders), control_(control), housing_(housing) {}

    /// They may decide to leave, with their family.
    void review(uint32_t slot, Random& random);
    /// For someone about to choose. True if they have set off to leave, or have gone.
    bool sees_off(uint32_t slot);
    /// It outdates references to people.
    void run_hour(int64_t hour, const Welfare& town);

    void send_for(uint32_t ship) { is_sent_for_[ship] = 1; }
    void handle(const SendForShip& command, Ticket /*ticket*/) {
        send_for(index_of(command.ship, keys_of(rules_.ships), "ship"));
    }

    void describe_state(Archive& archive);
    void take_over(const Harbour& old, const Translation& translation) {
        is_sent_for_ = translation.ships.of_values(old.is_sent_for_, is_sent_for_);
    }

private:
    /// `no_index` if there is no such place.
    [[nodiscard]] uint32_t draw_place(uint32_t kind, Random& random) const;
    [[nodiscard]] bool is_due(const ShipRule& ship) const;
    void dock(const ShipRule& ship, Random& random);
    [[nodiscard]] Person newcomer_at(uint32_t place);
    void land_settlers(Random& random);

    const Content& content_;
    const Clock& clock_;
    const Places& places_;
    People& people_;
    const Announcer& announcer_;
    const Circumstances& circumstances_;
    Economy& economy_;
    const Upbringing& upbringing_;
    Population& population_;
    Orders& orders_;
    Control& control_;
    const Housing& housing_;
    const GrowthRules& rules_ = content_.growth;
    Vector<uint8_t> is_sent_for_ = Vector<uint8_t>(rules_.ships.size()); // By ship.
};

} // namespace thorp
