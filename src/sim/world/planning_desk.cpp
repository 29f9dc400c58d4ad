#include "sim/world/planning_desk.hpp"

#include "sim/life/growth/growth.hpp"

namespace thorp {

namespace {

constexpr size_t max_digest_bytes = size_t{256} << 20U;

/// Traffic keeps simulation time. All else that is planned has a date.
bool plans_by_calendar(const PlannerRule& planner) {
    return planner.kind != PlannerKind::streets && planner.kind != PlannerKind::parties;
}

/// The calendar's pace may change at any time, but the host must know ahead when an answer can be
/// due. So the desk looks at the calendar on a fixed grid of simulation time, which divides the
/// period and leaves room for an answer between two looks.
Time time_between_looks(Time period, Time delay) {
    auto looks = static_cast<Time>(fastest_calendar_pace);
    while (looks > 1 && (period % (looks * life_step) != 0 || period / looks < delay)) {
        --looks;
    }
    return period / looks;
}

} // namespace

PlanningDesk::PlanningDesk(const Content& content, const Clock& clock, Growth& growth)
    : rules_(content.growth.planners), clock_(clock), growth_(growth) {
    const auto on_grid = [](float seconds) {
        return std::max(life_step, round_up(static_cast<Time>(static_cast<double>(seconds) *
                                                              milliseconds_per_second),
                                            life_step));
    };
    for (uint32_t planner = 0; planner < rules_.size(); ++planner) {
        if (rules_[planner].period_s > 0) {
            const Time period = on_grid(rules_[planner].period_s);
            const Time delay = on_grid(rules_[planner].delay_s);
            timings_.push_back(
                {planner, period, delay,
                 plans_by_calendar(rules_[planner]) ? time_between_looks(period, delay) : period});
        }
    }
    look_ahead(0);
}

void PlanningDesk::look_ahead(Time from) {
    next_digest_at_ = next_due_at_ = never;
    for (const Timing& timing : timings_) {
        next_digest_at_ = std::min(next_digest_at_, round_up(from, timing.between_looks));
        next_due_at_ = std::min(next_due_at_, round_up(from, timing.between_looks) + timing.delay);
    }
}

bool PlanningDesk::is_due(const Timing& timing) const {
    if (clock_.now() % timing.between_looks != 0) {
        return false;
    }
    if (!plans_by_calendar(rules_[timing.planner])) {
        return true;
    }
    const double since_last_look =
        static_cast<double>(timing.between_looks) * clock_.present_pace();
    return static_cast<double>(clock_.calendar_now() % timing.period) < since_last_look;
}

void PlanningDesk::step() {
    const Time now = clock_.now();
    if (now < next_digest_at_) {
        return;
    }
    for (const Timing& timing : timings_) {
        const auto is_theirs = [&](const Request& request) {
            return request.planner == timing.planner;
        };
        if (is_due(timing) && std::none_of(pending_.begin(), pending_.end(), is_theirs)) {
            if (Bytes digest = growth_.take_digest(rules_[timing.planner], now + timing.delay);
                !digest.empty()) {
                pending_.push_back({timing.planner, now, now + timing.delay, std::move(digest)});
            }
        }
    }
    look_ahead(now + 1);
}

Time PlanningDesk::next_digest_at(Time from) const { return std::max(from, next_digest_at_); }

Time PlanningDesk::next_answer_due() const {
    Time due = next_due_at_;
    for (const Request& request : pending_) {
        due = request.due_at > clock_.now() ? std::min(due, request.due_at) : due;
    }
    return due;
}

void PlanningDesk::handle(const ClosePlan& command, Ticket /*ticket*/) {
    std::erase_if(pending_, [&](const Request& request) {
        return request.planner == command.planner && request.taken_at == command.digest_taken_at;
    });
}

void PlanningDesk::describe_state(Archive& archive) {
    archive.list("pending", pending_, max_planners, [&](Request& request) {
        archive.begin_record({});
        archive.index("planner", request.planner, rules_.size());
        archive.field("taken_at", request.taken_at, time_range);
        archive.field("due_at", request.due_at, time_range);
        archive.blob("digest", request.digest, max_digest_bytes);
        archive.end_record();
    });
}

void PlanningDesk::reset_caches() { look_ahead(clock_.life_now()); }

} // namespace thorp
