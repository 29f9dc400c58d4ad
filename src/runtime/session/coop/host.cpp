#include "runtime/session/coop/host.hpp"

#include "sim/answers/people.hpp"

#include <algorithm>

namespace thorp {

Host::Host(const Settings& settings, Session& session, EventSink& events)
    : transport_(settings.transport), guest_rights_(settings.guest_rights), session_(session),
      events_(events), saver_(!transport_.is_simulated(), "thorp sync for guests") {
    GuestPermissions::remove_old_observers(session);
    session.set_filter([this](Time time, const Event& event) {
        if (!peers_.empty() && is_journalled(event)) {
            journal_.add({time, event});
        }
        return true;
    });
}

Host::~Host() {
    try {
        session_.set_filter({});
        for (const Peer& peer : peers_) {
            if (peer.channel != nullptr) {
                peer.channel->close("the host has left");
            }
        }
    } catch (...) { // NOLINT(bugprone-empty-catch): then they find out as they would of a crash.
    }
}

bool Host::ask(Request request) {
    constexpr size_t most_waiting = 1024;
    const std::scoped_lock lock(requests_mutex_);
    if (requests_.size() == most_waiting) {
        return false;
    }
    requests_.push_back(std::move(request));
    return true;
}

Host::Peer* Host::find_peer(uint32_t number) {
    const auto found = std::find_if(peers_.begin(), peers_.end(),
                                    [&](const Peer& peer) { return peer.number == number; });
    return found != peers_.end() ? &*found : nullptr;
}

void Host::tell(EventKind kind, const Peer& peer, std::string_view text) const {
    events_.emit(session_.world().clock().now(), {.kind = kind,
                                                  .text = text,
                                                  .subject = peer.hello.name,
                                                  .value = static_cast<float>(peer.number)});
}

void Host::receive() {
    now_ = transport_.now();
    std::unique_lock lock(requests_mutex_);
    const Vector<Request> requests = std::exchange(requests_, {});
    lock.unlock();
    for (const Request& request : requests) {
        carry_out(request);
    }
    transport_.receive([&](int32_t kind, uint64_t link, std::span<const uint8_t> contents) {
        take_packet(kind, link, contents);
    });
    for (Stranger& stranger : strangers_) {
        if (stranger.channel != nullptr && stranger.hello) {
            receive_stranger(stranger, *stranger.hello);
        } else if (stranger.channel != nullptr && now_ - stranger.opened_at > hello_patience) {
            std::exchange(stranger.channel, nullptr)->close("the guest did not say hello");
        }
    }
    std::erase_if(strangers_, [](const Stranger& stranger) { return stranger.channel == nullptr; });
    remove_departed();
}

void Host::take_packet(int32_t kind, uint64_t link, std::span<const uint8_t> contents) {
    const auto peer = std::find_if(peers_.begin(), peers_.end(), [&](const Peer& other) {
        return other.channel != nullptr && other.channel->link() == link && !other.departure;
    });
    const auto stranger =
        std::find_if(strangers_.begin(), strangers_.end(),
                     [&](const Stranger& other) { return other.channel->link() == link; });
    if (kind == THORP_PACKET_FLOODED) {
        hints_.hear(contents, session_.world(), events_);
    } else if (peer != peers_.end() && kind == THORP_PACKET_CLOSED) {
        peer->channel = nullptr;
        peer->changed_at = now_;
    } else if (peer != peers_.end()) {
        try {
            hear(*peer, contents);
        } catch (const InputError& error) {
            peer->departure = concat("dropped: ", std::string_view(error.what()));
        }
    } else if (stranger != strangers_.end()) {
        if (kind == THORP_PACKET_MESSAGE) {
            hear_stranger(*stranger, contents);
        }
        if (kind != THORP_PACKET_MESSAGE || stranger->channel == nullptr) {
            strangers_.erase(stranger);
        }
    } else if (kind == THORP_PACKET_OPENED) {
        // The oldest makes room, so that those who say nothing cannot keep a guest out.
        if (strangers_.size() == max_strangers) {
            strangers_.front().channel->close("the guest did not say hello");
            strangers_.erase(strangers_.begin());
        }
        strangers_.push_back(
            {make_owned<Channel>(transport_, link, THORP_MAX_MESSAGE_BYTES), now_});
    }
}

void Host::hear_stranger(Stranger& stranger, std::span<const uint8_t> frame) {
    try {
        const std::optional<Bytes> message = stranger.channel->take(frame, now_);
        if (!stranger.hello) {
            stranger.opened_at = now_;
            receive_stranger(stranger,
                             stranger.hello.emplace(decode<Hello>(message.value_or(Bytes()))));
        }
    } catch (const InputError& error) {
        std::exchange(stranger.channel, nullptr)->close(error.what());
    }
}

/// The same player, from a game that has not been heard since then, and so may have crashed.
Host::Peer* Host::find_earlier_self(const Hello& hello, Time silent_since) {
    Peer* found = nullptr;
    for (Peer& peer : peers_) {
        const Identity& theirs = peer.hello.identity;
        if (peer.hello.token == hello.token) {
            return nullptr;
        }
        if (theirs.proof == hello.identity.proof && theirs.process != hello.identity.process &&
            !hello.is_playing && peer.has_played && !peer.departure &&
            (peer.channel == nullptr || peer.heard_at <= silent_since) &&
            (found == nullptr || peer.heard_at < found->heard_at)) {
            found = &peer;
        }
    }
    return found;
}

/// They keep their number, rights, avatars, observers and holds.
Host::Peer& Host::take_back(Peer& peer, const Hello& hello) {
    require(hello.simulation == peer.hello.simulation,
            "the guest has another version of the simulation");
    require(!has_ended_, "the session has ended");
    if (peer.channel != nullptr) {
        peer.channel->close("this player has joined again from another game");
    }
    peer = Peer{peer.number, hello, std::move(peer.permissions), peer.last_ticket};
    peer.next_entry = peer.entries_run = log_.end();
    peer.has_played = true;
    peer.permissions.begin_again();
    tell(EventKind::player_joined, peer, "returned");
    return peer;
}

/// It takes their channel, unless they must wait.
void Host::receive_stranger(Stranger& stranger, const Hello& hello) {
    Peer* crashed = find_earlier_self(hello, now_ - dead_silence);
    if (crashed == nullptr && find_earlier_self(hello, stranger.opened_at) != nullptr) {
        return;
    }
    try {
        Peer& peer = crashed != nullptr ? take_back(*crashed, hello) : admit(hello);
        if (peer.channel != nullptr) {
            transport_.close(peer.channel->link());
        }
        peer.channel = std::move(stranger.channel);
        peer.changed_at = peer.heard_at = now_;
        peer.channel->send(encode(Accepted{peer.told_ticket = peer.last_ticket}));
        peer.told_players = nullptr;
        peer.told_ending = false;
    } catch (const InputError& error) {
        if (stranger.channel != nullptr) {
            std::exchange(stranger.channel, nullptr)->close(error.what());
        }
    }
}

Host::Peer& Host::admit(const Hello& hello) {
    require(hello.simulation == simulation_version, "the guest has version ", hello.simulation,
            " of the simulation, and the host version ", simulation_version);
    const auto known = std::find_if(peers_.begin(), peers_.end(), [&](const Peer& peer) {
        return peer.hello.token == hello.token && !peer.departure;
    });
    if (known != peers_.end()) {
        require(hello.next_entry <= known->next_entry,
                "the guest claims more of the log than it was sent");
        const bool can_go_on = hello.next_entry != no_entry && known->need == Peer::Need::log;
        known->need = can_go_on ? Peer::Need::log : Peer::Need::snapshot;
        known->next_entry = can_go_on ? hello.next_entry : known->next_entry;
        // A snapshot that was lost with the link leaves them further back than was thought.
        known->entries_run = std::min(known->entries_run, known->next_entry);
        known->is_repair = false;
        known->next_event =
            hello.is_playing || hello.next_entry != no_entry ? known->next_event : no_entry;
        return *known;
    }
    require(!hello.is_playing, "the host no longer knows this guest");
    require(!has_ended_, "the session has ended");
    // Those who went before they had begun keep nobody out.
    for (Peer& peer : peers_) {
        if (peers_.size() + 1 == max_players && peer.channel == nullptr && !peer.has_played) {
            peer.departure = "timed out";
        }
    }
    remove_departed();
    uint32_t number = 1;
    while (find_peer(number) != nullptr) {
        ++number;
    }
    require(number < max_players, "the session is full: the limit is ", max_players, " players");
    const Ticket last_ticket = first_ticket_of(number) + session_.world().clock().highest_ticket();
    Peer& peer = *peers_.insert(peers_.begin() + (number - 1),
                                Peer{number, hello, {number, guest_rights_}, last_ticket});
    peer.next_entry = peer.entries_run = log_.end();
    tell(EventKind::player_joined, peer, {});
    return peer;
}

void Host::hear(Peer& peer, std::span<const uint8_t> frame) {
    require(peer.allowance.has_any(now_), "it sends too much");
    peer.allowance.spend(weight_of(frame.size(), 0));
    peer.heard_at = now_;
    const std::optional<Bytes> message = peer.channel->take(frame, now_);
    if (!message) {
        return;
    }
    switch (kind_of(*message)) {
    case MessageKind::commands:
        take_commands(peer, decode<Commands>(*message));
        break;
    case MessageKind::mismatch:
        take_mismatch(peer, decode<Mismatch>(*message).subsystem);
        break;
    case MessageKind::goodbye:
        peer.departure = "left";
        break;
    default:
        take_headway(peer, decode<Headway>(*message));
    }
}

/// A guest that has been frozen runs the log, however far behind it is. Only one that runs and does
/// not gain gets a snapshot.
void Host::take_headway(Peer& peer, const Headway& headway) {
    constexpr Time time_to_gain = 2000;
    constexpr Time worthwhile_gain = 200;
    constexpr Time longest_lag_patience = 300000;
    require(headway.entries_run <= log_.end(), "it claims to have run what has not been logged");
    if (peer.next_event != no_entry) {
        peer.next_event = std::max(peer.next_event, journal_.first_from(headway.time));
    }
    if (headway.entries_run < peer.entries_run || peer.need != Peer::Need::log) {
        return;
    }
    peer.is_loading = false;
    peer.entries_run = std::min(headway.entries_run, peer.next_entry);
    peer.has_played = true;

    const Time lag = lag_of(peer);
    const bool was_frozen = now_ - std::exchange(peer.headway_at, now_) > time_to_gain;
    if (was_frozen || lag <= peer.lag_patience || lag < peer.least_lag - worthwhile_gain) {
        peer.least_lag = lag;
        peer.gained_at = now_;
    } else if (now_ - peer.gained_at > time_to_gain) {
        peer.need = Peer::Need::snapshot;
        // Otherwise one that takes longer to load than this would never get to play.
        peer.lag_patience = std::min(2 * peer.lag_patience, longest_lag_patience);
        ++catch_ups_;
    }
}

void Host::answer(const Event& event) {
    const OwnedEvent owned(session_.world().clock().now(), event);
    log_.add(encode(OwnAnswer{owned}), now_);
    journal_.add(owned, true);
}

void Host::take_commands(Peer& peer, const Commands& message) {
    peer.allowance.spend(count_of(message.commands));
    for (const Bytes& command : message.commands) {
        const Ticket ticket = heading_of_command(command).ticket;
        require(player_of(ticket) == peer.number, "a command has another player's ticket");
        require(ticket > peer.last_ticket, "a command was sent twice");
        // Guests' numbers raise the town's, which must not be made to run out.
        constexpr Ticket longest_leap = 1U << 20U;
        require(ticket - peer.last_ticket <= longest_leap, "a ticket is far out of turn");
        peer.last_ticket = ticket;
        if (has_ended_) {
            continue; // The guest answers it itself, as it reaches the end.
        }
        if (const uint32_t own = peer.permissions.take_back_avatar(command, session_.world());
            own != no_index) {
            answer(event_about(session_.world(), own,
                               {.kind = EventKind::person_added, .ticket = ticket}));
        } else if (const std::string_view reason = peer.permissions.submit(command, session_);
                   !reason.empty()) {
            answer({.kind = EventKind::command_failed, .text = reason, .ticket = ticket});
        }
    }
}

void Host::take_mismatch(Peer& peer, const String& subsystem) {
    tell(EventKind::diverged, peer, subsystem);
    std::erase_if(peer.repaired_at, [&](Time time) { return now_ - time > repairs_remembered; });
    require(peer.repaired_at.size() < most_repairs,
            "its town keeps differing from the host's, last in '", subsystem, "'");
    peer.repaired_at.push_back(now_);
    ++repairs_;
    if (peer.need == Peer::Need::log) {
        peer.need = Peer::Need::snapshot;
        peer.is_repair = true;
    }
}

void Host::carry_out(const Request& request) {
    Peer* peer = find_peer(request.player);
    if (request.kind == Request::Kind::end) {
        session_.seal(session_.world().clock().now());
        check_hashes(no_index);
        has_ended_ = true;
        ended_at_ = now_;
    } else if (peer == nullptr) {
        return; // They have just left.
    } else if (request.kind == Request::Kind::grant) {
        peer->permissions.rights = request.rights;
    } else if (request.kind == Request::Kind::give_avatar) {
        give_avatar(*peer, request.avatar);
    } else {
        peer->departure = request.reason;
    }
}

void Host::give_avatar(Peer& peer, const PersonRef& avatar) {
    session_.seal(session_.world().clock().now()); // It may have been added a moment ago.
    const World& world = session_.world();
    const uint32_t slot = find_person(world, avatar);
    if (slot == no_index || !is_avatar(world, slot)) {
        events_.emit(session_.world().clock().now(), {.kind = EventKind::command_failed,
                                                      .text = "there is no such avatar to give"});
        return;
    }
    for (Peer& other : peers_) {
        other.permissions.take_avatar(person_id(world, slot));
    }
    peer.permissions.give_avatar(person_id(world, slot));
}

void Host::remove_departed() {
    // At the end all go together, since one may be another's relay.
    const auto is_playing = [](const Peer& peer) {
        return !peer.departure && peer.channel != nullptr;
    };
    if (has_ended_ && now_ - ended_at_ < ending_patience &&
        std::any_of(peers_.begin(), peers_.end(), is_playing)) {
        return;
    }
    for (Peer& peer : peers_) {
        if (peer.channel == nullptr && now_ - peer.changed_at > resume_patience &&
            !peer.departure) {
            peer.departure = "timed out";
        }
        if (!peer.departure) {
            continue;
        }
        if (peer.channel != nullptr) {
            peer.channel->close(*peer.departure);
        }
        if (!has_ended_) {
            peer.permissions.let_go(session_);
        }
        tell(EventKind::player_left, peer, *peer.departure);
    }
    std::erase_if(peers_, [](const Peer& peer) { return peer.departure.has_value(); });
}

} // namespace thorp
