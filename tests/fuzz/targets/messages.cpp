// The first part says who hears the others: a host, a guest, or a peer of the UDP transport. For
// the first two, each part is a tag, the number of a link, and the contents of a packet.
#include "fuzz/targets/datagrams.hpp"
#include "fuzz/targets/parts.hpp"
#include "fuzz/targets/trial.hpp"
#include "fuzz/targets/village.hpp"
#include "fuzz/targets/worlds.hpp"

#include <deque>

namespace thorp::fuzz {
namespace {

constexpr std::string_view to_wary_host = "host";
constexpr std::string_view to_trusting_host = "trusting host";
constexpr std::string_view to_guest = "guest";

constexpr char opened_tag = 'o';
constexpr char closed_tag = 'x';
constexpr char flood_tag = 'h';
constexpr char gave_up_tag = 'g';
constexpr char frame_tag = 'f';
constexpr char command_tag = 'c'; // Without its ticket, since one that is out of turn ends a link.
constexpr char step_tag = 't';    // Its contents' length is the seconds that pass for the network.
constexpr char first_link = '1';
constexpr Time step_ms = 250;
constexpr int most_steps = 6;

template <class Message> std::string whole_frame(Message message) {
    return '\0' + as_text(*encode(std::move(message)));
}

/// A transport that brings what it is given, and whose other ends never listen.
class Wire {
public:
    [[nodiscard]] thorp_transport transport() {
        return {[](void* /*user*/, uint64_t /*link*/, thorp_bytes /*message*/) {},
                receive,
                [](void* /*user*/, uint64_t /*link*/) {},
                nullptr,
                [](void* user) { return static_cast<Wire*>(user)->now; },
                this};
    }

    void bring(int32_t kind, char link, std::string_view contents = {}) {
        waiting_.push_back({{kind, 0, static_cast<uint8_t>(link), {}}, std::string(contents)});
    }

    Time now = 1;

private:
    static uint32_t receive(void* user, thorp_packet* packet) {
        Wire& wire = *static_cast<Wire*>(user);
        if (wire.waiting_.empty()) {
            return 0;
        }
        std::tie(*packet, wire.being_read_) = std::move(wire.waiting_.front());
        wire.waiting_.pop_front();
        packet->contents = {wire.being_read_.data(), wire.being_read_.size()};
        return 1;
    }

    std::deque<std::pair<thorp_packet, std::string>> waiting_;
    std::string being_read_;
};

int32_t packet_kind_of(char tag) {
    switch (tag) {
    case opened_tag:
        return THORP_PACKET_OPENED;
    case closed_tag:
        return THORP_PACKET_CLOSED;
    case flood_tag:
        return THORP_PACKET_FLOODED;
    case gave_up_tag:
        return THORP_PACKET_GAVE_UP;
    default:
        return THORP_PACKET_MESSAGE;
    }
}

std::string frame_of_command(Ticket ticket, std::string_view rest) {
    Bytes command;
    BinaryWriter(command).field("ticket", ticket);
    rest = rest.substr(0, max_command_bytes - command.size());
    command.insert(command.end(), rest.begin(), rest.end());
    return whole_frame(Commands{{std::move(command)}});
}

void play_packets(thorp_world& world, Wire& wire, std::span<const std::string_view> parts) {
    Ticket ticket = first_ticket_of(1) + world.driver.begin_read({})->clock().highest_ticket();
    world.driver.end_read();
    ticket += max_commands_in_flight; // Past any that the host gives out before the guest comes.
    int steps = 0;
    for (std::string_view part : parts) {
        const char tag = take_tag(part);
        const char link = take_tag(part);
        if (tag == command_tag) {
            wire.bring(THORP_PACKET_MESSAGE, link, frame_of_command(++ticket, part));
        } else if (tag != step_tag) {
            wire.bring(packet_kind_of(tag), link, part);
        } else if (++steps <= most_steps) {
            wire.now += step_ms + std::ssize(part) * milliseconds_per_second;
            try_step(world, step_ms);
        }
    }
    try_step(world, step_ms);
    try_questions(world);
    try_saving(world);
}

Objection run_host(uint32_t rights, std::span<const std::string_view> parts) {
    Wire wire;
    Driver::Settings settings = small_settings();
    settings.save = village_save();
    settings.host = {wire.transport(), rights};
    play_packets(*make_world(village_town(), settings), wire, parts);
    return {}; // A host only ever refuses a guest.
}

/// It has had the village's save as its snapshot.
Objection run_guest(std::span<const std::string_view> parts) {
    Wire wire;
    wire.bring(THORP_PACKET_OPENED, first_link);
    wire.bring(THORP_PACKET_MESSAGE, first_link, whole_frame(Accepted{first_ticket_of(1)}));
    wire.bring(THORP_PACKET_MESSAGE, first_link, whole_frame(SnapshotMessage{}));
    Driver::Settings settings = small_settings();
    settings.save = village_save();
    settings.guest = std::make_shared<HostLink>(wire.transport(), "guest", PackSource());
    settings.guest->receive([](std::span<const uint8_t> /*hint*/) {});
    static_cast<void>(settings.guest->take());
    const Owned<thorp_world> world = make_world(village_town(), settings);
    world->driver.send(ChannelKind::crucial, Observe{"camera", {}, 1});
    play_packets(*world, wire, parts);
    return settings.guest->state() == HostLink::State::lost ? Objection(settings.guest->cause())
                                                            : "";
}

void add_packet(std::string& input, char tag, std::string_view contents = {}) {
    add_part(input, std::string{tag, first_link}.append(contents));
}

void add_command(std::string& input, std::span<const uint8_t> command) {
    add_packet(input, command_tag, as_text(command.subspan(sizeof(Ticket))));
}

void add_greeting(std::string& input, bool is_playing) {
    add_packet(input, opened_tag);
    add_packet(input, frame_tag,
               whole_frame(Hello{protocol_version, simulation_version, "ada", {1, 2}, is_playing}));
    add_packet(input, step_tag);
}

/// A pulse, a message in two pieces, and a hint, which either side may send.
template <class Message> void add_small_talk(std::string& input, Message message) {
    const std::string bytes = as_text(*encode(std::move(message)));
    add_packet(input, frame_tag, {"\3\0\2\2", 4});
    add_packet(input, frame_tag, std::string{'\1', static_cast<char>(2 * bytes.size()), bytes[0]});
    add_packet(input, frame_tag, '\2' + bytes.substr(1));
    const PersonRef player{{}, "player"};
    const ClaimHint hint{first_ticket_of(2), player, "thing-1", "sit"};
    add_packet(input, flood_tag, as_text(*encode(hint)));
}

std::string seed_for_host(uint64_t seed) {
    std::string input(seed % 4 == 0 ? to_wary_host : to_trusting_host);
    add_greeting(input, false);
    add_command(input, command_bytes(AddPerson{"ada", {}, 0, 0, true, true}));
    for (const Seal& seal : village_seals(seed)) {
        for (const Bytes& command : seal.commands) {
            add_command(input, command);
        }
    }
    add_packet(input, step_tag);
    if (seed % 2 == 0) {
        add_small_talk(input, Headway{1});
        add_packet(input, frame_tag, whole_frame(Mismatch{"life"}));
        add_packet(input, closed_tag);
        add_greeting(input, true);
        add_packet(input, frame_tag, whole_frame(Goodbye{"bedtime"}));
    }
    return input;
}

/// A snapshot, or a seal with a reload, may be too long for one frame.
void add_in_pieces(std::string& input, const Bytes& message) {
    constexpr size_t piece_bytes = THORP_MAX_MESSAGE_BYTES / 2;
    const std::string text = as_text(message);
    Bytes heading{0};
    if (auto size = static_cast<int64_t>(text.size()); text.size() > piece_bytes) {
        heading = {1};
        BinaryWriter(heading).field("size", size);
    }
    for (size_t start = 0; start < text.size(); start += piece_bytes, heading = {2}) {
        add_packet(input, frame_tag, as_text(heading) + text.substr(start, piece_bytes));
    }
}

std::string seed_for_guest(uint64_t seed) {
    std::string input(to_guest);
    add_small_talk(input, Players{{{1, "guest", 0, true}, {2, "bo", 1, true}}});
    add_packet(input, frame_tag, whole_frame(ZoneGround{1, 1, {0, 0}}));
    for (const Seal& seal : village_seals(seed)) {
        add_in_pieces(input, *encode(SealEntry{seal}));
    }
    add_packet(input, frame_tag,
               whole_frame(OwnAnswer{{0,
                                      {.kind = EventKind::command_failed,
                                       .text = "no",
                                       .ticket = first_ticket_of(1) + 1}}}));
    for (int step = 0; step < 4; ++step) {
        add_packet(input, step_tag);
    }
    constexpr size_t subsystem_count = 10;
    add_packet(input, frame_tag, whole_frame(HashCheck{0, Vector<uint64_t>(subsystem_count)}));
    if (seed == 1) {
        const Bytes save = pack_save(*village_town(), {}, village_state(seed));
        const Position there{{3, 4}};
        add_packet(input, frame_tag,
                   whole_frame(
                       Missed{{{0, {.kind = EventKind::person_added, .who = {90, 1}, .key = "ada"}},
                               {0,
                                {.kind = EventKind::thing_changed,
                                 .text = "open",
                                 .subject = "gate",
                                 .position = &there}}}}));
        add_in_pieces(input, *encode(SnapshotMessage{9, true, save}));
    }
    add_packet(input, frame_tag, whole_frame(Ending{}));
    return input;
}

} // namespace

Objection run_messages(std::string_view input) {
    const std::vector<std::string_view> parts = parts_of(input);
    const std::span rest = std::span(parts).subspan(1);
    if (parts[0] == to_wary_host || parts[0] == to_trusting_host) {
        return run_host(parts[0] == to_trusting_host ? all_rights : 0, rest);
    }
    return parts[0] == to_guest ? run_guest(rest) : run_datagrams(rest);
}

Inputs message_seeds() {
    Inputs seeds = datagram_seeds();
    for (uint64_t seed = 1; seed <= 12; ++seed) {
        seeds["host-" + std::to_string(seed)] = seed_for_host(100 + seed);
    }
    for (uint64_t seed = 1; seed <= 4; ++seed) {
        seeds["guest-" + std::to_string(seed)] = seed_for_guest(seed);
    }
    return seeds;
}

} // namespace thorp::fuzz
