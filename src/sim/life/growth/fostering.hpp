#pragma once

#include "sim/life/growth/housing.hpp"
#include "sim/life/plans.hpp"

namespace thorp {

/// Sees that no minor lives alone, and that each orphan has a foster parent.
class Fostering {
public:
    struct Peers {
        Population& population;
        Housing& housing;
        Plans& plans;
    };

    Fostering(const LifeParts& life, const Peers& peers) : life_(life), peers_(peers) {}

    /// Sees to those whose household has just lost someone grown.
    void step();
    [[nodiscard]] bool is_quiet() const { return !peers_.population.has_left_behind(); }
    /// For someone about to choose. It tries again for those whom nobody could take in.
    void review(uint32_t slot);

private:
    void see_to(uint32_t child);
    [[nodiscard]] bool has_grown_housemate(uint32_t child) const;
    /// Whether one of the two can come to live with the other.
    [[nodiscard]] bool can_house(uint32_t carer, uint32_t child) const;
    [[nodiscard]] bool can_foster(uint32_t carer, uint32_t child) const;

    // Each gives `no_index` if there is nobody.
    [[nodiscard]] uint32_t find_relative(uint32_t child) const;
    [[nodiscard]] uint32_t find_at(uint32_t home, uint32_t child) const;
    [[nodiscard]] uint32_t find_stranger(uint32_t child) const;

    void bring_together(uint32_t child, uint32_t carer);
    void take_in(uint32_t child, uint32_t carer);

    LifeParts life_;
    Peers peers_;
};

} // namespace thorp
