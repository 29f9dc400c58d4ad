#pragma once

#include "sim/life/routine/routine.hpp"
#include "sim/life/travel/cut_off.hpp"

namespace thorp {

/// Who holds each office, with its duties, and what the town thinks of how they use it.
class Offices {
public:
    Offices(const Content& content, const Clock& clock, People& people, const Announcer& announcer,
            Circumstances& circumstances, Opinions& opinions, const Matcher& matcher,
            CutOff& cut_off, Population& population, Routine& routine)
        : content_(content), clock_(clock), people_(people), announcer_(announcer),
          circumstances_(circumstances), opinions_(opinions), matcher_(matcher), cut_off_(cut_off),
          population_(population), routine_(routine) {}

    /// `no_index` unless they are in the town.
    [[nodiscard]] uint32_t holder_of(uint32_t office) const {
        return people_.find(circumstances_.terms[office].holder);
    }
    /// With `no_index`, it falls empty.
    void appoint(uint32_t office, uint32_t slot, Ticket ticket = 0);
    /// Gives the holder the office's job, if they do not have it.
    void set_to_work(uint32_t office);
    /// Appoints those whom the files name, unless the files before a patch did too.
    void apply_written(const Translation* translation = nullptr);
    /// Someone makes up their mind about every holder, by the variables as they are now.
    void judge(uint32_t slot);

    void handle(const Appoint& command, Ticket ticket);

private:
    const Content& content_;
    const Clock& clock_;
    People& people_;
    const Announcer& announcer_;
    Circumstances& circumstances_;
    Opinions& opinions_;
    const Matcher& matcher_;
    CutOff& cut_off_;
    Population& population_;
    Routine& routine_;
    const Vector<OfficeRule>& rules_ = content_.rules.offices;
};

} // namespace thorp
