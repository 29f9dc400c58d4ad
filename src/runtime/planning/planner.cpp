#include "runtime/planning/planner.hpp"

#include "base/system.hpp"

namespace thorp {

namespace {

/// One that is overdue, and has been at it for this long, is said to hang.
constexpr int64_t hanging_nanoseconds = 1000000000;

struct AtWork {
    Planner* planner = nullptr;
};
const ThreadLocal<AtWork> at_work;

} // namespace

Planner::Planner(PlannerHook hook, bool threaded)
    : hook_(std::move(hook)), threaded_(threaded),
      context_(concat("thorp ", hook_.key), ContextKind::planner) {}

Planner* Planner::calling() {
    return ThreadContext::is_in(ContextKind::planner) ? at_work->planner : nullptr;
}

Planner::~Planner() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_all();
    if (thread_.joinable()) {
        thread_.join();
    }
}

void Planner::ask(const World& world, const PlanningDesk::Request& request) {
    town_ = world.shared_town();
    request_ = request;
    has_been_waited_for_ = is_reported_ = is_outdated_ = false;
    if (!threaded_) {
        const ThreadContext::Scope scope(context_);
        plan();
        phase_ = Phase::answered;
        return;
    }
    asked_at_ns_ = system::now_nanoseconds();
    phase_ = Phase::asked;
    changed_.notify_all();
    if (!thread_.joinable()) {
        thread_ = context_.start_thread([this] { serve(); });
    }
}

void Planner::update(const World& world, const PlanningDesk::Request& request,
                     int64_t patience_nanoseconds, Session& session, EventSink& events) {
    std::unique_lock lock(mutex_);
    const Time now = world.clock().now();
    if (phase_ == Phase::idle || (phase_ == Phase::answered && is_outdated_)) {
        ask(world, request);
    }
    if (now < request.due_at) {
        return;
    }
    const auto is_answered = [this] { return phase_ == Phase::answered; };
    if (patience_nanoseconds > 0 && !std::exchange(has_been_waited_for_, true)) {
        changed_.wait_for(lock, std::chrono::nanoseconds(patience_nanoseconds), is_answered);
    }
    if (is_answered() && !is_outdated_) {
        submit_answer(now, session, events);
        phase_ = Phase::idle;
    } else if (system::now_nanoseconds() - asked_at_ns_ > hanging_nanoseconds &&
               !std::exchange(is_reported_, true)) {
        events.emit(now,
                    {.kind = EventKind::planner_failed, .text = "hangs", .subject = hook_.key});
        log_message(LogSlot::planner, log_warning_colour,
                    concat("the planner '", hook_.key, "' hangs"));
    }
}

void Planner::submit_answer(Time now, Session& session, EventSink& events) {
    for (const Bytes& command : answer_) {
        session.submit(command);
    }
    session.submit(command_bytes(ClosePlan{request_.planner, request_.taken_at}));
    if (has_failed_) {
        events.emit(now,
                    {.kind = EventKind::planner_failed, .text = "failed", .subject = hook_.key});
        log_message(LogSlot::planner, log_warning_colour,
                    concat("the planner '", hook_.key, "' failed"));
    } else if (now > request_.due_at) {
        log_message(
            LogSlot::planner, log_note_colour,
            concat("the planner '", hook_.key, "' answered ", now - request_.due_at, " ms late"));
    }
}

void Planner::add_to_answer(Bytes command) {
    require(answer_.size() < max_commands_in_answer,
            "too many commands in a planner's answer: the limit is ", max_commands_in_answer);
    answer_.push_back(std::move(command));
}

Answer Planner::plan_by_kind() const {
    const Bytes& digest = request_.digest;
    const Content& content = town_->content;
    const PlannerRule& rule = content.growth.planners[request_.planner];
    switch (rule.kind) {
    case PlannerKind::housing:
        return plan_housing(parse_digest<HousingDigest>(digest));
    case PlannerKind::plots:
        return plan_plots(content, parse_digest<PlotDigest>(digest));
    case PlannerKind::streets:
        return plan_streets(content, parse_digest<StreetDigest>(digest));
    case PlannerKind::parties:
        return plan_parties(content, parse_digest<PartyDigest>(digest));
    case PlannerKind::factions:
        return plan_factions(content, content.growth.faction_kinds[rule.faction_kind],
                             parse_digest<FactionDigest>(digest));
    default:
        return {};
    }
}

void Planner::plan() noexcept {
    THORP_ASSERT(ThreadContext::is_in(ContextKind::planner));
    const PlannerKind kind = town_->content.growth.planners[request_.planner].kind;
    const ProfileScope profile(kind == PlannerKind::housing ? "housing" : "planning");
    at_work->planner = this;
    try {
        answer_ = plan_by_kind();
        if (kind == PlannerKind::housing && !answer_.empty()) {
            log_message(LogSlot::planner, log_note_colour,
                        concat("found a home or work for ", answer_.size()));
        }
        const String json = hook_.plan != nullptr
                                ? String(request_.digest.begin(), request_.digest.end())
                                : String();
        has_failed_ = hook_.plan != nullptr &&
                      hook_.plan(hook_.user, hook_.world, {json.data(), json.size()}) != THORP_OK;
    } catch (...) {
        has_failed_ = true;
    }
    if (has_failed_) {
        answer_.clear();
    }
}

void Planner::serve() noexcept {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [this] { return stopping_ || phase_ == Phase::asked; });
        if (stopping_) {
            return;
        }
        lock.unlock();
        plan();
        lock.lock();
        phase_ = Phase::answered;
        changed_.notify_all();
    }
}

} // namespace thorp
