#pragma once

#include "sim/content/content.hpp"
#include "sim/life/control/fact_setter.hpp"
#include "sim/life/control/orders.hpp"
#include "sim/life/economy/estates.hpp"
#include "sim/life/economy/livelihood.hpp"
#include "sim/life/population/population.hpp"
#include "sim/life/population/upbringing.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/diary.hpp"
#include "sim/life/store/opinions.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/store/transitions.hpp"
#include "sim/life/travel/cut_off.hpp"
#include "sim/life/travel/journeys.hpp"
#include "sim/life/travel/positions.hpp"
#include "sim/life/travel/route_queue.hpp"
#include "sim/life/venues/company.hpp"
#include "sim/life/venues/pitches.hpp"
#include "sim/life/venues/usage.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/things/places.hpp"
#include "sim/things/things.hpp"

namespace thorp {

/// The game's powers over a person's being and body: adding, felling, moving and removing them.
class Control {
public:
    Control(const Content& content, const Clock& clock, const Ground& ground, const Places& places,
            Things& things, People& people, const Announcer& announcer,
            const Circumstances& circumstances, Opinions& opinions, const Diary& diary,
            Transitions& transitions, RouteQueue& route_queue, const Positions& positions,
            Journeys& journeys, CutOff& cut_off, Livelihood& livelihood,
            const Upbringing& upbringing, Population& population, const Pitches& pitches,
            Company& company, Usage& usage, Orders& orders, FactSetter& fact_setter,
            Estates& estates)
        : content_(content), clock_(clock), ground_(ground), places_(places), things_(things),
          people_(people), announcer_(announcer), circumstances_(circumstances),
          opinions_(opinions), diary_(diary), transitions_(transitions), route_queue_(route_queue),
          positions_(positions), journeys_(journeys), cut_off_(cut_off), livelihood_(livelihood),
          upbringing_(upbringing), population_(population), pitches_(pitches), company_(company),
          usage_(usage), orders_(orders), fact_setter_(fact_setter), estates_(estates) {}

    void add_handlers(CommandTable& table);
    void handle(const AddPerson& command, Ticket ticket);
    void handle(const SetManners& command, Ticket ticket);
    void handle(const SetLabels& command, Ticket ticket);
    void handle(const HandOver& command, Ticket ticket);
    void handle(const SetCondition& command, Ticket ticket);

    /// Someone comes into a town that is under way.
    uint32_t add(Person person, Ticket ticket = 0);
    void revive(uint32_t slot, Ticket ticket = 0);
    /// `cause` is empty if it is the game's doing.
    void kill(uint32_t slot, std::string_view cause, Ticket ticket = 0);
    void remove(uint32_t slot, Ticket ticket = 0);
    // The first and the last step of that, for someone who takes what they have to another town.
    void enter_in_roll(uint32_t slot, bool is_dead);
    void take_away(uint32_t slot, bool may_come_back, Ticket ticket);

    /// Any body must be there already.
    void warp(uint32_t slot, const Position& position);
    /// The game has moved someone, perhaps away from their seat or their circle.
    void follow_pose(uint32_t slot, const Position& position);
    void follow_body(uint32_t slot);
    /// For someone who has just got a body there.
    void seat(uint32_t slot, const Seat& seat);
    /// They have lost their body, and with it any seat.
    void unseat(uint32_t slot);
    /// Takes a thing away from someone, who goes on without it.
    void dispossess(uint32_t slot, std::string_view reason);

private:
    void knock_out(uint32_t slot, Time span, Ticket ticket);

    const Content& content_;
    const Clock& clock_;
    const Ground& ground_;
    const Places& places_;
    Things& things_;
    People& people_;
    const Announcer& announcer_;
    const Circumstances& circumstances_;
    Opinions& opinions_;
    const Diary& diary_;
    Transitions& transitions_;
    RouteQueue& route_queue_;
    const Positions& positions_;
    Journeys& journeys_;
    CutOff& cut_off_;
    Livelihood& livelihood_;
    const Upbringing& upbringing_;
    Population& population_;
    const Pitches& pitches_;
    Company& company_;
    Usage& usage_;
    Orders& orders_;
    FactSetter& fact_setter_;
    Estates& estates_;
};

} // namespace thorp
