#pragma once

#include "runtime/planning/planner.hpp"

namespace thorp {

/// All the planners of a world, by key. They outlast a patch, since one may hang.
class PlannerHost {
public:
    /// Refuses a hook that the town has no planner of the game's for.
    PlannerHost(const Content& content, std::span<const PlannerHook> hooks, bool threaded)
        : threaded_(threaded) {
        const Vector<PlannerRule>& rules = content.growth.planners;
        for (const PlannerHook& hook : hooks) {
            require(rules[index_of(hook.key, keys_of(rules), "planner")].kind == PlannerKind::game,
                    "the planner '", hook.key, "' is built in");
            planners_.push_back(make_owned<Planner>(hook, threaded));
        }
        follow(content);
    }

    /// For when a patch has replaced the world.
    void follow(const Content& content) {
        by_row_.clear();
        for (const PlannerRule& rule : content.growth.planners) {
            const auto found = std::find_if(
                planners_.begin(), planners_.end(),
                [&](const Owned<Planner>& planner) { return planner->hook().key == rule.key; });
            by_row_.push_back((found != planners_.end()
                                   ? *found
                                   : planners_.emplace_back(
                                         make_owned<Planner>(PlannerHook{rule.key}, threaded_)))
                                  .get());
        }
        for (const Owned<Planner>& planner : planners_) {
            planner->outdate();
        }
    }

    /// Call this between seals.
    void update(const World& world, Session& session, EventSink& events,
                int64_t patience_nanoseconds) {
        for (const PlanningDesk::Request& request : world.planning().pending()) {
            by_row_[request.planner]->update(world, request, patience_nanoseconds, session, events);
        }
    }

    void list_contexts(Vector<ThreadContext*>& contexts) const {
        for (const Owned<Planner>& planner : planners_) {
            contexts.push_back(&planner->context());
        }
    }

    /// Waits for their threads to end.
    void stop() { planners_.clear(); }

private:
    bool threaded_;
    Vector<Owned<Planner>> planners_;
    Vector<Planner*> by_row_;
};

} // namespace thorp
