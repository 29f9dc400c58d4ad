#include "planners.hpp"

#include "dictionaries.hpp"

#include <utility>

namespace thorp::godot {

thorp_planner_hook Planners::add(std::string key, Variant plan) {
    if (plan.type() != Type::callable) {
        plan.refuse_for("for a planner, a Callable");
    }
    planners_.push_back({this, std::move(key), std::move(plan)});
    return {text(planners_.back().key), hook, &planners_.back()};
}

void Planners::answer_waiting() {
    for (Planner& planner : planners_) {
        std::unique_lock lock(mutex_);
        if (planner.digest) {
            const std::string digest = *planner.digest;
            lock.unlock();
            Answer answer = call_script(planner, digest);
            lock.lock();
            planner.answer = std::move(answer);
            planner.digest.reset();
            answered_.notify_all();
        }
    }
}

void Planners::close() {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
    answered_.notify_all();
}

void Planners::add_to_answer(PlannedCommand command) {
    if (answer_) {
        answer_->push_back(std::move(command));
    }
}

thorp_status Planners::hook(void* user, thorp_world* world, thorp_text digest) {
    Planner& planner = *static_cast<Planner*>(user);
    Planners& all = *planner.all;
    const Answer answer = all.running_.is_threaded ? all.wait_for_script(planner, view_of(digest))
                                                   : all.call_script(planner, view_of(digest));
    if (!answer) {
        return THORP_ERROR_FAILED;
    }
    for (const PlannedCommand& command : *answer) {
        if (command.send(world, nullptr) != THORP_OK) {
            show_error("the planner '" + planner.key + "': " + command.method + ": " +
                       thorp_last_error());
        }
    }
    return THORP_OK;
}

/// A script that breaks off, or awaits, gives something other than true.
Planners::Answer Planners::call_script(const Planner& planner, std::string_view digest) {
    answer_.emplace();
    try {
        const Variant ledger = from_json(running_, digest);
        if (!planner.plan.call("call", &ledger).flag()) {
            answer_.reset();
        }
    } catch (const std::exception& mistake) {
        answer_.reset();
        show_error("the planner '" + planner.key + "' failed: " + mistake.what());
    }
    return std::exchange(answer_, std::nullopt);
}

Planners::Answer Planners::wait_for_script(Planner& planner, std::string_view digest) {
    std::unique_lock lock(mutex_);
    planner.digest = digest;
    answered_.wait(lock, [&] { return is_closed_ || !planner.digest; });
    return std::exchange(planner.answer, std::nullopt);
}

} // namespace thorp::godot
