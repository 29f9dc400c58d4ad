#pragma once

#include "sim/content/content.hpp"
#include "sim/life/store/incidents.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/travel/positions.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/things/places.hpp"
#include "sim/things/things.hpp"

namespace thorp {

struct Witness {
    uint32_t slot = 0;
    Source source = Source::saw;
    bool knows_culprit = false;
    bool is_startled = false; ///< They heard it, and turn to look.
    float sureness = 1;       ///< Of who it was.
};

/// Says who is in a position to notice an incident.
class Witnesses {
public:
    Witnesses(const Content& content, const Clock& clock, const Ground& ground,
              const Places& places, const Things& things, const People& people,
              const Positions& positions)
        : content_(content), clock_(clock), ground_(ground), places_(places), things_(things),
          people_(people), positions_(positions) {}

    /// Those who see or hear it as it happens or, if it `is_over`, who now come upon it. In order
    /// of slot.
    [[nodiscard]] Vector<Witness> find(const Incident& incident, bool is_over) const;
    /// Likewise as it happens, but of these people alone, who are in order of slot.
    [[nodiscard]] Vector<Witness> find_among(const Incident& incident,
                                             std::span<const uint32_t> slots) const;
    /// The building with no floor that a position lies in, or `no_index`. Its door stands for all
    /// of it, unless `victim`, who may be `no_index`, shows on which side of the door it was.
    [[nodiscard]] uint32_t building_at(const Position& position, uint32_t victim) const;

private:
    /// One incident, of which each person in turn is asked what they notice.
    struct Canvass {
        const Incident& incident;
        const IncidentRule& rule;
        bool is_over;

        [[nodiscard]] float range_m() const {
            return is_over ? rule.sight_m
                           : std::max({rule.sight_m, rule.loudest_m(), rule.wakes_m});
        }
    };

    [[nodiscard]] std::optional<Witness> ask(const Canvass& canvass, uint32_t slot) const;
    [[nodiscard]] bool is_dark_at(const Incident& incident) const;
    [[nodiscard]] bool has_outline(uint32_t place) const;
    [[nodiscard]] bool is_inside_with(const Incident& incident, const Person& person,
                                      const Position& position) const;
    [[nodiscard]] bool is_open_to(const Incident& incident, const Person& person,
                                  const Position& position) const;
    [[nodiscard]] bool faces(const Incident& incident, uint32_t slot, const Position& position,
                             Vec2 at) const;
    [[nodiscard]] Witness as_victim(const Canvass& canvass, uint32_t slot,
                                    const Position& position) const;
    [[nodiscard]] std::optional<Witness> as_bystander(const Canvass& canvass, uint32_t slot,
                                                      const Position& position, float metres) const;

    const Content& content_;
    const Clock& clock_;
    const Ground& ground_;
    const Places& places_;
    const Things& things_;
    const People& people_;
    const Positions& positions_;
};

} // namespace thorp
