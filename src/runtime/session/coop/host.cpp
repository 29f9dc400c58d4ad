#include "runtime/session/coop/host.hpp"

#include <algorithm>

namespace thorp {

Host::Host(const Settings& settings, Session& session, EventSink& events)
    : transport_(settings.transport), guest_rights_(settings.guest_rights), session_(session),
      events_(events), saver_(!transport_.is_simulated(), "thorp sync for guests") {
    Steward::remove_old_observers(session);
}

Host::~Host() {
    try {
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
    std::erase_if(strangers_, [&](const Stranger& stranger) {
        const bool is_late = now_ - stranger.opened_at > hello_patience;
        if (is_late) {
            stranger.channel->close("the guest did not say hello");
        }
        return is_late;
    });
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
        Stranger taken = std::move(*stranger);
        strangers_.erase(stranger);
        if (kind == THORP_PACKET_MESSAGE) {
            hear_stranger(std::move(taken), contents);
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

void Host::hear_stranger(Stranger stranger, std::span<const uint8_t> frame) {
    try {
        Peer& peer = admit(decode<Hello>(stranger.channel->take(frame, now_).value_or(Bytes())));
        if (peer.channel != nullptr) {
            transport_.close(peer.channel->link());
        }
        peer.channel = std::move(stranger.channel);
        peer.changed_at = now_;
        peer.channel->send(encode(Accepted{peer.told_ticket = peer.last_ticket}));
        peer.told_players = nullptr;
        peer.told_ending = false;
    } catch (const InputError& error) {
        stranger.channel->close(error.what());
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
        const int64_t entries_run = decode<Headway>(*message).entries_run;
        require(entries_run <= log_.end(), "it claims to have run what has not been logged");
        if (entries_run >= peer.entries_run && peer.need == Peer::Need::log) {
            peer.changed_at = std::exchange(peer.is_loading, false) ? now_ : peer.changed_at;
            peer.entries_run = std::min(entries_run, peer.next_entry);
            peer.has_played = true;
        }
    }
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
        if (const std::string_view reason =
                has_ended_ ? "" : peer.steward.submit(command, session_);
            !reason.empty()) {
            log_.add(encode(Refusal{ticket, String(reason)}), now_);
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
        peer->steward.rights = request.rights;
    } else if (request.kind == Request::Kind::give_avatar) {
        give_avatar(*peer, request.avatar);
    } else {
        peer->departure = request.reason;
    }
}

void Host::give_avatar(Peer& peer, const PersonRef& avatar) {
    session_.seal(session_.world().clock().now()); // It may have been added a moment ago.
    const People& people = session_.world().life().people();
    const uint32_t slot = people.find(avatar);
    if (slot == no_index || !people[slot].is_avatar) {
        events_.emit(session_.world().clock().now(), {.kind = EventKind::command_failed,
                                                      .text = "there is no such avatar to give"});
        return;
    }
    for (Peer& other : peers_) {
        other.steward.take_avatar(people.id_of(slot));
    }
    peer.steward.give_avatar(people.id_of(slot));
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
            peer.steward.let_go(session_);
        }
        tell(EventKind::player_left, peer, *peer.departure);
    }
    std::erase_if(peers_, [](const Peer& peer) { return peer.departure.has_value(); });
}

} // namespace thorp
