#pragma once

#include "base/context.hpp"
#include "runtime/storage/save.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace thorp {

/// Makes a save while the world goes on. The simulation only copies its state; the sync thread
/// finds the memory for that beforehand, and packs the copy afterwards.
class Saver {
public:
    enum class Phase : uint8_t { idle, wanted, making_room, has_room, packing, ready, failed };

    explicit Saver(bool threaded, std::string_view name = "thorp sync")
        : threaded_(threaded), context_(name, ContextKind::sync) {}
    ~Saver();
    Saver(const Saver&) = delete;
    Saver& operator=(const Saver&) = delete;

    // For the game.
    /// False if one is under way.
    [[nodiscard]] bool begin();
    [[nodiscard]] Phase phase() const { return phase_; }
    /// While the phase is `ready`.
    [[nodiscard]] const Bytes& save() const { return save_; }
    /// Likewise. Gives back the save's memory.
    void forget() { save_ = Bytes(); }

    /// For the simulation, between seals, once the commands that were sent before `seen` was read
    /// have run.
    void update(Phase seen, const World& world, Jobs& jobs);

    [[nodiscard]] ThreadContext& context() { return context_; }

private:
    void hand_over(Phase phase);
    void work() noexcept;
    void serve() noexcept;

    bool threaded_;
    ThreadContext context_;
    // The phase says which thread owns these.
    uint32_t people_ = 0;
    Snapshot snapshot_;
    Bytes save_;

    std::atomic<Phase> phase_ = Phase::idle;
    std::mutex mutex_;
    std::condition_variable changed_;
    bool stopping_ = false;
    std::thread thread_; // Started when it is first needed.
};

} // namespace thorp
