#pragma once

#include "runtime/driver/space.hpp"
#include "sim/world/town.hpp"

#include <atomic>
#include <mutex>

namespace thorp {

/// The town that commands are written for. After a reload is sent, that is the new one, though the
/// simulation has yet to come to it. For any thread.
class Editions {
public:
    Editions(const Space& axes, Shared<Town> town) : axes_(axes) { use(std::move(town)); }

    [[nodiscard]] const ZoneSpace& space() const { return *space_.load(std::memory_order_acquire); }
    [[nodiscard]] Shared<Town> town() const {
        const std::scoped_lock lock(mutex_);
        return town_;
    }

    /// `send` puts a Reload in the channel, and gives its ticket or else 0.
    template <class Send> Ticket send_reload(Shared<Town> town, const Send& send) {
        const std::scoped_lock lock(mutex_);
        waiting_.reserve(waiting_.size() + 1);
        const Ticket ticket = send();
        if (ticket != 0) {
            waiting_.emplace_back(ticket, town);
            use(std::move(town));
        }
        return ticket;
    }

    /// For the simulation: the towns of the reloads up to that ticket, in order.
    [[nodiscard]] Vector<Shared<Town>> take_up_to(Ticket last) {
        const std::scoped_lock lock(mutex_);
        Vector<Shared<Town>> towns;
        while (!waiting_.empty() && waiting_.front().first <= last) {
            towns.push_back(std::move(waiting_.front().second));
            waiting_.erase(waiting_.begin());
        }
        running_ += towns.size();
        return towns;
    }

    /// For the simulation, when a reload has run or has been refused.
    void settle_on(Shared<Town> town) {
        const std::scoped_lock lock(mutex_);
        running_ -= running_ > 0 ? 1 : 0; // A save that is patched as it loads was never sent.
        if (waiting_.empty() && running_ == 0) {
            use(std::move(town));
        }
    }

private:
    void use(Shared<Town> town) {
        const ZoneSpace wanted(axes_, town->content.level);
        const auto known =
            std::find_if(spaces_.begin(), spaces_.end(), [&](const Owned<ZoneSpace>& space) {
                return space->has_origins_of(wanted);
            });
        space_.store(
            (known != spaces_.end() ? *known : spaces_.emplace_back(make_owned<ZoneSpace>(wanted)))
                .get(),
            std::memory_order_release);
        town_ = std::move(town);
    }

    Space axes_;
    mutable std::mutex mutex_;
    Shared<Town> town_;
    Vector<std::pair<Ticket, Shared<Town>>> waiting_;
    size_t running_ = 0; // Taken by the simulation, and not yet settled.
    // All are kept, since a call may still be using any. They are small.
    Vector<Owned<ZoneSpace>> spaces_;
    std::atomic<const ZoneSpace*> space_ = nullptr;
};

} // namespace thorp
