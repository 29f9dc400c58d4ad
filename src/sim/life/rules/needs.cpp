#include "sim/life/rules/needs.hpp"

#include "base/float4.hpp"

namespace thorp {

Needs needs_of(const Content& content, const Circumstances& circumstances, const Person& person,
               Time time) {
    if (!circumstances.runs(System::needs, person)) {
        return {};
    }
    const Rules& rules = content.rules;
    const float hours = content.calendar.hours_in(time - person.situation.time);
    const bool active = person.activity != no_index && person.began_at <= time;
    const float active_hours =
        active ? content.calendar.hours_in(time - std::max(person.began_at, person.situation.time))
               : 0;
    const Needs& relief = rules.activities[active ? person.activity : 0].relief_per_hour;
    const auto four_from = [&](size_t first) {
        const Float4 growth = Float4::load(&rules.need_growth_per_hour[first]);
        const Float4 on_arrival = lesser(
            Float4::load(&person.situation.needs[first]) + growth * (hours - active_hours), 1);
        return lesser(
            greater(on_arrival + (growth - Float4::load(&relief[first])) * active_hours, 0), 1);
    };
    static_assert(max_needs == 2 * Float4::lanes);
    Needs needs;
    four_from(0).store(needs.data());
    four_from(Float4::lanes).store(&needs[Float4::lanes]);
    return needs;
}

} // namespace thorp
