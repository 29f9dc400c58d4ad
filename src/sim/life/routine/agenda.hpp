#pragma once

#include "sim/content/content.hpp"
#include "sim/life/routine/gatherings.hpp"
#include "sim/life/rules/keys.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/travel/positions.hpp"
#include "sim/life/travel/search_budget.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// Where a schedule or a gathering wants someone, and when they must leave to be there on time. Its
/// times are on the calendar. It may search for a route, so it must not be asked in a job.
class Agenda {
public:
    struct Outlook {
        Shared<Appointment> appointment; ///< Null if nothing is asked of them.
        Time leaves_at = never;          ///< From where they are, for the next.
    };

    Agenda(const Content& content, const Clock& clock, const Ground& ground, const Places& places,
           const People& people, const Circumstances& circumstances, const Keys& keys,
           SearchBudget& budget, const Gatherings& gatherings, const Matcher& matcher,
           const Positions& positions)
        : content_(content), clock_(clock), ground_(ground), places_(places), people_(people),
          circumstances_(circumstances), keys_(keys), budget_(budget), gatherings_(gatherings),
          matcher_(matcher), positions_(positions) {}

    [[nodiscard]] bool concerns(const Person& person) const {
        return (person.gathering != 0 || !schedule_of(person).empty()) &&
               !is_confined(content_.rules, person);
    }
    /// It moves on to the next appointment if it is time to leave for that.
    [[nodiscard]] Outlook outlook_for(uint32_t slot, const Position& here) const;
    /// For someone who stays here, with the appointment of their situation.
    [[nodiscard]] Time leaves_at(uint32_t slot, const Position& here) const;

private:
    struct Next {
        Time leaves_at = never;
        Time from = never;
    };

    [[nodiscard]] std::span<const ScheduleEntry> schedule_of(const Person& person) const {
        return person.cast != no_index ? content_.cast[person.cast].schedule
                                       : std::span<const ScheduleEntry>();
    }
    [[nodiscard]] Time as_of(const Person& person) const;
    [[nodiscard]] std::optional<Appointment> appointment_at(const Person& person, Time time) const;
    [[nodiscard]] Appointment appointment_of(const Person& person, uint32_t entry, Time from) const;
    [[nodiscard]] bool counts(const Person& person, const ScheduleEntry& entry,
                              const Date& date) const;
    void aim_visit(const Person& person, uint32_t host, Appointment& appointment) const;
    [[nodiscard]] Time next_entry_after(const Person& person, Time time) const;
    [[nodiscard]] Next next_after(uint32_t slot, const Position& here, Time time) const;
    [[nodiscard]] Time time_to_allow(uint32_t slot, const Position& here,
                                     const Appointment& appointment) const;
    [[nodiscard]] float seconds_to_walk(uint32_t slot, const Position& here, const Position& goal,
                                        bool is_one_of_many) const;

    const Content& content_;
    const Clock& clock_;
    const Ground& ground_;
    const Places& places_;
    const People& people_;
    const Circumstances& circumstances_;
    const Keys& keys_;
    SearchBudget& budget_;
    const Gatherings& gatherings_;
    const Matcher& matcher_;
    const Positions& positions_;
};

} // namespace thorp
