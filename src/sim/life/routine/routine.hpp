#pragma once

#include "sim/content/content.hpp"
#include "sim/life/economy/livelihood.hpp"
#include "sim/life/routine/agenda.hpp"
#include "sim/life/routine/situations.hpp"
#include "sim/life/routine/temptations.hpp"
#include "sim/life/rules/choice.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/diary.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/store/transitions.hpp"
#include "sim/life/travel/cut_off.hpp"
#include "sim/life/travel/journeys.hpp"
#include "sim/life/travel/positions.hpp"
#include "sim/life/venues/company.hpp"
#include "sim/life/venues/crafts.hpp"
#include "sim/life/venues/usage.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// Forgets the activity that someone has ended. Their situation must have been taken.
inline void clear_activity(Person& person) {
    person.activity = no_index;
    person.began_at = person.chooses_at = never;
    person.next_occasion = Occasion::finished;
    person.keeps_appointment = false;
}

/// A person's own life, between choices: they go to what they chose, and do it.
class Routine {
public:
    Routine(const Content& content, const Clock& clock, Places& places, People& people,
            const Announcer& announcer, const Diary& diary, Transitions& transitions,
            const Chooser& chooser, const Positions& positions, Journeys& journeys, CutOff& cut_off,
            Livelihood& livelihood, Company& company, Usage& usage, const Agenda& agenda,
            const Situations& situations, Shops& shops, Crafts& crafts, Temptations& temptations)
        : content_(content), clock_(clock), places_(places), people_(people), announcer_(announcer),
          diary_(diary), transitions_(transitions), chooser_(chooser), positions_(positions),
          journeys_(journeys), cut_off_(cut_off), livelihood_(livelihood), company_(company),
          usage_(usage), agenda_(agenda), situations_(situations), shops_(shops), crafts_(crafts),
          temptations_(temptations) {}

    /// Takes room for what they chose, or else chooses again, and sets off or begins.
    void commit(uint32_t slot, Intent intent);
    /// They have come to the place of their activity.
    void arrive(uint32_t slot);
    /// They have all come to one place for one activity.
    void arrive_together(std::span<const uint32_t> slots);
    /// There is no way to the activity that they chose.
    void choose_otherwise(uint32_t slot);

    /// For when what is asked of someone may have changed. If it has, they soon choose again.
    void reconsider(uint32_t slot);
    /// Works out anew when they must leave what they are at.
    void retime(uint32_t slot);
    /// Has someone who is about their own life choose again soon.
    void think_again(uint32_t slot, Occasion occasion);
    /// For when a variable has changed. If it bars what they are at, they soon leave.
    void leave_if_shut_out(uint32_t slot);
    /// Sends a small child after someone who has just set off.
    void tag_along(uint32_t child, uint32_t minder);
    void set_need(uint32_t slot, uint32_t need, float level);
    /// For someone who is held: sets off to meet a need, if one is urgent and can be met.
    bool meet_urgent_need(uint32_t slot);

    /// Drops their activity, their place, their company and any thing that they use.
    void break_off(uint32_t slot);
    /// After anything that came between: goes on with what they had chosen, or soon chooses.
    void carry_on(uint32_t slot);

private:
    [[nodiscard]] bool take_room(uint32_t slot, const Intent& intent);
    void go_to_activity(uint32_t slot);
    void begin(uint32_t slot);
    [[nodiscard]] Time end_of_stay(uint32_t slot) const;

    const Content& content_;
    const Clock& clock_;
    Places& places_;
    People& people_;
    const Announcer& announcer_;
    const Diary& diary_;
    Transitions& transitions_;
    const Chooser& chooser_;
    const Positions& positions_;
    Journeys& journeys_;
    CutOff& cut_off_;
    Livelihood& livelihood_;
    Company& company_;
    Usage& usage_;
    const Agenda& agenda_;
    const Situations& situations_;
    Shops& shops_;
    Crafts& crafts_;
    Temptations& temptations_;
};

} // namespace thorp
