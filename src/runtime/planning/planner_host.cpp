#include "runtime/planning/planner_host.hpp"

#include "runtime/planning/housing_planner.hpp"

namespace thorp {

PlannerHost::PlannerHost(bool threaded) : context_("thorp planner", ContextKind::planner) {
    if (threaded) {
        thread_ = context_.start_thread([this] { serve(); });
    }
}

PlannerHost::~PlannerHost() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_all();
    if (thread_.joinable()) {
        thread_.join();
    }
}

void PlannerHost::update(const World& world, Session& session, int64_t patience_nanoseconds) {
    if (world.planning().pending().empty()) {
        return;
    }
    std::unique_lock lock(mutex_);
    if (phase_ == Phase::idle) {
        request_ = world.planning().pending().front();
        phase_ = Phase::asked;
        changed_.notify_all();
        if (!thread_.joinable()) {
            const ThreadContext::Scope scope(context_);
            plan();
            phase_ = Phase::answered;
        }
    }
    const Time now = world.clock().now();
    const auto is_answered = [this] { return phase_ == Phase::answered; };
    if (now >= request_.due_at &&
        changed_.wait_for(lock, std::chrono::nanoseconds(patience_nanoseconds), is_answered)) {
        submit_answer(now, session);
        phase_ = Phase::idle;
    }
}

void PlannerHost::submit_answer(Time now, Session& session) {
    for (const Bytes& command : answer_) {
        session.submit(command);
    }
    session.submit(
        command_bytes(ClosePlan{static_cast<uint32_t>(request_.planner), request_.taken_at}));
    if (now > request_.due_at) {
        log_message(LogSlot::planner, log_warning_colour,
                    concat("the housing planner answered ", now - request_.due_at, " ms late"));
    }
}

void PlannerHost::plan() noexcept {
    THORP_ASSERT(ThreadContext::is_in(ContextKind::planner));
    answer_.clear();
    const ProfileScope profile("housing");
    try {
        answer_ = plan_housing(request_.digest);
        if (!answer_.empty()) {
            log_message(LogSlot::planner, log_note_colour,
                        concat("found a home or work for ", answer_.size()));
        }
    } catch (const std::exception&) {
        log_message(LogSlot::planner, log_warning_colour, "the housing planner failed");
    }
}

void PlannerHost::serve() noexcept {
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
