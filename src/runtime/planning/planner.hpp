#pragma once

#include "base/context.hpp"
#include "runtime/planning/planners.hpp"
#include "runtime/session/session.hpp"
#include "thorp/world.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace thorp {

/// What a game gives for a planner of its own.
struct PlannerHook {
    String key;
    thorp_status (*plan)(void* user, thorp_world* world, thorp_text digest) = nullptr;
    void* user = nullptr;
    thorp_world* world = nullptr;
};

/// Runs one planner on its pending digest, and submits the answer when that is due. In a threaded
/// world each has a thread, so one that hangs holds up no tick and no other planner.
class Planner {
public:
    static constexpr size_t max_commands_in_answer = 65536;

    /// A built-in one has a hook with nothing but its key.
    Planner(PlannerHook hook, bool threaded);
    /// Waits for a hook that is under way.
    ~Planner();
    Planner(const Planner&) = delete;
    Planner& operator=(const Planner&) = delete;

    /// Call this between seals, while the request is pending. The first time that the answer is
    /// due and not there, it waits up to `patience_nanoseconds`.
    void update(const World& world, const PlanningDesk::Request& request,
                int64_t patience_nanoseconds, Session& session, EventSink& events);

    /// Whatever it is working on is of a world that a patch has replaced.
    void outdate() { is_outdated_ = true; }

    [[nodiscard]] ThreadContext& context() { return context_; }
    [[nodiscard]] const PlannerHook& hook() const { return hook_; }
    /// The one whose hook this thread is inside, or null.
    [[nodiscard]] static Planner* calling();
    /// For a hook, from inside its context.
    void add_to_answer(Bytes command);

private:
    enum class Phase : uint8_t { idle, asked, answered };

    void ask(const World& world, const PlanningDesk::Request& request);
    void serve() noexcept;
    void plan() noexcept;
    [[nodiscard]] Answer plan_by_kind() const;
    void submit_answer(Time now, Session& session, EventSink& events);

    PlannerHook hook_;
    bool threaded_;
    ThreadContext context_;

    // The planner's thread owns these while the phase is `asked`, and the simulation's otherwise.
    Shared<Town> town_;
    PlanningDesk::Request request_;
    Answer answer_;
    bool has_failed_ = false;

    // The simulation's.
    int64_t asked_at_ns_ = 0;
    bool is_outdated_ = false;
    bool has_been_waited_for_ = false;
    bool is_reported_ = false;

    std::mutex mutex_;
    std::condition_variable changed_;
    Phase phase_ = Phase::idle;
    bool stopping_ = false;
    std::thread thread_; // Started when it is first asked.
};

} // namespace thorp
