#include "sim/world/planning_desk.hpp"

namespace thorp {
namespace {

constexpr size_t max_digest_bytes = size_t{64} << 20U;

} // namespace

PlanningDesk::PlanningDesk(const BudgetTuning& tuning, const Clock& clock,
                           const Population& population)
    : clock_(clock), population_(population),
      period_(round_up(from_seconds(tuning.planner_period_s), life_step)),
      delay_(round_up(from_seconds(tuning.planner_delay_s), life_step)) {}

void PlanningDesk::step() {
    if (clock_.now() % period_ != 0 || !pending_.empty()) {
        return;
    }
    HousingDigest digest = population_.take_digest(cursor_);
    if (!digest.vacancies.empty()) {
        Request& request = pending_.emplace_back(
            Request{PlannerKind::housing, clock_.now(), clock_.now() + delay_, {}});
        BinaryWriter writer(request.digest);
        describe(writer, digest);
    }
}

Time PlanningDesk::next_answer_due() const {
    Time due = next_digest_at(clock_.life_now()) + delay_;
    for (const Request& request : pending_) {
        due = request.due_at > clock_.now() ? std::min(due, request.due_at) : due;
    }
    return due;
}

void PlanningDesk::handle(const ClosePlan& command, Ticket /*ticket*/) {
    std::erase_if(pending_, [&](const Request& request) {
        return static_cast<uint32_t>(request.planner) == command.planner &&
               request.taken_at == command.digest_taken_at;
    });
}

void PlanningDesk::describe_state(Archive& archive) {
    archive.field("cursor", cursor_, {0, max_people});
    archive.list("pending", pending_, planner_kind_count, [&](Request& request) {
        archive.begin_record({});
        archive.field("planner", request.planner, PlannerKind::housing);
        archive.field("taken_at", request.taken_at, time_range);
        archive.field("due_at", request.due_at, time_range);
        archive.blob("digest", request.digest, max_digest_bytes);
        archive.end_record();
    });
}

} // namespace thorp
