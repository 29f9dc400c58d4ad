#pragma once

#include "sim/content/content.hpp"
#include "sim/life/control/control.hpp"
#include "sim/life/population/population.hpp"
#include "sim/life/population/upbringing.hpp"
#include "sim/life/society/news.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/opinions.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/travel/positions.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// Being born and dying.
class Families {
public:
    Families(const Content& content, const Clock& clock, const Places& places, People& people,
             const Announcer& announcer, const Circumstances& circumstances, Opinions& opinions,
             const Positions& positions, const Upbringing& upbringing, Population& population,
             Control& control, News& news)
        : content_(content), clock_(clock), places_(places), people_(people), announcer_(announcer),
          circumstances_(circumstances), opinions_(opinions), positions_(positions),
          upbringing_(upbringing), population_(population), control_(control), news_(news) {}

    /// They may be dead afterwards.
    void review(uint32_t slot, Random& random);
    /// Adds the children who are due. It outdates references to people.
    void deliver();

    void describe_state(Archive& archive);
    void take_over(const Families& old) { in_labour_ = old.in_labour_; }

private:
    [[nodiscard]] bool is_nursing(uint32_t mother) const;
    [[nodiscard]] float expecting_share(float per_year) const;
    void conceive(uint32_t slot, uint32_t spouse, Random& random);
    void give_birth(uint32_t mother);
    void die(uint32_t slot, std::string_view cause);

    const Content& content_;
    const Clock& clock_;
    const Places& places_;
    People& people_;
    const Announcer& announcer_;
    const Circumstances& circumstances_;
    Opinions& opinions_;
    const Positions& positions_;
    const Upbringing& upbringing_;
    Population& population_;
    Control& control_;
    News& news_;
    const FateTuning& tuning_ = content_.rules.tuning.fate;
    Vector<PersonTag> in_labour_;
};

} // namespace thorp
