#pragma once

#include "sim/life/life_parts.hpp"

namespace thorp {

/// What an activity earns, costs and teaches. Every coin comes from an account and goes to one.
class Livelihood {
public:
    explicit Livelihood(const LifeParts& life) : life_(life) {}

    /// Their own, and their share of their household's.
    [[nodiscard]] Money means_of(const Person& person) const;

    void begin_activity(uint32_t slot);
    /// Call this once as any activity ends, however it does.
    void end_activity(uint32_t slot);
    /// The difference comes from, or goes to, the world outside.
    void set_money(Person& person, Money money);

    /// Uses a day's goods. Gives the share of the vital ones that they lacked, and of the rest.
    std::pair<float, float> live_a_day(uint32_t slot);
    /// For someone who has died, and has been moved out of their home.
    void bequeath(uint32_t slot);

private:
    void earn(Person& person, float skilled_hours);
    void fill_larder(Person& person);
    void fill_purse(Person& person);
    /// Gives how many of `units` they got.
    float buy(Person& person, uint32_t good, float units);
    float relieve(const Person& person, uint32_t good, float units);

    LifeParts life_;
};

} // namespace thorp
