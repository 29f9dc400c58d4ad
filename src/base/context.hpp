#pragma once

#include "base/function_ref.hpp"
#include "base/instruments.hpp"
#include "base/system.hpp"
#include "base/thread_local.hpp"

#include <string_view>
#include <thread>

namespace thorp {

/// The numbers are those of the public API.
enum class ContextKind : uint8_t {
    game = 0,
    simulation = 1,
    worker = 2,
    planner = 3,
    visiting = 4,
    sync = 5,
    loader = 6
};

/// A role that a thread plays for one world: a name, an allocator and the thread-local objects.
/// Our own threads keep one for life. A game's thread borrows one for the length of a call, and
/// carries nothing of ours away.
class ThreadContext {
public:
    /// Takes over the allocator of the scope in which it is made. A loader's priority falls with
    /// its distance from the players, in `doors`.
    ThreadContext(std::string_view name, ContextKind kind, uint32_t doors = 0);

    [[nodiscard]] const String& name() const { return name_; }
    [[nodiscard]] ContextKind kind() const { return kind_; }

    [[nodiscard]] Profile& profile() { return profile_; }
    [[nodiscard]] const Profile& profile() const { return profile_; }
    [[nodiscard]] MessageQueue& messages() { return messages_; }

    /// The context that this thread is in, or null.
    static ThreadContext* current() noexcept;
    [[nodiscard]] static bool is_in(ContextKind kind) noexcept;

    /// Starts a thread that lives in this context, with its name and priority. `run` must not
    /// throw, and the context must outlive the thread.
    template <class Run> [[nodiscard]] std::thread start_thread(const Run& run) {
        return std::thread([this, run] { live(run); });
    }

    /// Enters the context until the scope ends. One thread at a time may be inside.
    class Scope {
    public:
        explicit Scope(ThreadContext& context) noexcept;
        ~Scope();
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        ThreadContext* previous_;
        AllocatorScope allocator_;
        ThreadLocalBlock::Scope objects_;
        system::FloatModeScope float_mode_;
    };

private:
    void live(FunctionRef<void()> run);

    MessageQueue messages_;
    Profile profile_;
    String name_;
    ContextKind kind_;
    int priority_drop_;
    Allocator allocator_;
    ThreadLocalBlock objects_;
};

} // namespace thorp
