#pragma once

#include "sim/content/content.hpp"
#include "sim/life/rules/keys.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/groups.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/store/transitions.hpp"
#include "sim/life/travel/journeys.hpp"
#include "sim/life/travel/positions.hpp"
#include "sim/life/travel/search_budget.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/things/places.hpp"
#include "sim/things/things.hpp"

namespace thorp {

/// A free slot of a thing, and the floor by it.
struct Seat {
    uint32_t thing = 0;
    uint32_t verb = 0;
    uint32_t slot = 0;
    Position position;
    float facing = 0;
};

/// A person's use of a thing: walking up to it, claiming it, and entering, holding and leaving its
/// slot. Functions that can fail give the reason, or else empty text.
class Usage {
public:
    Usage(const Content& content, const Clock& clock, const Ground& ground, const Places& places,
          Things& things, People& people, const Announcer& announcer, const Groups& groups,
          Transitions& transitions, const Keys& keys, SearchBudget& budget,
          const Positions& positions, Journeys& journeys)
        : content_(content), clock_(clock), ground_(ground), places_(places), things_(things),
          people_(people), announcer_(announcer), groups_(groups), transitions_(transitions),
          keys_(keys), budget_(budget), positions_(positions), journeys_(journeys) {}

    [[nodiscard]] std::string_view why_not(uint32_t slot, uint32_t thing, uint32_t verb,
                                           bool approaches) const;
    [[nodiscard]] std::string_view begin(uint32_t slot, uint32_t thing, uint32_t verb, Time span);
    /// For someone who has walked up to it.
    [[nodiscard]] std::string_view claim(uint32_t slot);
    /// For someone with a body who has begun an activity. False if nothing there is of use to it.
    bool look_for_thing(uint32_t slot, uint32_t other_than = no_index) {
        return people_[slot].detail == Detail::embodied && use_nearest_thing(slot, other_than);
    }
    /// For someone who is about to get a body: where they would be by now, had they had one all
    /// along.
    [[nodiscard]] std::optional<Seat> seat_for(uint32_t slot) const;
    void put_in(uint32_t slot, const Seat& seat);
    /// For a walker who has come to a door that is shut.
    void open_on_the_way(uint32_t slot, uint32_t thing);

    [[nodiscard]] std::string_view take_verdict(const Things::Verdict& verdict);
    /// Moves on to the next phase, when their reminder rings.
    void go_on(uint32_t slot);

    /// Refuses a state in which people and things disagree.
    void check() const;

private:
    bool use_nearest_thing(uint32_t slot, uint32_t other_than);
    /// The nearest with room that their activity has a use for; or `no_index`.
    [[nodiscard]] uint32_t find_thing(uint32_t slot, uint32_t other_than) const;
    [[nodiscard]] bool offers(uint32_t thing, std::string_view verb, uint32_t slot) const;
    [[nodiscard]] uint32_t count_coming_to(uint32_t thing, const Position& middle,
                                           float radius_m) const;
    void announce(uint32_t slot, uint32_t thing, uint32_t verb) const;
    [[nodiscard]] bool has_key(uint32_t slot, uint32_t thing) const;
    [[nodiscard]] Position approach_to(uint32_t slot, uint32_t thing) const;
    void enter_phase(uint32_t slot, UsePhase phase, Time reminder);

    const Content& content_;
    const Clock& clock_;
    const Ground& ground_;
    const Places& places_;
    Things& things_;
    People& people_;
    const Announcer& announcer_;
    const Groups& groups_;
    Transitions& transitions_;
    const Keys& keys_;
    SearchBudget& budget_;
    const Positions& positions_;
    Journeys& journeys_;
};

} // namespace thorp
