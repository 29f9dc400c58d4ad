#pragma once

#include "sim/life/routine.hpp"

namespace thorp {

/// The game's orders, which take the place of a person's own choices. Each ends exactly once.
class Orders {
public:
    Orders(const LifeParts& life, Company& company, Routine& routine)
        : life_(life), company_(company), routine_(routine) {}

    void handle(const GiveOrder& command, Ticket ticket);

    /// Ends their order, if they have one, as done or else with the reason why not.
    void end(uint32_t slot, std::string_view failure = {});

private:
    /// Those who can be given the order. The rest are told why not.
    [[nodiscard]] Vector<uint32_t> find_recipients(const GiveOrder& command, Ticket ticket) const;
    [[nodiscard]] std::string_view why_impossible(const GiveOrder& command) const;
    void begin(uint32_t slot, const GiveOrder& command, Ticket ticket);
    void fail(uint32_t slot, std::string_view reason);
    void go(std::span<const uint32_t> slots, const Position& goal);
    void talk(std::span<const uint32_t> slots);
    void join(std::span<const uint32_t> slots, uint32_t host);

    LifeParts life_;
    Company& company_;
    Routine& routine_;
};

} // namespace thorp
