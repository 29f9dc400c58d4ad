// What one host passes to the next, so that its guests can go on there.
#include "runtime/session/coop/host.hpp"

namespace thorp {

void Host::describe_guest(Archive& archive, Peer& peer) {
    archive.record("hello", peer.hello);
    archive.field("last_ticket", peer.last_ticket);
    archive.field("has_played", peer.has_played);
    peer.permissions.describe_all(archive);
}

Bytes Host::guest_list() {
    Bytes list;
    if (peers_.empty() || has_ended_) {
        return list;
    }
    BinaryWriter writer(list);
    int64_t next_entry = log_.end();
    writer.field("next_entry", next_entry);
    for (Peer& peer : peers_) {
        writer.field("number", peer.number);
        describe_guest(writer, peer);
    }
    return list;
}

void Host::expect_guests(std::span<const uint8_t> list) {
    require(peers_.empty() && session_.seal_count() == 0, "the host has already begun");
    if (list.empty()) {
        return;
    }
    BinaryReader reader(list);
    int64_t next_entry = 0;
    reader.field("next_entry", next_entry, time_range);
    Vector<Peer> peers;
    for (uint32_t number = 0; !reader.rest().empty();) {
        const uint32_t previous = number;
        reader.field("number", number, {1, max_players - 1});
        require(number > previous, "the guests are out of order");
        Peer& peer = peers.emplace_back(Peer{number, {}, {number, guest_rights_}});
        describe_guest(reader, peer);
        require(player_of(peer.last_ticket) == number, "a guest has another player's ticket");
        peer.next_entry = peer.entries_run = next_entry;
        peer.changed_at = transport_.now();
    }
    // Each of them gets a snapshot, but until then speaks of entries by the old host's numbers.
    log_.begin_at(next_entry);
    peers_ = std::move(peers);
    for (const Peer& peer : peers_) {
        peer.permissions.keep_observers(session_);
    }
}

} // namespace thorp
