#pragma once

#include "sim/life/store/people.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/protocol/reports.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// Says where people are, at any level of detail. Asking about someone on a trip fills a cache of
/// the ground's with its path, so it must not be done in a job.
class Positions {
public:
    /// A path, and how far along it someone is.
    struct Way {
        Shared<Path> path;
        Progress progress;

        [[nodiscard]] const Waypoint& ahead() const { return path->points[progress.next]; }
        [[nodiscard]] const Waypoint& behind() const { return path->points[progress.next - 1]; }
    };

    Positions(const Clock& clock, const Ground& ground, const Places& places,
              const BodyPositions& bodies, const People& people)
        : clock_(clock), ground_(ground), places_(places), bodies_(bodies), people_(people) {}

    /// For someone who travels without a body.
    [[nodiscard]] Way way_of(uint32_t slot, Time time) const;
    [[nodiscard]] Way way_of(uint32_t slot) const { return way_of(slot, clock_.life_now()); }

    [[nodiscard]] Position position_of(uint32_t slot, Time time) const;
    [[nodiscard]] Position position_of(uint32_t slot) const {
        return position_of(slot, clock_.life_now());
    }
    /// Quicker, but only to within a chunk for someone on a coarse leg.
    [[nodiscard]] Position rough_position_of(uint32_t slot, Time time) const {
        const Person& person = people_[slot];
        return person.detail != Detail::embodied && person.doing != Doing::travelling
                   ? person.position
                   : rough_position_of_mover(slot, time);
    }
    [[nodiscard]] Position rough_position_of(uint32_t slot) const {
        return rough_position_of(slot, clock_.life_now());
    }
    /// Likewise, but it takes a trip to run straight, and so needs no path. It will do to tell who
    /// is near whom, of those who are going the same way.
    [[nodiscard]] Position progress_of(uint32_t slot, Time time) const {
        const Person& person = people_[slot];
        return person.is_on_a_trip() ? Position{mix(person.position.at, person.journey.goal.at,
                                                    share_of_trip(person, time)),
                                                person.position.z}
                                     : rough_position_of(slot, time);
    }
    /// False only for someone on a trip that cannot be so near just then. It needs no path.
    [[nodiscard]] bool may_be_near(uint32_t slot, const Position& centre, float radius_m,
                                   Time time) const;

    /// Their position, but never in the middle of a ladder or a ferry.
    [[nodiscard]] Position stopping_place(uint32_t slot) const;
    /// The way that they look. Nothing for someone who has no spot of their own.
    [[nodiscard]] std::optional<Vec2> gaze_of(uint32_t slot) const;
    [[nodiscard]] float speed_of(uint32_t slot) const {
        const Person& person = people_[slot];
        if (person.detail == Detail::embodied) {
            return length(bodies_.velocity_of(slot));
        }
        return person.doing == Doing::travelling ? person.journey.speed_mps : 0;
    }
    [[nodiscard]] bool is_on_link(uint32_t slot) const;
    [[nodiscard]] bool is_indoors(const Person& person) const {
        return person.present_at != no_index && places_[person.present_at].indoors;
    }

private:
    /// A trip ends when its alarm rings.
    [[nodiscard]] static float share_of_trip(const Person& person, Time time) {
        const Time departed_at = person.journey.departed_at;
        return person.wake_at != never && person.wake_at > departed_at
                   ? saturate(static_cast<float>(time - departed_at) /
                              static_cast<float>(person.wake_at - departed_at))
                   : 1;
    }
    [[nodiscard]] Position rough_position_of_mover(uint32_t slot, Time time) const;

    const Clock& clock_;
    const Ground& ground_;
    const Places& places_;
    const BodyPositions& bodies_;
    const People& people_;
};

} // namespace thorp
