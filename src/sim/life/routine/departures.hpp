#pragma once

#include "sim/content/content.hpp"
#include "sim/life/store/groups.hpp"
#include "sim/life/store/opinions.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/travel/router.hpp"
#include "sim/life/venues/company.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// Makes parties of those who set off from one place at one time. A party goes to the nearest of
/// its members' places, if that is not far out of the others' way, and they go on from there.
class Departures {
public:
    Departures(const Content& content, const Places& places, People& people, const Groups& groups,
               const Opinions& opinions, Router& router, Company& company)
        : content_(content), places_(places), people_(people), groups_(groups), opinions_(opinions),
          router_(router), company_(company) {}

    /// Of these people, it takes those who have just set off from a place.
    void leave_together(std::span<const uint32_t> slots);
    /// For what is left of a party, who have just set off again from the place that it came to.
    void go_on_together(std::span<const uint32_t> slots, uint32_t place);

private:
    struct Leaver {
        uint32_t from = 0;
        float metres = 0; ///< To their own place.
        uint32_t slot = 0;

        friend auto operator<=>(const Leaver&, const Leaver&) = default;
    };

    void note(uint32_t slot, uint32_t from);
    void make_parties();
    void make_parties(std::span<Leaver> from_one_place);
    /// How much further `mate` would walk by way of `host`'s place; `far_away` if they would not.
    [[nodiscard]] float detour_m(const Leaver& host, const Leaver& mate);
    [[nodiscard]] bool is_welcome(uint32_t slot, uint32_t host) const;

    const Content& content_;
    const Places& places_;
    People& people_;
    const Groups& groups_;
    const Opinions& opinions_;
    Router& router_;
    Company& company_;
    const CompanyTuning& tuning_ = content_.rules.tuning.company;
    Vector<Leaver> leavers_;
};

} // namespace thorp
