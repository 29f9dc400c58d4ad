#pragma once

#include "sim/content/content.hpp"
#include "sim/life/control/arrivals.hpp"
#include "sim/life/control/orders.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/glimpses.hpp"
#include "sim/life/store/groups.hpp"
#include "sim/life/store/opinions.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/store/transitions.hpp"
#include "sim/life/store/voices.hpp"
#include "sim/life/travel/journeys.hpp"
#include "sim/life/venues/company.hpp"

namespace thorp {

/// What life makes of the reports of bodies.
class BodyReports {
public:
    BodyReports(const Content& content, const People& people, const Announcer& announcer,
                const Circumstances& circumstances, const Groups& groups, const Opinions& opinions,
                Transitions& transitions, Journeys& journeys, Company& company, Orders& orders,
                Arrivals& arrivals, const Clock& clock, const Positions& positions, Voices& voices,
                Glimpses& glimpses)
        : content_(content), people_(people), announcer_(announcer), circumstances_(circumstances),
          groups_(groups), opinions_(opinions), transitions_(transitions), journeys_(journeys),
          company_(company), orders_(orders), arrivals_(arrivals), clock_(clock),
          positions_(positions), voices_(voices), glimpses_(glimpses) {}

    void take_report(const Report& report);
    /// One has noticed the other. True if they know each other, and so exchange a greeting.
    [[nodiscard]] bool meet(uint32_t first, uint32_t second);

private:
    void take_walking_report(const Report& report);
    void remark(uint32_t slot, Prompting prompting, uint32_t to) const;
    [[nodiscard]] bool is_free_to_chat(uint32_t slot) const;

    const Content& content_;
    const People& people_;
    const Announcer& announcer_;
    const Circumstances& circumstances_;
    const Groups& groups_;
    const Opinions& opinions_;
    Transitions& transitions_;
    Journeys& journeys_;
    Company& company_;
    Orders& orders_;
    Arrivals& arrivals_;
    const Clock& clock_;
    const Positions& positions_;
    Voices& voices_;
    Glimpses& glimpses_;
};

} // namespace thorp
