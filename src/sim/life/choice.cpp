#include "sim/life/choice.hpp"

#include "base/random.hpp"

namespace thorp {
namespace {

/// Nobody sets off for something that will end within this of their getting there.
constexpr float shortest_worthwhile_hours = 0.2F;
/// More than everything else in a score can come to.
constexpr float strict_appeal = 10000;
constexpr float least_appeal = 0.001F;
/// To meet an urgent need, an activity must take it away this many times as fast as it grows.
constexpr float least_urgent_relief = 3;

} // namespace

std::array<float, max_needs> Chooser::needs_at(const Person& person, Time time) const {
    if (!circumstances_.runs(System::needs, person)) {
        return {};
    }
    std::array<float, max_needs> needs = person.situation.needs;
    const float hours = calendar_.hours_in(time - person.situation.time);
    const bool active = person.activity != no_index && person.began_at <= time;
    const float active_hours = active ? calendar_.hours_in(time - person.began_at) : 0;
    for (size_t need = 0; need < rules_.needs.size(); ++need) {
        const float relief =
            active ? rules_.activities[person.activity].relief_per_hour[need] * active_hours : 0;
        const float on_arrival =
            saturate(needs[need] + (hours - active_hours) / rules_.needs[need].hours);
        needs[need] = saturate(on_arrival + active_hours / rules_.needs[need].hours - relief);
    }
    return needs;
}

Chooser::Outlook Chooser::outlook_of(const Person& person) const {
    const float hours_per_second = calendar_.hours_in(milliseconds_per_second);
    return {calendar_.hour_at(person.situation.time),
            rules_.tuning.choice.detour / person.speed_mps * hours_per_second,
            places_.neighbourhood_of(person.situation.position)};
}

float Chooser::best_hours_left(const Person& person, uint32_t activity, float hour) const {
    const ActivityRule& rule = rules_.activities[activity];
    const bool on_the_job = rule.site == Site::work && person.job != no_index;
    return (on_the_job ? rules_.jobs[person.job].shift : rule.best)
        .left_at(hour - person.clock_offset_hours);
}

void Chooser::find_place(const Person& person, const Outlook& outlook, uint64_t dice,
                         Option& option) const {
    switch (rules_.activities[option.activity].site) {
    case Site::here:
        return;
    case Site::home:
        option.place = person.home;
        break;
    case Site::work:
        if (person.job == no_index || rules_.jobs[person.job].activity != option.activity) {
            option.verdict = Verdict::not_their_job;
            return;
        }
        option.place = person.workplace;
        break;
    case Site::place: {
        // The nearer of two draws, so that near places are usual and far ones still happen.
        const Places::Nearest& nearest =
            places_.nearest_offering(outlook.neighbourhood, option.activity);
        const auto known = static_cast<uint64_t>(
            std::find(nearest.begin(), nearest.end(), no_index) - nearest.begin());
        option.place = nearest[std::min(dice & 0xFFFFU, dice >> 16U & 0xFFFFU) * known >> 16U];
        break;
    }
    }
    option.verdict = option.place == no_index ? Verdict::no_place : Verdict::possible;
}

/// Finds where they would do it, or why they would not: by their appointment, by an invitation, or
/// by themselves.
void Chooser::find_occasion(const Person& person, const Outlook& outlook, uint64_t dice,
                            Option& option) const {
    const Situation& situation = person.situation;
    const ActivityRule& rule = rules_.activities[option.activity];
    const Appointment* appointment = situation.appointment.get();
    const uint32_t need = situation.urgent_need;
    if (appointment != nullptr && appointment->activity == option.activity && need == no_index &&
        (situation.unreachable & activity_bit(option.activity)) == 0) {
        option.place = appointment->place;
        option.plan = appointment->is_strict
                          ? strict_appeal
                          : std::max(least_appeal, rules_.tuning.choice.schedule_appeal);
    } else if (option.activity == rules_.fallback_activity) {
        return;
    } else if (need != no_index &&
               rule.relief_per_hour[need] * rules_.needs[need].hours < least_urgent_relief) {
        option.verdict = Verdict::not_urgent;
    } else {
        find_place(person, outlook, dice, option);
        if (option.verdict == Verdict::possible && option.activity == situation.invited_to &&
            (rule.site == Site::place || option.place == situation.invited_at)) {
            option.place = situation.invited_at;
            option.company = rules_.tuning.company.come_along_appeal;
        }
    }
}

Option Chooser::weigh(const Person& person, const Outlook& outlook, uint32_t activity) const {
    const ActivityRule& rule = rules_.activities[activity];
    const Situation& situation = person.situation;
    const ChoiceTuning& tuning = rules_.tuning.choice;
    const bool is_fallback = activity == rules_.fallback_activity;
    Random random(person.luck, Purpose::choice,
                  uint64_t{situation.number} * max_activities + activity);
    Option option{activity};
    find_occasion(person, outlook, random.bits(), option);
    if (option.verdict != Verdict::possible) {
        return option;
    }
    const bool is_assured = is_fallback || option.plan > 0;
    const float metres =
        option.place != no_index
            ? terrain_.rough_distance(situation.position, places_[option.place].position)
            : 0;
    const float travel_hours = metres * outlook.hours_per_metre;
    const bool at_best =
        best_hours_left(person, activity, outlook.hour + travel_hours) > shortest_worthwhile_hours;
    const bool open = rule.open.left_at(outlook.hour + travel_hours) > shortest_worthwhile_hours;
    if (!is_assured && (!open || (rule.site == Site::work && !at_best))) {
        option.verdict = Verdict::closed;
        return option;
    }
    if (!is_assured && 2 * travel_hours > situation.hours_to_spare) {
        option.verdict = Verdict::no_time;
        return option;
    }
    const float usual_hours = (rule.shortest_hours + rule.longest_hours) / 2;
    for (size_t need = 0; need < rules_.needs.size(); ++need) {
        const float urge = situation.needs[need];
        option.need += rules_.needs[need].weight * urge *
                       std::min(urge, rule.relief_per_hour[need] * usual_hours);
    }
    option.appeal = at_best ? rule.appeal : rule.off_hours_appeal;
    option.travel = -tuning.travel_cost_per_hour * travel_hours;
    option.repeat = activity == situation.previous_activity ? -tuning.repeat_cost : 0;
    option.whim = tuning.whim * random.share();
    if (situation.urgent_need != no_index && !is_fallback) {
        option.appeal = std::max(option.appeal, 0.0F); // Whatever the hour.
    }
    if (!is_fallback && (situation.unreachable & activity_bit(activity)) != 0) {
        option.verdict = Verdict::unreachable;
    } else if (!is_assured && (situation.full & activity_bit(activity)) != 0) {
        option.verdict = Verdict::full;
    }
    return option;
}

Option Chooser::weigh(const Person& person, uint32_t activity) const {
    return weigh(person, outlook_of(person), activity);
}

Option Chooser::choose(const Person& person) const {
    const Outlook outlook = outlook_of(person);
    Option best;
    for (uint32_t activity = 0; activity < rules_.activities.size(); ++activity) {
        const Option option = weigh(person, outlook, activity);
        if (option.verdict == Verdict::possible &&
            (best.activity == no_index || option.score() > best.score())) {
            best = option;
        }
    }
    return best;
}

Time Chooser::end_of_stay(const Person& person, Time now) const {
    const ActivityRule& rule = rules_.activities[person.activity];
    const float hour = calendar_.hour_at(now);
    float hours = Random(person.luck, Purpose::stay, person.situation.number)
                      .between(rule.shortest_hours, rule.longest_hours);
    if (const float left = best_hours_left(person, person.activity, hour);
        left > 0 && left < far_away) {
        hours = rule.fills_best_hours ? left : std::min(hours, left);
    }
    hours = std::min(hours, std::max(rule.open.left_at(hour), shortest_worthwhile_hours));
    return round_up(now + std::max(Time{1}, calendar_.span_of(hours)), life_step);
}

} // namespace thorp
