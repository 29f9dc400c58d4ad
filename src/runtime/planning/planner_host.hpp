#pragma once

#include "base/context.hpp"
#include "runtime/session/session.hpp"

#include <condition_variable>
#include <mutex>

namespace thorp {

/// Runs the planner on the world's pending digest, and submits its answer when that is due.
/// A threaded world never waits for it: an answer that is late is submitted late, and says so.
class PlannerHost {
public:
    explicit PlannerHost(bool threaded);
    ~PlannerHost();
    PlannerHost(const PlannerHost&) = delete;
    PlannerHost& operator=(const PlannerHost&) = delete;

    /// Call this between seals. It waits up to `patience_nanoseconds` for an answer that is due.
    void update(const World& world, Session& session, int64_t patience_nanoseconds);

    [[nodiscard]] ThreadContext& context() { return context_; }

private:
    enum class Phase : uint8_t { idle, asked, answered };

    void serve() noexcept;
    void plan() noexcept;
    void submit_answer(Time now, Session& session);

    ThreadContext context_;

    // The planner's thread owns these while the phase is `asked`, and the simulation's otherwise.
    PlanningDesk::Request request_;
    Vector<Bytes> answer_;

    std::mutex mutex_;
    std::condition_variable changed_;
    Phase phase_ = Phase::idle;
    bool stopping_ = false;
    std::thread thread_;
};

} // namespace thorp
