#pragma once

#include "thorp/thorp.hpp"

namespace app {

/// Keeps a run's town somewhere that outlasts the process. `sent_until` is the time up to which the
/// script's lines have been sent.
class Steward {
public:
    Steward() = default;
    virtual ~Steward() = default;
    Steward(const Steward&) = delete;
    Steward& operator=(const Steward&) = delete;

    /// Whether the town goes on from where another run left it.
    [[nodiscard]] virtual bool resumes() const = 0;
    virtual void prepare(thorp_world_def& def) = 0;
    /// Before the first step. It corrects `sent_until` if the town resumes.
    virtual void begin(thorp::World& world, int64_t& sent_until) = 0;
    /// After each step. It may wait, and may run commands.
    virtual void keep(thorp::World& world, int64_t sent_until) = 0;
    virtual void note(const thorp_event& event) = 0;
    /// Whether the run should stop now, for another process to go on with.
    [[nodiscard]] virtual bool hands_over() const = 0;
    virtual void release(thorp::World& world, int64_t sent_until) = 0;
};

} // namespace app
