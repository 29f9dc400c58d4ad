// What a host and its guests say to each other. Kinds are never reused, and Hello's versions and
// Goodbye never change, so that any two releases can at least refuse each other by name.
#pragma once

#include "runtime/session/owned_event.hpp"
#include "sim/protocol/commands.hpp"

#include <deque>

namespace thorp {

constexpr uint32_t protocol_version = 2;
constexpr uint32_t max_players = 16; ///< The host is player 0.
constexpr size_t max_reason_bytes = 1024;
constexpr uint32_t max_commands_in_flight = 1024;
constexpr size_t max_host_message_bytes = (size_t{2} << 30U) + 1024;
/// Entries of the log are numbered from 0. This stands for none: a snapshot is wanted.
constexpr int64_t no_entry = -1;

template <class T> using Queue = std::deque<T, SeamAllocator<T>>;

enum class MessageKind : uint8_t {
    // From a guest.
    hello,
    commands,
    headway,
    mismatch,
    // From either.
    goodbye,
    claim_hint,
    // From the host.
    accepted,
    players,
    snapshot,
    ending,
    // From the host: the entries of the log.
    seal,
    hash_check,
    answer,
    zone_ground,
    // From the host, just before a snapshot.
    missed
};

/// By this a player is known again after their game has crashed.
struct Identity {
    std::array<uint64_t, 2> proof{}; ///< A digest of their name and their secret.
    uint64_t process = 0;            ///< Two guests of one process are never one player.
};

/// Without a secret, it has that of this user of this machine.
[[nodiscard]] Identity identity_of(std::string_view name, std::string_view secret);

/// It begins every link.
struct Hello {
    static constexpr MessageKind kind = MessageKind::hello;
    uint32_t protocol = protocol_version;
    uint32_t simulation = 0;
    String name;
    std::array<uint64_t, 2> token{}; ///< Random, and the same for each link of one guest.

    bool is_playing = false;
    int64_t next_entry = no_entry;
    Identity identity{};
};
/// Of another protocol's, it reads only the versions.
void describe(Archive& archive, Hello& hello);

struct Commands {
    static constexpr MessageKind kind = MessageKind::commands;
    Vector<Bytes> commands;
};
void describe(Archive& archive, Commands& message);

struct Headway {
    static constexpr MessageKind kind = MessageKind::headway;
    int64_t entries_run = 0;
    Time time = 0; ///< Of its town. It has had all the events before this.
};
void describe(Archive& archive, Headway& message);

struct Mismatch {
    static constexpr MessageKind kind = MessageKind::mismatch;
    String subsystem;
};
void describe(Archive& archive, Mismatch& message);

struct Goodbye {
    static constexpr MessageKind kind = MessageKind::goodbye;
    String reason;
};
void describe(Archive& archive, Goodbye& message);

/// Flooded. It is only for animation, and decides nothing.
struct ClaimHint {
    static constexpr MessageKind kind = MessageKind::claim_hint;
    Ticket ticket = 0;
    PersonRef who;
    String thing;
    String verb;
};
void describe(Archive& archive, ClaimHint& message);

/// The host has the guest's commands up to this ticket, which also gives the guest its number.
struct Accepted {
    static constexpr MessageKind kind = MessageKind::accepted;
    Ticket last_ticket = 0;
};
void describe(Archive& archive, Accepted& message);

struct PlayerEntry {
    uint32_t number = 0;
    String name;
    uint32_t rights = 0;
    bool is_connected = false;

    friend bool operator==(const PlayerEntry&, const PlayerEntry&) = default;
};

/// All the guests.
struct Players {
    static constexpr MessageKind kind = MessageKind::players;
    Vector<PlayerEntry> guests;
};
void describe(Archive& archive, Players& message);

struct SnapshotMessage {
    static constexpr MessageKind kind = MessageKind::snapshot;
    int64_t next_entry = 0;
    bool is_repair = false; ///< Then every entry before it has been sent, and is to be run first.
    Bytes save{};
};
void describe(Archive& archive, SnapshotMessage& message);

struct Ending {
    static constexpr MessageKind kind = MessageKind::ending;
};
inline void describe(Archive& /*archive*/, Ending& /*message*/) {}

struct SealEntry {
    static constexpr MessageKind kind = MessageKind::seal;
    Seal seal;
};
inline void describe(Archive& archive, SealEntry& entry) { describe(archive, entry.seal); }

struct HashCheck {
    static constexpr MessageKind kind = MessageKind::hash_check;
    uint32_t slice = no_index; ///< As for `hash_state`.
    Vector<uint64_t> hashes;
};
void describe(Archive& archive, HashCheck& entry);

/// The host's own answer to a guest's command that never reaches the town, such as a refusal. It is
/// in the log so that it is given exactly once.
struct OwnAnswer {
    static constexpr MessageKind kind = MessageKind::answer;
    OwnedEvent event;
};
inline void describe(Archive& archive, OwnAnswer& entry) { describe(archive, entry.event); }

/// The crucial events before the snapshot that follows, from about where the guest had got to.
struct Missed {
    static constexpr MessageKind kind = MessageKind::missed;
    Vector<OwnedEvent> events;
};
void describe(Archive& archive, Missed& message);

/// Of a packed town, for the next seal. So no guest depends on a source of its own.
struct ZoneGround {
    static constexpr MessageKind kind = MessageKind::zone_ground;
    uint64_t fingerprint = 0;
    uint32_t zone = 0;
    Bytes geometry{};
};
void describe(Archive& archive, ZoneGround& entry);

template <class Message> Shared<Bytes> encode(Message message) {
    Bytes bytes{static_cast<uint8_t>(Message::kind)};
    BinaryWriter writer(bytes);
    describe(writer, message);
    return share(std::move(bytes));
}

/// Throws InputError for an unknown one, like `decode` for whatever is malformed.
[[nodiscard]] MessageKind kind_of(std::span<const uint8_t> message);

template <class Message> Message decode(std::span<const uint8_t> bytes) {
    require(kind_of(bytes) == Message::kind, "a message is out of place");
    BinaryReader reader(bytes.subspan(1));
    Message message;
    describe(reader, message);
    require(reader.rest().empty(), "a message goes on past its end");
    return message;
}

/// What a message counts for, against a guest's limit.
[[nodiscard]] constexpr double weight_of(size_t bytes, size_t commands) {
    constexpr double bytes_per_unit = 256;
    return 1 + static_cast<double>(commands) + static_cast<double>(bytes) / bytes_per_unit;
}

/// Lets through so much a second, and a burst of two seconds' worth.
class Allowance {
public:
    explicit Allowance(double per_second) : per_second_(per_second), left_(2 * per_second) {}

    [[nodiscard]] bool has_any(Time now) {
        left_ = std::min(2 * per_second_,
                         left_ + per_second_ * to_seconds(now - std::exchange(last_, now)));
        return left_ > 0;
    }
    void spend(double weight) { left_ -= weight; }

private:
    double per_second_;
    double left_;
    Time last_ = 0;
};

} // namespace thorp
