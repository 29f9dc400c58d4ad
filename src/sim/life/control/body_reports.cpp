#include "sim/life/control/body_reports.hpp"

namespace thorp {

void BodyReports::take_report(const Report& report) {
    const uint32_t slot = report.person;
    const Person& person = people_[slot];
    if (!person.alive || (report.other != no_index && !people_[report.other].alive)) {
        return;
    }
    switch (report.kind) {
    case ReportKind::bumped:
    case ReportKind::pressed:
        remark(slot, report.kind == ReportKind::bumped ? Prompting::bumped : Prompting::pressed,
               report.other);
        break;
    case ReportKind::took_turn:
        voices_.cue(Prompting::chat, slot, report.other);
        break;
    case ReportKind::faces_circle:
        company_.admit(slot, report.other);
        break;
    case ReportKind::circle_moved:
        company_.move_circle(slot, report.at);
        break;
    case ReportKind::strayed:
        if (person.is_avatar) {
            transitions_.leave_company(slot);
        } else if (person.membership.has_arrived && groups_.kind_for(person) != RoleKind::party &&
                   person.membership.group != no_index) {
            company_.approach(slot);
        }
        break;
    case ReportKind::party_arrived:
        if (groups_.kind_for(person) == RoleKind::party) {
            arrivals_.end_party(person.membership.group);
        }
        break;
    default:
        take_walking_report(report);
    }
}

void BodyReports::take_walking_report(const Report& report) {
    const Person& person = people_[report.person];
    if (person.doing != Doing::travelling) {
        return; // The body was still on a route that life has given up.
    }
    if (report.kind == ReportKind::lost ||
        (person.journey.replan_after_link && report.kind != ReportKind::left_zone)) {
        journeys_.replan(report.person);
    } else if (report.kind == ReportKind::arrived) {
        arrivals_.arrive(report.person);
    } else if (report.kind == ReportKind::blocked) {
        arrivals_.give_up_journey(report.person, "blocked");
    }
}

void BodyReports::remark(uint32_t slot, Prompting prompting, uint32_t to) const {
    if (people_.is_awake(slot)) {
        const std::string_view reason =
            prompting == Prompting::pass ? "greeting" : prompting_names[occasion_of(prompting)];
        voices_.cue(prompting, slot, to);
        announcer_.emit(slot,
                        {.kind = EventKind::remark, .text = reason, .other = people_.id_of(to)});
    }
}

bool BodyReports::is_free_to_chat(uint32_t slot) const {
    const Person& person = people_[slot];
    const bool has_plans =
        person.keeps_appointment || person.situation.constraints->hours_to_spare < far_away;
    if (person.membership.group != no_index || person.order().reaction != Reaction::none ||
        person.use().phase != UsePhase::none || person.is_down() || has_plans ||
        !circumstances_.runs(System::company, person)) {
        return false;
    }
    if (person.activity == no_index || person.is_held()) {
        return person.activity == no_index && Orders::may_stop_for_friend(person);
    }
    const ActivityRule& activity = content_.rules.activities[person.activity];
    return person.doing == Doing::travelling
               ? person.journey.errand == Errand::place && activity.site != Site::work
               : activity.talk_chance > 0;
}

bool BodyReports::meet(uint32_t first, uint32_t second) {
    constexpr float greeting_opinion = 5;
    const Person& one = people_[first];
    const Person& other = people_[second];
    const float opinion = opinions_.of(first, second);
    if (opinion < content_.rules.tuning.society.cold_below && other.alive && one.alive &&
        circumstances_.holds_office(other.tag)) {
        remark(first, Prompting::cold, second);
        return true;
    }
    const bool know_each_other = opinion >= greeting_opinion ||
                                 (one.home != no_index && one.home == other.home) ||
                                 (one.workplace != no_index && one.workplace == other.workplace);
    if (!know_each_other || opinions_.is_rival(opinion) || !one.alive || !other.alive) {
        return false;
    }
    remark(first, Prompting::pass, second);
    glimpses_.note(one.tag, other.tag, positions_.rough_position_of(second), clock_.calendar_now());
    if (other.has_manners && people_.is_awake(second) && !other.is_avatar &&
        !opinions_.is_rival(opinions_.of(second, first))) {
        remark(second, Prompting::pass, first);
        if (is_free_to_chat(first) && is_free_to_chat(second) &&
            people_.random_for(first, Purpose::company).share() <
                content_.rules.tuning.company.stop_chance) {
            orders_.interrupt(first);
            orders_.interrupt(second);
            company_.stop_for_chat(first, second);
        }
    }
    return true;
}

} // namespace thorp
