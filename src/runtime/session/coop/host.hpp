#pragma once

#include "base/json_writer.hpp"
#include "runtime/session/coop/claim_hints.hpp"
#include "runtime/session/coop/guest_permissions.hpp"
#include "runtime/session/coop/journal.hpp"
#include "runtime/session/coop/shared_log.hpp"
#include "runtime/storage/saver.hpp"

#include <mutex>

namespace thorp {

/// The host's end of a session: it takes the guests' commands into the log, and gives them the log.
/// host.cpp has what comes in, and host_feeding.cpp what goes out.
class Host final : public SealListener {
public:
    struct Settings {
        thorp_transport transport{};
        uint32_t guest_rights = 0;
    };

    /// What the game can ask for.
    struct Request {
        enum class Kind : uint8_t { grant, give_avatar, send_away, end };
        Kind kind = Kind::end;
        uint32_t player = 0;
        uint32_t rights = 0;
        PersonRef avatar{};
        String reason{};
    };

    Host(const Settings& settings, Session& session, EventSink& events);
    ~Host() override;

    /// For any thread. False if too many are waiting.
    [[nodiscard]] bool ask(Request request);

    // For the simulation, between seals.
    void announce(std::span<const uint8_t> own_command) {
        hints_.announce(own_command, session_.world(), events_);
    }
    /// Submits what the guests have sent.
    void receive();
    /// Sends all that has been sealed.
    void feed(Jobs& jobs);

    void on_seal(std::span<const uint8_t> seal) override;
    /// For each zone of a packed town that the world takes.
    void note_zone(const Town& town, const ZoneDetail& detail);
    /// For the next host's `expect_guests`, which throws InputError if it is damaged.
    [[nodiscard]] Bytes guest_list();
    void expect_guests(std::span<const uint8_t> list);
    void write_report(JsonWriter& json) const;
    [[nodiscard]] const Transport& transport() const { return transport_; }
    [[nodiscard]] ThreadContext& context() { return saver_.context(); }

private:
    static constexpr size_t max_strangers = 32;
    static constexpr Time hello_patience = 10000;
    static constexpr Time resume_patience = 60000;
    static constexpr Time ending_patience = 20000;
    /// A guest keeps to half of this.
    static constexpr double most_weight_per_second = 4000;
    static constexpr uint32_t most_repairs = 3;
    static constexpr Time repairs_remembered = 300000;
    static constexpr Time first_lag_patience = 10000;
    /// A guest that is running sends something every half second.
    static constexpr Time dead_silence = 2500;

    /// A link that has yet to say hello, or that waits while the host finds out whether an earlier
    /// game of the same player is still running.
    struct Stranger {
        Owned<Channel> channel;
        Time opened_at = 0;
        std::optional<Hello> hello{};
    };

    struct Peer {
        enum class Need : uint8_t { log, snapshot, snapshot_under_way };

        uint32_t number = 0;
        Hello hello;
        GuestPermissions permissions;
        Ticket last_ticket = 0;
        Owned<Channel> channel{}; ///< Null while they are cut off.
        Time changed_at = 0;      ///< When they were cut off, came back, or had loaded a snapshot.
        Allowance allowance{most_weight_per_second};
        std::optional<String> departure{}; ///< Why they are to be removed.

        Need need = Need::snapshot;
        bool is_repair = false;
        bool is_loading = true;
        bool has_played = false;
        uint32_t snapshots = 0;
        Time next_snapshot_at = 0;
        int64_t next_entry = 0; ///< To send.
        int64_t entries_run = 0;
        int64_t next_event = no_entry; ///< Of the journal: the first that they may lack.
        Time heard_at = 0;
        Time headway_at = 0;
        Time least_lag = 0; ///< Since they fell behind,
        Time gained_at = 0; ///< and when they got it down to that.
        Time lag_patience = first_lag_patience;
        Vector<Time> repaired_at{};

        // What this link has been told.
        Ticket told_ticket = 0;
        Time told_ticket_at = 0;
        Shared<Bytes> told_players{};
        bool told_ending = false;
    };

    static void describe_guest(Archive& archive, Peer& peer);
    [[nodiscard]] Peer* find_peer(uint32_t number);
    void take_packet(int32_t kind, uint64_t link, std::span<const uint8_t> contents);
    void hear_stranger(Stranger& stranger, std::span<const uint8_t> frame);
    void receive_stranger(Stranger& stranger, const Hello& hello);
    [[nodiscard]] Peer* find_earlier_self(const Hello& hello, Time silent_since);
    [[nodiscard]] Peer& admit(const Hello& hello);
    [[nodiscard]] Peer& take_back(Peer& peer, const Hello& hello);
    void take_headway(Peer& peer, const Headway& headway);
    void answer(const Event& event);
    void hear(Peer& peer, std::span<const uint8_t> frame);
    void take_commands(Peer& peer, const Commands& message);
    void take_mismatch(Peer& peer, const String& subsystem);
    void carry_out(const Request& request);
    void give_avatar(Peer& peer, const PersonRef& avatar);
    void remove_departed();
    void tell(EventKind kind, const Peer& peer, std::string_view text) const;

    void check_hashes(uint32_t slice);
    void make_snapshot(Jobs& jobs);
    void send_snapshot(Peer& peer, std::array<Shared<Bytes>, 2>& by_is_repair);
    void send_entry(Peer& peer);
    void feed_peer(Peer& peer);
    [[nodiscard]] Time lag_of(const Peer& peer) const;

    Transport transport_;
    uint32_t guest_rights_;
    Session& session_;
    EventSink& events_;
    Time now_ = 0; // By the transport's clock.
    ClaimHints hints_{transport_};
    Vector<Stranger> strangers_;
    Vector<Peer> peers_; // In order of number.
    bool has_ended_ = false;
    Time ended_at_ = 0;

    SharedLog log_;
    Journal journal_;
    Shared<Bytes> players_;
    uint32_t next_slice_ = 0;
    Time checked_at_ = 0;
    Time checked_time_ = 0; // The simulation's.
    Saver saver_;
    bool is_saving_ = false;
    int64_t snapshot_entry_ = no_entry; // The first after the snapshot, once that has been taken.
    int64_t snapshot_event_ = 0;        // Likewise, of the journal.
    Time next_snapshot_at_ = 0;
    uint32_t repairs_ = 0;
    uint32_t catch_ups_ = 0;

    std::mutex requests_mutex_;
    Vector<Request> requests_;
};

} // namespace thorp
