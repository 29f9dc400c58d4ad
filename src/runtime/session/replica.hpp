#pragma once

#include "runtime/session/owned_event.hpp"
#include "runtime/storage/save.hpp"
#include "sim/answers/totals.hpp"

#include <functional>

namespace thorp {

/// One copy of a town, and all that a log can do to it. A patch replaces its world with another.
class Replica final : private EventSink {
public:
    /// Hears of a new world before any of its events are passed on.
    using Watcher = std::function<void(const World&)>;

    /// Sees each event of the town, and says whether it is passed on.
    using Filter = std::function<bool(Time, const Event&)>;

    Replica(Shared<Town> town, const World::Services& services, Watcher on_patch = {});

    void set_filter(Filter filter) { filter_ = std::move(filter); }

    void populate(uint32_t people, uint64_t seed) { world_->populate(people, seed); }
    /// Instead. A save of other files is patched to fit. Throws InputError with the cause; the
    /// replica is then of no use. It raises no event for a body that is there.
    void load(const OpenSave& save);

    /// Goes on from the host's save, whatever town that is of, and tells of all that has happened
    /// in between: `missed`, and what the state shows beyond that. If it throws InputError, nothing
    /// has changed.
    void resync(const OpenSave& save, const PackSource& files, std::span<const OwnedEvent> missed);

    /// `towns` are the seal's, for whoever has compiled them already.
    void run(const Seal& seal, std::span<const Shared<Town>> towns = {});

    [[nodiscard]] const World& world() const { return *world_; }
    void reset_caches() { world_->reset_caches(); }
    /// Of the latest patch.
    [[nodiscard]] const PatchReport& report() const { return report_; }

private:
    void emit(Time time, const Event& event) override;
    [[nodiscard]] Owned<World> make_world(Shared<Town> town);
    void patch(World& old, Shared<Town> town, bool tells_of_bodies);
    void reload(const Bytes& source, Shared<Town> town, Ticket ticket);

    World::Services services_;
    Watcher on_patch_;
    Filter filter_;
    bool holds_events_ = false;
    Vector<OwnedEvent> held_; // Until a patch is sure to take effect.
    Owned<World> world_;
    PatchReport report_;
};

/// Throws InputError if it is not one.
[[nodiscard]] Seal parse_seal(std::span<const uint8_t> bytes);

constexpr Range<Time> busy_stretch{1000, 10000};

/// The most busy time that is run at once is short enough for the backlog of events to be looked at
/// often, and long enough for a seal to cost little beside it.
[[nodiscard]] inline Time end_of_stretch(const World& world) {

    constexpr Time person_milliseconds = 8000000;
    const Time busy =
        world.crowd().bodies().count() > 0 ? 0 : person_milliseconds / (1 + living_count(world));
    return std::max(world.clock().now() + std::clamp(busy, busy_stretch.low, busy_stretch.high),
                    world.quiet_until());
}

} // namespace thorp
