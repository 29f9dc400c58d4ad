#include "runtime/session/coop/messages.hpp"

#include "base/sha256.hpp"
#include "base/system.hpp"

#include <cstring>

namespace thorp {

namespace {

constexpr size_t max_hashes = 256;
constexpr size_t max_missed_events = size_t{1} << 21U;

void describe_reason(Archive& archive, String& reason) {
    archive.text("reason", reason, max_reason_bytes);
    require(is_utf8(reason) &&
                std::none_of(reason.begin(), reason.end(),
                             [](char letter) { return static_cast<uint8_t>(letter) < ' '; }),
            "a reason must be one line of UTF-8");
}

} // namespace

Identity identity_of(std::string_view name, std::string_view secret) {
    static const uint64_t this_process = system::random_bits();
    const String text = concat("thorp player\n", name, "\n",
                               secret.empty() ? system::user_secret() : String(secret));
    const Sha256 digest = sha256_of(Bytes(text.begin(), text.end()));
    Identity identity{.process = secret.empty() ? this_process : system::random_bits()};
    std::memcpy(identity.proof.data(), digest.data(), sizeof identity.proof);
    return identity;
}

MessageKind kind_of(std::span<const uint8_t> message) {
    require(!message.empty() && message[0] <= static_cast<uint8_t>(MessageKind::missed),
            "a message is of no known kind");
    return static_cast<MessageKind>(message[0]);
}

void describe(Archive& archive, Hello& hello) {
    archive.field("protocol", hello.protocol);
    archive.field("simulation", hello.simulation);
    require(!archive.is_reading() || hello.protocol == protocol_version,
            "the guest speaks version ", hello.protocol, " of the protocol, and the host version ",
            protocol_version);
    archive.key("name", hello.name);
    for (uint64_t& bits : hello.token) {
        archive.field("token", bits);
    }

    archive.field("is_playing", hello.is_playing);
    archive.field("next_entry", hello.next_entry, {no_entry, latest_time});
    for (uint64_t& bits : hello.identity.proof) {
        archive.field("proof", bits);
    }
    archive.field("process", hello.identity.process);
}

void describe(Archive& archive, Commands& message) {
    archive.list("commands", message.commands, max_commands_in_flight,
                 [&](Bytes& command) { archive.blob({}, command, max_command_bytes); });
}

void describe(Archive& archive, Headway& message) {
    archive.field("entries_run", message.entries_run, time_range);
    archive.field("time", message.time, time_range);
}

void describe(Archive& archive, Mismatch& message) { archive.key("subsystem", message.subsystem); }

void describe(Archive& archive, Goodbye& message) { describe_reason(archive, message.reason); }

void describe(Archive& archive, ClaimHint& message) {
    archive.field("ticket", message.ticket);
    archive.record("who", message.who);
    archive.key("thing", message.thing);
    archive.key("verb", message.verb);
    require(player_of(message.ticket) < max_players, "a claim is of no player");
}

void describe(Archive& archive, Accepted& message) {
    archive.field("last_ticket", message.last_ticket);
    require(player_of(message.last_ticket) > 0 && player_of(message.last_ticket) < max_players,
            "a ticket is of no guest");
}

void describe(Archive& archive, Players& message) {
    archive.list("guests", message.guests, max_players, [&](PlayerEntry& guest) {
        archive.index("number", guest.number, max_players);
        archive.key("name", guest.name);
        archive.field("rights", guest.rights);
        archive.field("is_connected", guest.is_connected);
    });
}

void describe(Archive& archive, SnapshotMessage& message) {
    archive.field("next_entry", message.next_entry, time_range);
    archive.field("is_repair", message.is_repair);
    archive.blob("save", message.save, max_host_message_bytes);
}

void describe(Archive& archive, HashCheck& entry) {
    archive.optional_index("slice", entry.slice, max_people);
    archive.list("hashes", entry.hashes, max_hashes,
                 [&](uint64_t& hash) { archive.field({}, hash); });
}

void describe(Archive& archive, Missed& message) {
    archive.records("events", message.events, max_missed_events);
}

void describe(Archive& archive, ZoneGround& entry) {
    archive.field("fingerprint", entry.fingerprint);
    archive.index("zone", entry.zone, max_zones);
    archive.blob("geometry", entry.geometry, max_source_bytes);
}

} // namespace thorp
