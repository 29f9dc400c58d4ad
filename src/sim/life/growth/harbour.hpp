#pragma once

#include "sim/life/control.hpp"
#include "sim/life/growth/census.hpp"
#include "sim/life/growth/housing.hpp"
#include "sim/life/orders.hpp"

namespace thorp {

/// All that comes and goes: ships, their cargo and travellers, settlers, and those who leave.
class Harbour {
public:
    struct Peers {
        Population& population;
        Housing& housing;
        Control& control;
        Orders& orders;
    };

    Harbour(const LifeParts& life, const Peers& peers, const uint64_t& seed)
        : life_(life), rules_(life.content.growth), peers_(peers), seed_(seed),
          is_sent_for_(rules_.ships.size()) {}

    /// They may decide to leave, with their family.
    void review(uint32_t slot, Random& random);
    /// For someone about to choose. True if they have set off to leave, or have gone.
    bool sees_off(uint32_t slot);
    /// It outdates references to people.
    void run_hour(int64_t hour, const Census& town);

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

    LifeParts life_;
    const GrowthRules& rules_;
    Peers peers_;
    const uint64_t& seed_;
    Vector<uint8_t> is_sent_for_; // By ship.
};

} // namespace thorp
