#pragma once

#include "runtime/planning/planner.hpp"

namespace thorp {

/// All the planners of a town.
class PlannerHost {
public:
    /// Refuses a hook that the town has no planner of the game's for.
    PlannerHost(const Content& content, std::span<const PlannerHook> hooks, bool threaded) {
        const Vector<PlannerRule>& rules = content.growth.planners;
        Vector<PlannerHook> by_planner(rules.size());
        for (const PlannerHook& hook : hooks) {
            const uint32_t row = index_of(hook.key, keys_of(rules), "planner");
            require(rules[row].kind == PlannerKind::game, "the planner '", hook.key,
                    "' is built in");
            by_planner[row] = hook;
        }
        for (size_t row = 0; row < rules.size(); ++row) {
            planners_.push_back(
                make_owned<Planner>(content, rules[row], by_planner[row], threaded));
        }
    }

    /// Call this between seals.
    void update(const World& world, Session& session, EventSink& events,
                int64_t patience_nanoseconds) {
        for (const PlanningDesk::Request& request : world.planning().pending()) {
            planners_[request.planner]->update(request, world.clock().now(), patience_nanoseconds,
                                               session, events);
        }
    }

    /// The planner whose hook this thread is inside, or null.
    [[nodiscard]] Planner* calling() const {
        if (!ThreadContext::is_in(ContextKind::planner)) {
            return nullptr;
        }
        const auto found = std::find_if(contexts_.begin(), contexts_.end(), [](const auto& entry) {
            return entry.first == ThreadContext::current();
        });
        return found != contexts_.end() ? found->second : nullptr;
    }

    void list_contexts(Vector<ThreadContext*>& contexts) {
        for (const Owned<Planner>& planner : planners_) {
            contexts.push_back(&planner->context());
            contexts_.emplace_back(&planner->context(), planner.get());
        }
    }

    /// Waits for their threads to end.
    void stop() { planners_.clear(); }

private:
    Vector<std::pair<const ThreadContext*, Planner*>>
        contexts_; // Read by hooks, even during `stop`.
    Vector<Owned<Planner>> planners_;
};

} // namespace thorp
