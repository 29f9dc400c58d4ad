#pragma once

#include "sim/life/population/population.hpp"
#include "sim/life/travel/positions.hpp"
#include "sim/things/things.hpp"

namespace thorp {

/// Says who is with whom: at one place, or standing near by out of doors.
class Presence {
public:
    Presence(const Content& content, const Places& places, const Things& things,
             const People& people, const Positions& positions, const Population& population);

    /// Appends those who have come to it, in no fixed order.
    void list_at(uint32_t place, Vector<uint32_t>& slots) const;
    /// Replaces `slots` with all the others who are where someone is, in order of slot.
    void list_round(uint32_t slot, Vector<uint32_t>& slots) const;
    /// The one that they have come to, or else the one that they stand in or at the door of; or
    /// `no_index`.
    [[nodiscard]] uint32_t place_of(uint32_t slot) const;
    /// The one whose edge is nearest, within so many metres; or `no_index`.
    [[nodiscard]] uint32_t place_near(const Position& position, float metres) const;
    [[nodiscard]] bool is_at(uint32_t slot, uint32_t place) const;
    /// Whether two are at one place, or else within so many metres with no wall between.
    [[nodiscard]] bool are_together(uint32_t first, uint32_t second, float metres) const;
    /// In a straight line, up and down too; `far_away` between zones.
    [[nodiscard]] float metres_between(uint32_t first, uint32_t second) const;

private:
    void list_standing_near(const Position& middle, float radius_m, bool with_places,
                            Vector<uint32_t>& slots) const;

    const Content& content_;
    const Places& places_;
    const Things& things_;
    const People& people_;
    const Positions& positions_;
    const Population& population_;
    const SocietyTuning& tuning_ = content_.rules.tuning.society;
    Vector<uint32_t> kindless_; // The written places that no list of the nearest has.
};

} // namespace thorp
