#pragma once

#include "sim/life/population/presence.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/glimpses.hpp"
#include "sim/life/store/incidents.hpp"

namespace thorp {

/// What one person knows of another's comings and goings. It is worked out when it is asked for,
/// from the days that both have had, so it costs nothing to keep.
class Acquaintance {
public:
    struct Sighting {
        uint32_t place = no_index; ///< If it was near any.
        bool is_beside_place = false;
        Time time = 0; ///< On the calendar.
    };

    Acquaintance(const Content& content, const Clock& clock, const People& people,
                 const Circumstances& circumstances, const Opinions& opinions,
                 const Incidents& incidents, const Glimpses& glimpses, const Presence& presence)
        : content_(content), clock_(clock), people_(people), circumstances_(circumstances),
          opinions_(opinions), incidents_(incidents), glimpses_(glimpses), presence_(presence) {}

    /// Whether they would know the other by sight.
    [[nodiscard]] bool knows(uint32_t slot, uint32_t other) const;
    [[nodiscard]] std::optional<Sighting> last_sighting(uint32_t slot, uint32_t other) const;
    /// Where the other usually is at this hour; `no_index` unless they know them well enough.
    [[nodiscard]] uint32_t haunt_of(uint32_t slot, uint32_t other) const;
    [[nodiscard]] bool knows_of_going(uint32_t slot, const Departed& departed) const;
    /// The place that people would name for a position.
    [[nodiscard]] Sighting landmark_for(const Position& position, Time time) const;

private:
    [[nodiscard]] bool share_a_roof(uint32_t slot, uint32_t other) const;
    [[nodiscard]] uint32_t scheduled_place(const Person& person) const;

    const Content& content_;
    const Clock& clock_;
    const People& people_;
    const Circumstances& circumstances_;
    const Opinions& opinions_;
    const Incidents& incidents_;
    const Glimpses& glimpses_;
    const Presence& presence_;
};

} // namespace thorp
