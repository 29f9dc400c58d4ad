#pragma once

#include "sim/content/content.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/groups.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/venues/pitches.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/things/things.hpp"

namespace thorp {

/// Tells a body its part among others: all that manners know of life.
class Casting {
public:
    Casting(const Content& content, const Clock& clock, const Things& things, const People& people,
            const Circumstances& circumstances, const Groups& groups, const Pitches& pitches)
        : content_(content), clock_(clock), things_(things), people_(people),
          circumstances_(circumstances), groups_(groups), pitches_(pitches) {}

    [[nodiscard]] Role role_of(uint32_t slot) const;
    [[nodiscard]] float radius_of(uint32_t slot) const {
        return thorp::radius_of(content_, people_[slot]);
    }

private:
    [[nodiscard]] Role own_role_of(const Person& person) const;
    void add_group(uint32_t slot, Role& role) const;
    void add_thing(const Use& use, Role& role) const;

    const Content& content_;
    const Clock& clock_;
    const Things& things_;
    const People& people_;
    const Circumstances& circumstances_;
    const Groups& groups_;
    const Pitches& pitches_;
};

} // namespace thorp
