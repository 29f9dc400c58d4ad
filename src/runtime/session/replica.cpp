#include "runtime/session/replica.hpp"

namespace thorp {

Seal parse_seal(std::span<const uint8_t> bytes) {
    BinaryReader reader(bytes);
    Seal seal;
    describe(reader, seal);
    require(reader.rest().empty(), "a seal goes on past its end");
    return seal;
}

Replica::Replica(Shared<Town> town, const World::Services& services, Watcher on_patch)
    : services_(services), on_patch_(std::move(on_patch)), world_(make_world(std::move(town))) {}

Owned<World> Replica::make_world(Shared<Town> town) {
    return make_owned<World>(std::move(town), World::Services{services_.jobs, *this,
                                                              services_.kernels, services_.shelf});
}

void Replica::emit(Time time, const Event& event) {
    if (!holds_events_) {
        services_.events.emit(time, event);
        return;
    }
    held_.push_back(
        {time,
         event,
         {String(event.key), String(event.text), String(event.subject), String(event.other_key)},
         event.position != nullptr ? *event.position : Position{}});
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

void Replica::resync(const OpenSave& save, const PackSource& files) {
    // A pack's save has the zones that are awake, which may be to be had nowhere else.
    const bool can_keep_town = save.fits(world_->town().content) && world_->town().pack == nullptr;
    Owned<World> old = make_world(can_keep_town ? world_->shared_town() : share(save.town(files)));
    save.load_into(*old);
    std::swap(old, world_);
    if (on_patch_) {
        on_patch_(*world_);
    }
    const auto tell = [&](const World& world, uint32_t slot, EventKind kind,
                          const Position* position = nullptr) {
        emit(world_->clock().now(),
             world.life().people().event_about(slot, {.kind = kind, .position = position}));
    };
    const auto tell_of_those_only_in = [&](const World& world, const World& other, EventKind kind) {
        const People& people = world.life().people();
        for (uint32_t slot = 0; slot < people.slot_count(); ++slot) {
            if (people[slot].alive && other.life().people().find(people.id_of(slot)) == no_index) {
                tell(world, slot, kind);
            }
        }
    };
    for (const PersonId person : old->crowd().bodies().person) {
        tell(*old, person.slot, EventKind::hidden);
    }
    tell_of_those_only_in(*old, *world_, EventKind::person_removed);
    tell_of_those_only_in(*world_, *old, EventKind::person_added);
    for (const PersonId person : world_->crowd().bodies().person) {
        const Position position = world_->crowd().position_of(person.slot);
        tell(*world_, person.slot, EventKind::shown, &position);
    }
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
    for (HeldEvent& held : std::exchange(held_, {})) {
        Event& event = held.event;
        event.key = held.texts[0];
        event.text = held.texts[1];
        event.subject = held.texts[2];
        event.other_key = held.texts[3];
        event.position = event.position != nullptr ? &held.position : nullptr;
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
