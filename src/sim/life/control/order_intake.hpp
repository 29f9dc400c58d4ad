#pragma once

#include "sim/life/control/orders.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/groups.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/travel/journeys.hpp"
#include "sim/life/venues/company.hpp"
#include "sim/life/venues/usage.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/things/things.hpp"

namespace thorp {

/// Takes the game's orders: refuses those that cannot be given, and starts the rest.
class OrderIntake {
public:
    OrderIntake(const Clock& clock, const Ground& ground, const Things& things,
                const People& people, const Announcer& announcer, const Groups& groups,
                Journeys& journeys, Company& company, Usage& usage, Orders& orders)
        : clock_(clock), ground_(ground), things_(things), people_(people), announcer_(announcer),
          groups_(groups), journeys_(journeys), company_(company), usage_(usage), orders_(orders) {}

    void handle(const GiveOrder& command, Ticket ticket);
    /// For a zone that has woken: fails the orders to go somewhere in it that has no floor.
    void check_goals_in(uint32_t zone);

private:
    /// Those who can be given the order. The rest are told why not.
    [[nodiscard]] Vector<uint32_t> find_recipients(const GiveOrder& command, Ticket ticket) const;
    [[nodiscard]] std::string_view why_impossible(const GiveOrder& command) const;
    [[nodiscard]] std::string_view why_not_for(uint32_t slot, const GiveOrder& command) const;
    [[nodiscard]] uint32_t verb_of(const GiveOrder& command) const;
    [[nodiscard]] OrderTerms on_floor(OrderTerms terms, OrderKind kind) const;
    void talk(std::span<const uint32_t> slots);
    void start(uint32_t slot, const GiveOrder& command);

    const Clock& clock_;
    const Ground& ground_;
    const Things& things_;
    const People& people_;
    const Announcer& announcer_;
    const Groups& groups_;
    Journeys& journeys_;
    Company& company_;
    Usage& usage_;
    Orders& orders_;
};

} // namespace thorp
