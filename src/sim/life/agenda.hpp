#pragma once

#include "sim/life/gatherings.hpp"

namespace thorp {

/// Where a schedule or a gathering wants someone, and when they must leave to be there on time. It
/// only reads, so choices can ask it side by side.
class Agenda {
public:
    struct Outlook {
        Shared<Appointment> appointment; ///< Null if nothing is asked of them.
        Time leaves_at = never;          ///< From where they are, for the next.
    };

    Agenda(const LifeParts& life, const Gatherings& gatherings)
        : life_(life), gatherings_(gatherings) {}

    [[nodiscard]] bool concerns(const Person& person) const {
        return person.gathering != 0 || !schedule_of(person).empty();
    }
    /// It moves on to the next appointment if it is time to leave for that.
    [[nodiscard]] Outlook outlook_for(uint32_t slot, const Position& here) const;
    /// For someone who stays here, with the appointment of their situation.
    [[nodiscard]] Time leaves_at(uint32_t slot, const Position& here) const {
        return next_after(slot, here, as_of(life_.people[slot])).leaves_at;
    }

private:
    struct Next {
        Time leaves_at = never;
        Time from = never;
    };

    [[nodiscard]] std::span<const ScheduleEntry> schedule_of(const Person& person) const {
        return person.cast != no_index ? life_.content.cast[person.cast].schedule
                                       : std::span<const ScheduleEntry>();
    }
    [[nodiscard]] Time as_of(const Person& person) const;
    [[nodiscard]] std::optional<Appointment> appointment_at(const Person& person, Time time) const;
    [[nodiscard]] Appointment appointment_of(const Person& person, uint32_t entry, Time from) const;
    [[nodiscard]] Time next_entry_after(const Person& person, Time time) const;
    [[nodiscard]] Next next_after(uint32_t slot, const Position& here, Time time) const;
    [[nodiscard]] Time time_to_allow(uint32_t slot, const Position& here,
                                     const Appointment& appointment) const;

    LifeParts life_;
    const Gatherings& gatherings_;
};

} // namespace thorp
