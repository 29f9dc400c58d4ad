#include "runtime/session/coop/host.hpp"
#include "runtime/session/coop/report.hpp"
#include "sim/content/town_source.hpp"

#include <algorithm>

namespace thorp {

namespace {

constexpr Time check_interval = 1000; // Of the simulation; and by the wall clock, at least:
constexpr Time shortest_check_interval = 250;
constexpr Time snapshot_interval = 500;
constexpr Time accepted_interval = 250;
/// Each snapshot holds the simulation a moment, so after a few, a guest waits longer for each.
constexpr uint32_t prompt_snapshots = 4;
constexpr Time longest_snapshot_wait = 30000;
/// These two bound what waits for a guest that is slow, at each end of its link.
constexpr int64_t most_entries_ahead = 4096;
constexpr size_t most_waiting_bytes = 65536;

} // namespace

void Host::on_seal(std::span<const uint8_t> seal) {
    if (!peers_.empty() && !has_ended_) {
        Seal parsed = parse_seal(seal);
        hints_.note_sealed(parsed.commands);
        log_.add_seal(std::move(parsed), now_);
    }
}

void Host::note_zone(const Town& town, const ZoneDetail& detail) {
    if (!peers_.empty() && !has_ended_) {
        log_.add(
            encode(ZoneGround{town.content.fingerprint, detail.zone, pack_geometry(detail.source)}),
            now_);
    }
}

void Host::check_hashes(uint32_t slice) {
    log_.close_seal(now_);
    if (peers_.empty() || has_ended_) {
        return;
    }
    const ProfileScope profile("hash check");
    HashCheck check{slice, {}};
    for (const auto& [name, hash] : hash_state(session_.world(), slice).by_subsystem) {
        check.hashes.push_back(hash);
    }
    log_.add(encode(check), now_);
}

void Host::feed(Jobs& jobs) {
    const ProfileScope profile("session");
    const World& world = session_.world();
    now_ = transport_.now();
    log_.close_seal(now_);
    if (world.clock().now() - checked_time_ >= check_interval &&
        now_ - checked_at_ >= shortest_check_interval) {
        checked_time_ = world.clock().now();
        checked_at_ = now_;
        next_slice_ = next_slice_ < slice_count_of(world) ? next_slice_ : 0;
        check_hashes(next_slice_++);
    }
    make_snapshot(jobs);
    Players players;
    int64_t needed = snapshot_entry_ != no_entry ? snapshot_entry_ : log_.end();
    for (const Peer& peer : peers_) {
        players.guests.push_back(
            {peer.number, peer.hello.name, peer.permissions.rights, peer.channel != nullptr});
        needed = std::min(needed, peer.entries_run);
    }
    if (Shared<Bytes> message = encode(players); players_ == nullptr || *message != *players_) {
        players_ = std::move(message);
    }
    for (Peer& peer : peers_) {
        if (peer.channel != nullptr) {
            feed_peer(peer);
            peer.channel->pump(now_);
        }
    }
    log_.forget_before(needed);
    Journal::Places places;
    places.fill(no_entry);
    places[0] = snapshot_entry_ != no_entry ? snapshot_event_ : no_entry;
    for (const Peer& peer : peers_) {
        places[peer.number] = peer.next_event;
    }
    if (Peer* laggard = find_peer(journal_.tidy(places))) {
        laggard->departure = "it has fallen too far behind its own commands";
    }
}

void Host::make_snapshot(Jobs& jobs) {
    // One whose last snapshot is still on its way gets no second.
    const auto wants_one = [&](const Peer& peer) {
        return peer.need == Peer::Need::snapshot && now_ >= peer.next_snapshot_at &&
               peer.channel != nullptr && peer.channel->waiting_bytes() < 2 * most_waiting_bytes;
    };
    if (!is_saving_ && now_ >= next_snapshot_at_ &&
        std::any_of(peers_.begin(), peers_.end(), wants_one)) {
        is_saving_ = saver_.begin();
    }
    if (!is_saving_) {
        return;
    }
    saver_.update(saver_.phase(), session_.world(), jobs);
    const Saver::Phase phase = saver_.phase();
    if (snapshot_entry_ == no_entry && phase >= Saver::Phase::packing) {
        snapshot_entry_ = log_.end();
        snapshot_event_ = journal_.end();
        for (Peer& peer : peers_) {
            peer.need = wants_one(peer) ? Peer::Need::snapshot_under_way : peer.need;
        }
    }
    if (phase < Saver::Phase::ready) {
        return;
    }
    std::array<Shared<Bytes>, 2> messages;
    for (Peer& peer : peers_) {
        if (peer.need == Peer::Need::snapshot_under_way && phase == Saver::Phase::failed) {
            peer.departure = "the host has no memory for a snapshot";
        } else if (peer.need == Peer::Need::snapshot_under_way && peer.channel != nullptr) {
            send_snapshot(peer, messages);
        }
    }
    saver_.forget();
    is_saving_ = false;
    snapshot_entry_ = no_entry;
    next_snapshot_at_ = now_ + snapshot_interval;
}

void Host::send_snapshot(Peer& peer, std::array<Shared<Bytes>, 2>& by_is_repair) {
    // For a repair the guest first runs up to the snapshot, so that the two can be compared.
    const bool is_repair = std::exchange(peer.is_repair, false) && peer.next_entry >= log_.begin();
    while (is_repair && peer.next_entry < snapshot_entry_) {
        send_entry(peer);
    }
    Shared<Bytes>& message = by_is_repair[is_repair ? 1 : 0];
    message = message != nullptr
                  ? message
                  : encode(SnapshotMessage{snapshot_entry_, is_repair, saver_.save()});
    peer.channel->send(encode(Accepted{peer.told_ticket = peer.last_ticket}));
    if (peer.next_event == no_entry) {
        peer.next_event = snapshot_event_;
    } else {
        peer.channel->send(
            encode(Missed{journal_.for_player(peer.number, peer.next_event, snapshot_event_)}));
    }
    peer.channel->send(message);
    ++peer.snapshots;
    const Time repeats = peer.snapshots - std::min(peer.snapshots, prompt_snapshots);
    peer.next_snapshot_at =
        now_ + std::min(longest_snapshot_wait, repeats * repeats * snapshot_interval);
    peer.need = Peer::Need::log;
    peer.next_entry = peer.entries_run = snapshot_entry_;
    peer.is_loading = true;
    peer.told_ending = false;
}

void Host::send_entry(Peer& peer) { peer.channel->send(log_[peer.next_entry++].message); }

/// By the wall clock, since a town may run at any speed.
Time Host::lag_of(const Peer& peer) const {
    const int64_t oldest = std::max(peer.entries_run, log_.begin());
    return oldest < log_.end() ? now_ - log_[oldest].written_at : 0;
}

void Host::feed_peer(Peer& peer) {
    if (peer.need == Peer::Need::log && peer.next_entry < log_.begin()) {
        peer.need = Peer::Need::snapshot;
        ++catch_ups_;
    }
    Channel& channel = *peer.channel;
    const auto has_room = [&] { return channel.waiting_bytes() < most_waiting_bytes; };
    if (has_room() && peer.told_ticket != peer.last_ticket &&
        now_ - peer.told_ticket_at >= accepted_interval) {
        channel.send(encode(Accepted{peer.told_ticket = peer.last_ticket}));
        peer.told_ticket_at = now_;
    }
    if (has_room() && peer.told_players != players_) {
        channel.send(peer.told_players = players_);
    }
    while (peer.need == Peer::Need::log &&
           peer.next_entry < std::min(log_.end(), peer.entries_run + most_entries_ahead) &&
           has_room()) {
        send_entry(peer);
        channel.pump(now_);
    }
    if (has_ended_ && peer.need == Peer::Need::log && peer.next_entry == log_.end() &&
        !std::exchange(peer.told_ending, true)) {
        channel.send(encode(Ending{}));
    }
}

void Host::write_report(JsonWriter& json) const {
    write_session(json, {"host", 0, has_ended_ ? "ended" : "playing", {}, repairs_, catch_ups_});
    json.number("log_bytes", log_.bytes());
    json.begin_array("guests");
    for (const Peer& peer : peers_) {
        json.begin_object();
        write_player(
            json, {peer.number, peer.hello.name, peer.permissions.rights, peer.channel != nullptr});
        write_traffic(json, peer.channel.get());
        json.boolean("joining", peer.is_loading);
        json.number("behind_ms", lag_of(peer));
        json.end_object();
    }
    json.end_array();
}

} // namespace thorp
