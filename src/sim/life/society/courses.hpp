#pragma once

#include "sim/life/society/consequences.hpp"

namespace thorp {

/// The course of a status, of a person or of a place: it comes, spreads, worsens, heals, kills or
/// runs out.
class Courses {
public:
    Courses(const Content& content, const Clock& clock, const Places& places, People& people,
            const Circumstances& circumstances, Premises& premises, const Matcher& matcher,
            const Presence& presence, Statuses& statuses, PlaceStatuses& place_statuses,
            Consequences& consequences)
        : content_(content), clock_(clock), places_(places), people_(people),
          circumstances_(circumstances), premises_(premises), matcher_(matcher),
          presence_(presence), statuses_(statuses), place_statuses_(place_statuses),
          consequences_(consequences) {}

    /// For someone with a status that is due to change. They may be dead afterwards.
    void go_on(uint32_t slot);
    /// Likewise, for all such places.
    void step();
    [[nodiscard]] Time quiet_until() const {
        return premises_.changes().empty()
                   ? never
                   : clock_.when_calendar_reaches(premises_.changes()[0].first);
    }

    /// Gives and takes the statuses that go by a pattern; and on a new day, those that come by
    /// chance.
    void review(uint32_t slot, bool is_new_day);
    /// Gives places those that come by chance.
    void run_hour(int64_t hour);

private:
    /// A person, or else a place.
    struct Bearer {
        uint32_t slot = no_index;
        uint32_t place = no_index;
    };

    [[nodiscard]] StatusTable::List statuses_of(Bearer bearer);
    /// A new town is left as it was written for a while, by all that is built in.
    [[nodiscard]] bool may_break_out(const StatusRule& rule) const {
        return !rule.is_built_in || circumstances_.has_settled();
    }
    void go_on(Bearer bearer);
    void turn(Bearer bearer, Status& status);
    /// `next` may be `no_index`.
    void replace(Bearer bearer, uint32_t kind, uint32_t next);
    void run_out(Bearer bearer, uint32_t kind);
    void spread_among_people(uint32_t slot, uint32_t kind, Random& random);
    void spread_among_places(uint32_t place, uint32_t kind, Random& random);

    const Content& content_;
    const Clock& clock_;
    const Places& places_;
    People& people_;
    const Circumstances& circumstances_;
    Premises& premises_;
    const Matcher& matcher_;
    const Presence& presence_;
    Statuses& statuses_;
    PlaceStatuses& place_statuses_;
    Consequences& consequences_;
    const Vector<StatusRule>& rules_ = content_.rules.statuses;
    Vector<uint32_t> near_;
};

} // namespace thorp
