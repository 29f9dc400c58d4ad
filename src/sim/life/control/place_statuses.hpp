#pragma once

#include "sim/life/control/plans.hpp"

namespace thorp {

/// Gives places statuses and takes them away. One may shut the place, and call the neighbours.
class PlaceStatuses {
public:
    PlaceStatuses(const Content& content, const Clock& clock, const Places& places, People& people,
                  const Announcer& announcer, const Circumstances& circumstances,
                  Premises& premises, const Matcher& matcher, const Positions& positions,
                  Routine& routine, Plans& plans)
        : content_(content), clock_(clock), places_(places), people_(people), announcer_(announcer),
          circumstances_(circumstances), premises_(premises), matcher_(matcher),
          positions_(positions), routine_(routine), plans_(plans) {}

    [[nodiscard]] bool can_catch(uint32_t place, uint32_t kind) const;
    /// `days` is 0 for as long as usual. One that it has is never shortened by this.
    void give(uint32_t place, uint32_t kind, float days = 0, Ticket ticket = 0);
    /// False if it did not have it.
    bool take(uint32_t place, uint32_t kind, Ticket ticket = 0);
    [[nodiscard]] Random random_for(uint32_t place, uint32_t kind) const {
        return {hash_combine(circumstances_.seed + kind, hash_text(places_[place].key)),
                Purpose::status, static_cast<uint64_t>(clock_.life_now())};
    }

    void handle(const SetPlaceStatus& command, Ticket ticket);

private:
    [[nodiscard]] String gathering_for(uint32_t place, uint32_t kind) const;
    void turn_out(uint32_t place);
    void call_neighbours(uint32_t place, const Status& status);

    const Content& content_;
    const Clock& clock_;
    const Places& places_;
    People& people_;
    const Announcer& announcer_;
    const Circumstances& circumstances_;
    Premises& premises_;
    const Matcher& matcher_;
    const Positions& positions_;
    Routine& routine_;
    Plans& plans_;
    const Vector<StatusRule>& rules_ = content_.rules.statuses;
};

} // namespace thorp
