#pragma once

#include "sim/life/company.hpp"
#include "sim/protocol/digests.hpp"

namespace thorp {

/// What the planners of streets and of parties are shown, and the parties that come of it.
class Traffic {
public:
    Traffic(const LifeParts& life, Company& company)
        : life_(life), tuning_(life.content.rules.tuning.traffic), company_(company) {}

    [[nodiscard]] Bytes digest_of_streets();
    [[nodiscard]] Bytes digest_of_parties(Time due_at);
    void handle(const Regroup& command, Ticket ticket);

    void describe_state(Archive& archive) {
        archive.field("next_walker", next_slot_, {0, max_people});
    }

private:
    /// Of the next slice of people.
    [[nodiscard]] Vector<uint32_t> take_walkers();
    [[nodiscard]] bool may_regroup(uint32_t slot) const;
    void join(uint32_t slot, uint32_t leader);

    LifeParts life_;
    const TrafficTuning& tuning_;
    Company& company_;
    uint32_t next_slot_ = 0;
};

} // namespace thorp
