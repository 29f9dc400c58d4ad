#pragma once

#include "sim/content/content.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/encounters.hpp"
#include "sim/life/store/groups.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/store/transitions.hpp"
#include "sim/life/travel/journeys.hpp"
#include "sim/life/travel/positions.hpp"
#include "sim/life/travel/spots.hpp"
#include "sim/life/venues/casting.hpp"
#include "sim/life/venues/pitches.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// Who talks, walks and queues with whom. It is the same watched or not, except that those who are
/// watched have to walk over. How they stand once there is the business of manners/.
class Company {
public:
    Company(const Content& content, const Clock& clock, Ground& ground, const Places& places,
            People& people, const Circumstances& circumstances, Groups& groups,
            Encounters& encounters, Transitions& transitions, Positions& positions,
            const Spots& spots, Journeys& journeys, Pitches& pitches, const Casting& casting)
        : content_(content), clock_(clock), ground_(ground), places_(places), people_(people),
          circumstances_(circumstances), groups_(groups), encounters_(encounters),
          transitions_(transitions), positions_(positions), spots_(spots), journeys_(journeys),
          pitches_(pitches), casting_(casting) {}

    /// For someone who has begun an activity: they may queue, or look for someone to talk to.
    void settle_in(uint32_t slot);
    /// Likewise, but they do not queue.
    void mingle(uint32_t slot);
    /// Turns those who came to a place together into a conversation there.
    void stay_together(std::span<const uint32_t> slots);
    /// For someone who has been served.
    void leave_counter(uint32_t slot);
    /// Whether their turn or their chat is over, or everyone else has gone.
    [[nodiscard]] bool is_over(uint32_t slot) const {
        return people_[slot].membership.until <= clock_.life_now() ||
               transitions_.is_abandoned(slot);
    }

    /// Brings people who are in no group together, for as long as no other order comes.
    void gather(std::span<const uint32_t> slots);
    /// Likewise, for a short while, and out of the way.
    void stop_for_chat(uint32_t first, uint32_t second);
    /// Sends someone to `host`'s conversation, which is opened if need be. False if it is full.
    [[nodiscard]] bool send_to_join(uint32_t slot, uint32_t host);
    /// Takes in someone who already stands at `host`'s circle.
    void admit(uint32_t slot, uint32_t host);
    /// Whether they would walk with anyone of their own accord.
    [[nodiscard]] bool keeps_company(uint32_t slot) const {
        return circumstances_.runs(System::parties, people_[slot]);
    }
    /// Both must have just set off for the same goal.
    void walk_together(uint32_t leader, uint32_t companion, float haste = 1);

    /// Sends a member to their circle or queue.
    void approach(uint32_t slot);
    /// Ends a journey to a circle or queue. False if that has moved, and they have gone after it.
    [[nodiscard]] bool reach(uint32_t slot);
    void split_if_too_large(uint32_t group);
    /// Notes where the bodies have carried a member's circle.
    void move_circle(uint32_t slot, Vec2 middle);

private:
    [[nodiscard]] bool must_queue(const Person& person) const;
    [[nodiscard]] bool join_queue(uint32_t slot);

    /// `no_index` if none at their place would have them.
    [[nodiscard]] uint32_t draw_circle(uint32_t slot, Random& random) const;
    [[nodiscard]] bool has_rival_in(uint32_t slot, const Group& group) const;
    [[nodiscard]] uint32_t draw_size(Random& random) const;
    uint32_t open_conversation(uint32_t founder, uint32_t place, uint32_t wanted_size);
    void note_arrival(uint32_t slot);

    const Content& content_;
    const Clock& clock_;
    Ground& ground_;
    const Places& places_;
    People& people_;
    const Circumstances& circumstances_;
    Groups& groups_;
    Encounters& encounters_;
    Transitions& transitions_;
    Positions& positions_;
    const Spots& spots_;
    Journeys& journeys_;
    Pitches& pitches_;
    const Casting& casting_;
    const CompanyTuning& tuning_ = content_.rules.tuning.company;
};

} // namespace thorp
