#pragma once

#include "sim/life/control/offices.hpp"

namespace thorp {

/// Fills the offices that have fallen empty, by their rules. To fill one visits everyone.
class Successions {
public:
    Successions(const Content& content, const Clock& clock, const People& people,
                Circumstances& circumstances, const Opinions& opinions, const Matcher& matcher,
                Offices& offices)
        : content_(content), clock_(clock), people_(people), circumstances_(circumstances),
          opinions_(opinions), matcher_(matcher), offices_(offices) {}

    void run_hour();

private:
    void review(uint32_t office);
    [[nodiscard]] bool may_hold(const OfficeRule& office, uint32_t slot) const;
    /// Each gives `no_index` if it finds nobody.
    [[nodiscard]] uint32_t find_heir(const OfficeRule& office, PersonTag last) const;
    [[nodiscard]] uint32_t find_foremost(const OfficeRule& office, Succession rule) const;
    /// By slot: the sum of what everyone thinks of them.
    [[nodiscard]] Vector<float> esteem() const;

    const Content& content_;
    const Clock& clock_;
    const People& people_;
    Circumstances& circumstances_;
    const Opinions& opinions_;
    const Matcher& matcher_;
    Offices& offices_;
};

} // namespace thorp
