#pragma once

#include "sim/content/content.hpp"
#include "sim/life/economy/economy.hpp"
#include "sim/life/economy/livelihood.hpp"
#include "sim/life/growth/buildings.hpp"
#include "sim/life/growth/factions.hpp"
#include "sim/life/growth/families.hpp"
#include "sim/life/growth/fostering.hpp"
#include "sim/life/growth/harbour.hpp"
#include "sim/life/growth/households.hpp"
#include "sim/life/growth/housing.hpp"
#include "sim/life/growth/ledger.hpp"
#include "sim/life/growth/marriages.hpp"
#include "sim/life/growth/succession.hpp"
#include "sim/life/growth/traffic.hpp"
#include "sim/life/growth/travels.hpp"
#include "sim/life/society/courses.hpp"
#include "sim/life/society/friendships.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/people.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// All that changes a town for good. Each person is reviewed once a day, as they come to choose;
/// the town itself, once an hour; and the rest comes from planners.
class Growth {
public:
    Growth(const Content& content, const Clock& clock, const Places& places, People& people,
           const Announcer& announcer, const Circumstances& circumstances, Economy& economy,
           Livelihood& livelihood, Housing& housing, Fostering& fostering, Households& households,
           Marriages& marriages, Friendships& friendships, Families& families, Harbour& harbour,
           Buildings& buildings, Factions& factions, Traffic& traffic, const Ledger& ledger,
           Estates& estates, Courses& courses, Successions& successions, Travels& travels)
        : content_(content), clock_(clock), places_(places), people_(people), announcer_(announcer),
          circumstances_(circumstances), economy_(economy), livelihood_(livelihood),
          housing_(housing), fostering_(fostering), households_(households), marriages_(marriages),
          friendships_(friendships), families_(families), harbour_(harbour), buildings_(buildings),
          factions_(factions), traffic_(traffic), ledger_(ledger), estates_(estates),
          courses_(courses), successions_(successions), travels_(travels) {}

    /// For a new town, once its people are there.
    void populate();
    /// Runs the grid line that the clock stands on, before anyone wakes: this is the one moment at
    /// which life adds people, so it never reuses the slot of someone who still has a body.
    void step(FunctionRef<void()> follow_ground) {
        if (!fostering_.is_quiet()) {
            fostering_.step();
        }
        if (clock_.calendar_now() >= next_hour_at_) {
            run_hour(follow_ground);
        }
    }
    [[nodiscard]] Time quiet_until() const {
        return fostering_.is_quiet() ? clock_.when_calendar_reaches(next_hour_at_) : 0;
    }

    /// They may be dead afterwards.
    void review(uint32_t slot);

    /// Empty if there is nothing to plan.
    [[nodiscard]] Bytes take_digest(const PlannerRule& planner, Time due_at);

    void add_handlers(CommandTable& table);
    void handle(const PayTreasury& command, Ticket ticket);
    void describe_state(Archive& archive);
    void take_over(const Growth& old, const Translation& translation);

private:
    void run_hour(FunctionRef<void()> follow_ground);
    void grow_older(uint32_t slot);
    void weigh_lot(uint32_t slot);

    const Content& content_;
    const Clock& clock_;
    const Places& places_;
    People& people_;
    const Announcer& announcer_;
    const Circumstances& circumstances_;
    Economy& economy_;
    Livelihood& livelihood_;
    Housing& housing_;
    Fostering& fostering_;
    Households& households_;
    Marriages& marriages_;
    Friendships& friendships_;
    Families& families_;
    Harbour& harbour_;
    Buildings& buildings_;
    Factions& factions_;
    Traffic& traffic_;
    const Ledger& ledger_;
    Estates& estates_;
    Courses& courses_;
    Successions& successions_;
    Travels& travels_;
    TownWelfare today_{content_};
    TownWelfare yesterday_{content_};
    Time next_hour_at_ = 0; // On the calendar.
};

} // namespace thorp
