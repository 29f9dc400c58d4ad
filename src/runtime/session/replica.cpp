#include "runtime/session/replica.hpp"

#include "runtime/session/differences.hpp"

namespace thorp {

Seal parse_seal(std::span<const uint8_t> bytes) {
    BinaryReader reader(bytes);
    Seal seal;
    describe(reader, seal);
    require(reader.rest().empty(), "a seal goes on past its end");
    return seal;
}

Replica::Replica(Shared<Town> town, const World::Services& services, Watcher on_patch)
    : EventSink(services.events.muted_kinds()), services_(services), on_patch_(std::move(on_patch)),
      world_(make_world(std::move(town))) {}

Owned<World> Replica::make_world(Shared<Town> town) {
    return make_owned<World>(std::move(town), World::Services{services_.jobs, *this,
                                                              services_.kernels, services_.shelf});
}

void Replica::emit(Time time, const Event& event) {
    if (holds_events_) {
        held_.emplace_back(time, event);
    } else if (!filter_ || filter_(time, event)) {
        services_.events.emit(time, event);
    }
}

void Replica::load(const OpenSave& save) {
    if (save.fits(world_->town().content)) {
        save.load_into(*world_);
        return;
    }
    const Owned<World> old = make_world(share(save.town()));
    save.load_into(*old);
    patch(*old, world_->shared_town(), false);
}

void Replica::resync(const OpenSave& save, const PackSource& files,
                     std::span<const OwnedEvent> missed) {
    // A pack's save has the zones that are awake, which may be to be had nowhere else.
    const bool can_keep_town = save.fits(world_->town().content) && world_->town().pack == nullptr;
    Owned<World> old = make_world(can_keep_town ? world_->shared_town() : share(save.town(files)));
    save.load_into(*old);
    std::swap(old, world_);
    if (on_patch_) {
        on_patch_(*world_);
    }
    tell_differences(*old, *world_, missed, *this);
}

void Replica::patch(World& old, Shared<Town> town, bool tells_of_bodies) {
    Owned<World> fresh = make_world(std::move(town));
    PatchReport report;
    held_.clear();
    holds_events_ = true;
    try {
        fresh->take_over(old, report);
    } catch (...) {
        holds_events_ = false;
        throw;
    }
    holds_events_ = false;
    world_ = std::move(fresh);
    report_ = std::move(report);
    if (on_patch_) {
        on_patch_(*world_);
    }
    for (const OwnedEvent& held : std::exchange(held_, {})) {
        const Event event = held.get();
        if (tells_of_bodies ||
            (event.kind != EventKind::shown && event.kind != EventKind::hidden)) {
            emit(held.time, event);
        }
    }
}

/// It works on a copy, so that a patch that is refused leaves the town as it was.
void Replica::reload(const Bytes& source, Shared<Town> town, Ticket ticket) {
    try {
        const Shared<Pack>& pack = world_->town().pack;
        town = town != nullptr
                   ? std::move(town)
                   : share(open_town(source, pack != nullptr ? pack->source : PackSource()));
        const Owned<World> copy = make_world(world_->shared_town());
        const Bytes state = write_state(*world_);
        BinaryReader reader(state);
        read_state(*copy, reader);
        patch(*copy, std::move(town), true);
        emit(world_->clock().now(), {.kind = EventKind::reloaded, .ticket = ticket});
    } catch (const InputError& error) {
        if (on_patch_) {
            on_patch_(*world_);
        }
        emit(world_->clock().now(),
             {.kind = EventKind::command_failed, .text = error.what(), .ticket = ticket});
    }
}

void Replica::run(const Seal& seal, std::span<const Shared<Town>> towns) {
    if (seal.towns.empty()) {
        world_->run(seal);
        return;
    }
    Seal part{world_->clock().now(), {}};
    size_t reloads = 0;
    for (const Bytes& command : seal.commands) {
        const CommandHeading heading = heading_of_command(command);
        if (heading.kind == Reload::kind && reloads < seal.towns.size()) {
            world_->run(part);
            part.commands.clear();
            reload(seal.towns[reloads], reloads < towns.size() ? towns[reloads] : nullptr,
                   heading.ticket);
            ++reloads;
        }
        part.commands.push_back(command);
    }
    part.end = seal.end;
    world_->run(part);
}

} // namespace thorp
