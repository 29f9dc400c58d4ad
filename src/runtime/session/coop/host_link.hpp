#pragma once

#include "runtime/session/coop/channel.hpp"
#include "runtime/storage/pack.hpp"

namespace thorp {

/// A guest's connection to the host, over as many links as it takes. It gets each command there
/// once, and each entry of the log here once, and knows nothing of the town.
class HostLink {
public:
    enum class State : uint8_t { cut_off, linked, ended, lost };

    /// A snapshot, an entry of the log, or the ending.
    struct Delivery {
        Bytes message;
        int64_t next_entry = 0; ///< After it.
        Bytes missed{}; ///< For a snapshot: the message that came before it, if there was one.
    };

    HostLink(const thorp_transport& hooks, String name, PackSource source,
             std::string_view secret = {});
    ~HostLink();
    HostLink(const HostLink&) = delete;
    HostLink& operator=(const HostLink&) = delete;

    void receive(FunctionRef<void(std::span<const uint8_t>)> on_flood);
    void send();

    /// False while so many commands are unsent that no more should be submitted.
    [[nodiscard]] bool has_room() const { return unsent_.size() < max_commands_in_flight; }
    void submit(std::span<const uint8_t> command);

    [[nodiscard]] const Delivery* next() const {
        return deliveries_.empty() ? nullptr : &deliveries_.front();
    }
    [[nodiscard]] Delivery take();
    /// The town has run to this time, and the game has been told all before it.
    void note_time(Time time) { time_run_ = time; }
    /// From now on, the host must know this guest again or turn it away.
    void begin_playing() { hello_.is_playing = true; }
    void ask_for_repair(std::string_view subsystem);
    [[nodiscard]] bool awaits_repair() const { return awaits_repair_; }
    void note_repaired() { awaits_repair_ = false; }
    /// Having run all of the log, it says goodbye but leaves the closing to the host: until all
    /// have got there, others may be playing through this link.
    void reach_end();
    /// Says goodbye, and goes into that state for good.
    void finish(State state, std::string_view cause);

    [[nodiscard]] State state() const { return state_; }
    [[nodiscard]] bool is_over() const { return state_ >= State::ended; }
    [[nodiscard]] const String& cause() const { return cause_; }
    /// The last that the host has accepted.
    [[nodiscard]] Ticket last_ticket() const { return last_ticket_; }
    /// The end of the latest seal that has come.
    [[nodiscard]] Time sealed_until() const { return sealed_until_; }
    [[nodiscard]] const Vector<PlayerEntry>& guests() const { return guests_; }
    [[nodiscard]] const Channel* channel() const { return channel_.get(); }
    [[nodiscard]] const Transport& transport() const { return transport_; }
    [[nodiscard]] const PackSource& source() const { return source_; }

private:
    static constexpr double weight_per_second = 2000;

    void open(uint64_t link);
    void hear(Bytes message);
    void deliver(Bytes message);
    void accept_up_to(Ticket last);
    void send_commands(Time now);

    Transport transport_;
    PackSource source_;
    Hello hello_;
    Owned<Channel> channel_;
    State state_ = State::cut_off;
    String cause_;
    Vector<PlayerEntry> guests_;

    Vector<Bytes> unsent_;
    Vector<Bytes> unconfirmed_;
    Ticket last_ticket_ = 0;
    bool has_urgent_command_ = false;
    Time commands_sent_at_ = 0;
    Allowance allowance_{weight_per_second};

    Queue<Delivery> deliveries_;
    uint64_t delivered_bytes_ = 0;
    Bytes missed_;
    Time time_run_ = 0;
    int64_t next_entry_ = no_entry; // To come.
    int64_t entries_run_ = no_entry;
    int64_t told_entries_run_ = no_entry;
    Time told_headway_at_ = 0;
    Time sealed_until_ = 0;
    bool awaits_repair_ = false;
    bool has_reached_end_ = false;
};

} // namespace thorp
