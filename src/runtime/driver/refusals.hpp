#pragma once

#include "sim/world/world.hpp"

#include <array>
#include <mutex>

namespace thorp {

/// The tickets of the latest commands that came to nothing, whether or not the game takes the
/// events that say so. For any thread.
class Refusals {
public:
    /// Stands for every command so far, when the state that they made may be gone.
    static constexpr Ticket any_ticket = UINT64_MAX;

    void note(Ticket ticket) {
        const std::scoped_lock lock(mutex_);
        latest_[count_++ % latest_.size()] = ticket;
    }

    [[nodiscard]] uint64_t count() const {
        const std::scoped_lock lock(mutex_);
        return count_;
    }

    /// Whether it may be among those after the first `seen`. If it is not, `seen` is moved on.
    [[nodiscard]] bool may_include(Ticket ticket, uint64_t& seen) const {
        const std::scoped_lock lock(mutex_);
        for (; seen < count_; ++seen) {
            const Ticket refused = latest_[seen % latest_.size()];
            if (count_ - seen > latest_.size() || refused == ticket || refused == any_ticket) {
                return true;
            }
        }
        return false;
    }

private:
    mutable std::mutex mutex_; // Held only for these few lines.
    std::array<Ticket, max_observers> latest_{};
    uint64_t count_ = 0;
};

} // namespace thorp
