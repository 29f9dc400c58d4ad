#pragma once

#include "sim/content/content.hpp"
#include "sim/life/store/groups.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/travel/positions.hpp"
#include "sim/life/travel/spots.hpp"
#include "sim/nav/ground.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// Where groups stand. It is worked out only for those with a member who is watched or ordered.
class Pitches {
public:
    Pitches(const Content& content, const Ground& ground, const Places& places, People& people,
            Groups& groups, const Positions& positions, const Spots& spots)
        : content_(content), ground_(ground), places_(places), people_(people), groups_(groups),
          positions_(positions), spots_(spots) {}

    /// For a group at a place. It does nothing if the group has one.
    void find_pitch_for(uint32_t group);
    /// Gives a member who comes into view a place to stand.
    void find_spot(uint32_t slot);

    /// A free patch of floor for a circle.
    [[nodiscard]] Position pitch_near(const Position& near, uint32_t group) const;
    /// Beside a player if there is one; otherwise their middle, if the first can walk straight
    /// there.
    [[nodiscard]] Position meeting_point(std::span<const uint32_t> slots) const;
    [[nodiscard]] Position place_in_line(uint32_t slot) const;
    /// Where a member's walk to their circle or queue ends. It must have a pitch.
    [[nodiscard]] Position way_in_for(uint32_t slot) const;
    /// Whether a member's circle or queue is no longer where they were walking to.
    [[nodiscard]] bool has_moved_on(uint32_t slot) const;
    /// Bodies notice sooner that someone has walked off, but the others may have none.
    [[nodiscard]] bool is_far_from_circle(uint32_t slot, const Position& position) const;
    [[nodiscard]] float radius_of(const Group& group) const;

private:
    [[nodiscard]] uint32_t rank_of(uint32_t slot) const;
    [[nodiscard]] const Group& group_of(uint32_t slot) const {
        return groups_[people_[slot].membership.group];
    }

    [[nodiscard]] float queue_spacing_m(const Group& queue) const;

    const Content& content_;
    const Ground& ground_;
    const Places& places_;
    People& people_;
    Groups& groups_;
    const Positions& positions_;
    const Spots& spots_;
    const CompanyTuning& tuning_ = content_.rules.tuning.company;
};

} // namespace thorp
