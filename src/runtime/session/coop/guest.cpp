#include "runtime/session/coop/guest.hpp"

#include "runtime/session/coop/report.hpp"

#include <algorithm>

namespace thorp {

namespace {

constexpr std::array<std::string_view, 4> state_names{"cut_off", "playing", "ended", "lost"};
constexpr uint64_t most_zone_bytes = uint64_t{2} << 30U;

uint64_t bytes_of(const Vector<ZoneGround>& zones) {
    uint64_t bytes = 0;
    for (const ZoneGround& zone : zones) {
        bytes += zone.geometry.size();
    }
    return bytes;
}

} // namespace

Guest::Guest(std::shared_ptr<HostLink> link, Replica& replica, EventSink& events)
    : link_(std::move(link)), replica_(replica), events_(events), hints_(link_->transport()) {
    link_->begin_playing();
    replica.set_filter([this](Time time, const Event& event) {
        return !is_journalled(event) || recent_.add(time, event) ||
               !(ends_an_order(event) && is_own(event.ticket));
    });
}

void Guest::submit(std::span<const uint8_t> command) {
    hints_.announce(command, replica_.world(), events_);
    link_->submit(command);
    if (const CommandHeading heading = heading_of_command(command);
        heading.kind != Pose::kind && heading.kind != Observe::kind) {
        unrun_.push_back(heading.ticket);
    }
}

bool Guest::is_over() const {
    return link_->is_over() && link_->next() == nullptr && now() >= seal_end_;
}

void Guest::play(Time until, FunctionRef<bool()> may_go_on) {
    link_->receive(
        [&](std::span<const uint8_t> hint) { hints_.hear(hint, replica_.world(), events_); });
    link_->send();
    try {
        while (may_go_on() && !is_leaving_) {
            const bool has_snapshot = link_->next() != nullptr &&
                                      kind_of(link_->next()->message) == MessageKind::snapshot &&
                                      !link_->awaits_repair();
            if (now() < seal_end_ && now() < until && !has_snapshot) {
                replica_.run({std::min({until, seal_end_, end_of_stretch(replica_.world())}), {}});
            } else if (link_->next() != nullptr && (now() >= seal_end_ || has_snapshot)) {
                run_next();
            } else {
                break;
            }
        }
    } catch (const InputError& error) {
        link_->finish(HostLink::State::lost,
                      concat("what the host sent is unusable: ", std::string_view(error.what())));
        leave();
    }
    if (is_leaving_) {
        link_->finish(HostLink::State::ended, "this player has left");
        for (seal_end_ = 0; link_->next() != nullptr;) {
            static_cast<void>(link_->take());
        }
    }
    link_->note_time(now());
    link_->send();
    fail_unanswered();
    tell_of_players();
    tell_of_state();
}

void Guest::fail_unanswered() {
    for (; is_over() && !unrun_.empty(); unrun_.pop_front()) {
        events_.emit(now(), {.kind = EventKind::command_failed,
                             .text = "the session has ended",
                             .ticket = unrun_.front()});
    }
}

void Guest::take_answer(const OwnedEvent& answer) {
    Event event = answer.get();
    event.position = nullptr;
    if (is_own(event.ticket) && recent_.add(now(), event)) {
        std::erase(unrun_, event.ticket);
        events_.emit(now(), event);
    }
}

void Guest::run_next() {
    const HostLink::Delivery delivery = link_->take();
    const Bytes& message = delivery.message;
    switch (kind_of(message)) {
    case MessageKind::snapshot:
        resync(decode<SnapshotMessage>(message), delivery.missed);
        break;
    case MessageKind::ending:
        if (!link_->awaits_repair()) { // The host says it again afterwards.
            link_->reach_end();
        }
        break;
    case MessageKind::hash_check:
        check(decode<HashCheck>(message));
        break;
    case MessageKind::answer:
        take_answer(decode<OwnAnswer>(message).event);
        break;
    case MessageKind::zone_ground:
        require(zones_.size() < size_t{2} * max_zones, "too many zones for one seal");
        require(bytes_of(zones_) + message.size() <= most_zone_bytes,
                "the zones for one seal are too large: the limit is 2 GiB");
        zones_.push_back(decode<ZoneGround>(message));
        break;
    default:
        run_commands(decode<SealEntry>(message).seal);
    }
}

/// Its time is run afterwards, at the guest's own pace.
void Guest::run_commands(Seal seal) {
    seal_end_ = std::exchange(seal.end, now());
    if (!seal.commands.empty()) {
        hints_.note_sealed(seal.commands);
        for (const Bytes& command : seal.commands) {
            const Ticket ticket = heading_of_command(command).ticket;
            while (is_own(ticket) && !unrun_.empty() && unrun_.front() <= ticket) {
                unrun_.pop_front();
            }
        }
        replica_.run(seal);
        zones_.clear();
    }
}

void Guest::check(const HashCheck& check) {
    if (link_->awaits_repair()) {
        return;
    }
    const ProfileScope profile("hash check");
    const Hashes hashes = hash_state(replica_.world(), check.slice);
    require(check.hashes.size() == hashes.by_subsystem.size(), "its subsystems are not ours");
    for (size_t index = 0; index < check.hashes.size(); ++index) {
        if (const auto& [name, hash] = hashes.by_subsystem[index]; hash != check.hashes[index]) {
            events_.emit(now(), {.kind = EventKind::diverged,
                                 .text = name,
                                 .value = static_cast<float>(player_of(link_->last_ticket()))});
            link_->ask_for_repair(name);
            return;
        }
    }
}

void Guest::resync(SnapshotMessage snapshot, const Bytes& missed) {
    Vector<OwnedEvent> events =
        missed.empty() ? Vector<OwnedEvent>() : decode<Missed>(missed).events;
    std::erase_if(events,
                  [&](const OwnedEvent& event) { return recent_.has(event.time, event.get()); });
    const bool is_repair = link_->awaits_repair();
    Bytes own = snapshot.is_repair ? save_state(replica_.world()) : Bytes();
    replica_.resync(OpenSave(snapshot.save), link_->source(), events);
    std::erase_if(unrun_, [&](Ticket ticket) { return ticket <= link_->last_ticket(); });
    if (snapshot.is_repair) {
        divergence_ = {std::move(own), std::move(snapshot.save)};
    }
    link_->note_repaired();
    seal_end_ = 0;
    zones_.clear();
    ++(is_repair ? repairs_ : catch_ups_);
    events_.emit(now(),
                 {.kind = EventKind::resynced, .text = is_repair ? "repaired" : "caught_up"});
}

Shared<ZoneDetail> Guest::find_zone(const Town& town, uint32_t zone) const {
    const auto sent = std::find_if(zones_.begin(), zones_.end(), [&](const ZoneGround& ground) {
        return ground.fingerprint == town.content.fingerprint && ground.zone == zone;
    });
    return sent != zones_.end() && town.zones[zone] == nullptr
               ? bake_geometry(town, zone, sent->geometry)
               : nullptr;
}

void Guest::tell_of_players() {
    const auto tell_of_those_only_in = [&](const Vector<PlayerEntry>& these,
                                           const Vector<PlayerEntry>& those, EventKind kind) {
        for (const PlayerEntry& guest : these) {
            if (std::none_of(those.begin(), those.end(), [&](const PlayerEntry& other) {
                    return other.number == guest.number && other.name == guest.name;
                })) {
                events_.emit(now(), {.kind = kind,
                                     .subject = guest.name,
                                     .value = static_cast<float>(guest.number)});
            }
        }
    };
    if (told_guests_ != link_->guests()) {
        tell_of_those_only_in(told_guests_, link_->guests(), EventKind::player_left);
        tell_of_those_only_in(link_->guests(), told_guests_, EventKind::player_joined);
        told_guests_ = link_->guests();
    }
}

void Guest::tell_of_state() {
    if (link_->is_over() == is_over() &&
        std::exchange(told_state_, link_->state()) != told_state_) {
        events_.emit(now(), {.kind = EventKind::session_changed,
                             .text = link_->cause(),
                             .subject = state_names[static_cast<size_t>(told_state_)]});
    }
}

void Guest::write_report(JsonWriter& json) const {
    write_session(json, {"guest", player_of(link_->last_ticket()),
                         state_names[static_cast<size_t>(told_state_)], link_->cause(), repairs_,
                         catch_ups_});
    write_traffic(json, link_->channel());
    json.number("behind_ms", std::max<Time>(0, horizon() - now()));
    json.begin_array("guests");
    for (const PlayerEntry& guest : told_guests_) {
        json.begin_object();
        write_player(json, guest);
        json.end_object();
    }
    json.end_array();
}

} // namespace thorp
