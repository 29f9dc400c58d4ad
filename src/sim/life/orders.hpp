#pragma once

#include "sim/life/routine.hpp"

namespace thorp {

/// The game's orders, which take the place of a person's own choices. Each ends exactly once.
///
/// `pursue` takes the next step of an order from wherever its person now is. It is called when the
/// order begins, on each arrival and reminder, and after an interruption.
class Orders {
public:
    Orders(const LifeParts& life, Company& company, Usage& usage, Routine& routine)
        : life_(life), company_(company), usage_(usage), routine_(routine) {}

    void handle(const GiveOrder& command, Ticket ticket);

    /// A reaction: an order that someone gives themselves. The game hears nothing of how it ends.
    void give_own(uint32_t slot, const Order& order);

    /// Ends their order, if they have one, as done or else with the reason why not.
    void end(uint32_t slot, std::string_view failure = {});
    /// Likewise; then they stop, and go back to their life or their hold.
    void finish(uint32_t slot, std::string_view failure = {});
    /// Ends their order, and whatever else they were doing.
    void cut_short(uint32_t slot, std::string_view failure);
    /// After anything that came between: goes on with their order, their hold or their own life.
    void resume(uint32_t slot);
    /// They have come to where their order sent them.
    void arrive(uint32_t slot);
    void pursue(uint32_t slot);

    /// For someone who has found no route. True if their order is one that outlasts a lock or an
    /// obstacle, so that they will try again.
    [[nodiscard]] bool wait_for_way(uint32_t slot);
    /// For a zone that has woken: fails the orders to go somewhere in it that has no floor.
    void check_goals_in(uint32_t zone);

    /// Whether their hold lets a friend stop them just now.
    [[nodiscard]] static bool may_stop_for_friend(const Person& person);
    /// Notes where someone who is held must come back to.
    void interrupt(uint32_t slot);
    /// For someone held whose alarm for choosing has rung.
    void mind_needs(uint32_t slot);

private:
    /// Those who can be given the order. The rest are told why not.
    [[nodiscard]] Vector<uint32_t> find_recipients(const GiveOrder& command, Ticket ticket) const;
    [[nodiscard]] std::string_view why_impossible(const GiveOrder& command) const;
    [[nodiscard]] std::string_view why_not_for(uint32_t slot, const GiveOrder& command) const;
    [[nodiscard]] uint32_t verb_of(const GiveOrder& command) const;
    [[nodiscard]] OrderTerms on_floor(OrderTerms terms, OrderKind kind) const;
    void talk(std::span<const uint32_t> slots);
    void start(uint32_t slot, const GiveOrder& command);
    [[nodiscard]] bool leave_for_need(uint32_t slot);
    void stand_by(uint32_t slot);

    void go(uint32_t slot, const Position& goal);
    void set_off(uint32_t slot, const Position& goal, float pace_mps);
    [[nodiscard]] float running_mps(uint32_t slot) const;
    void follow(uint32_t slot, const Position& target);
    void flee(uint32_t slot, const Position& threat);
    void face(uint32_t slot, const Position& towards);

    LifeParts life_;
    Company& company_;
    Usage& usage_;
    Routine& routine_;
};

} // namespace thorp
