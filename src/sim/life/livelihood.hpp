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

    void describe_state(Archive& archive) { archive.field("outside", outside_); }

private:
    LifeParts life_;
    Money outside_ = 0;
};

} // namespace thorp
