#pragma once

#include "sim/content/content.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/groups.hpp"
#include "sim/life/store/opinions.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/store/transitions.hpp"
#include "sim/life/travel/journeys.hpp"
#include "sim/life/travel/positions.hpp"
#include "sim/life/venues/company.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/protocol/digests.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// What the planners of streets and of parties are shown, and the parties that come of it.
class Traffic {
public:
    Traffic(const Content& content, const Clock& clock, const Ground& ground, const Places& places,
            People& people, const Circumstances& circumstances, const Groups& groups,
            const Opinions& opinions, Transitions& transitions, const Positions& positions,
            Journeys& journeys, Company& company)
        : content_(content), clock_(clock), ground_(ground), places_(places), people_(people),
          circumstances_(circumstances), groups_(groups), opinions_(opinions),
          transitions_(transitions), positions_(positions), journeys_(journeys), company_(company) {
    }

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
    [[nodiscard]] bool may_change_company(const PartyDigest::Walker& walker,
                                          std::span<const PartyDigest::Walker> together) const;
    void join(uint32_t slot, uint32_t leader);

    const Content& content_;
    const Clock& clock_;
    const Ground& ground_;
    const Places& places_;
    People& people_;
    const Circumstances& circumstances_;
    const Groups& groups_;
    const Opinions& opinions_;
    Transitions& transitions_;
    const Positions& positions_;
    Journeys& journeys_;
    Company& company_;
    const TrafficTuning& tuning_ = content_.rules.tuning.traffic;
    uint32_t next_slot_ = 0;
};

} // namespace thorp
