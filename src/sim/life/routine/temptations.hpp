#pragma once

#include "sim/life/rules/matcher.hpp"

namespace thorp {

/// Draws when someone will next think of a deed, and of which. It is drawn as a stay begins, so
/// whoever will think of none during it costs nothing more.
class Temptations {
public:
    Temptations(const Content& content, const Clock& clock, People& people,
                const Circumstances& circumstances, const Matcher& matcher)
        : content_(content), clock_(clock), people_(people), circumstances_(circumstances),
          matcher_(matcher) {}

    /// For the rest of their stay. Waits have no memory, so it can be done again at any time.
    void draw(uint32_t slot);

private:
    struct Urge {
        float days = far_away; ///< From now.
        uint32_t deed = no_index;
    };

    [[nodiscard]] Urge first_urge(uint32_t slot, float days, Matcher::Scope scope) const;
    [[nodiscard]] bool is_open(uint32_t slot, const DeedRule& deed, Matcher::Scope scope) const;

    const Content& content_;
    const Clock& clock_;
    People& people_;
    const Circumstances& circumstances_;
    const Matcher& matcher_;
};

} // namespace thorp
