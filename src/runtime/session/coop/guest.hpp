#pragma once

#include "base/json_writer.hpp"
#include "runtime/session/coop/claim_hints.hpp"
#include "runtime/session/coop/host_link.hpp"
#include "runtime/session/coop/journal.hpp"
#include "runtime/session/replica.hpp"

#include <atomic>

namespace thorp {

/// A guest's end of a session: it runs what the host has sealed, and nothing else.
class Guest {
public:
    /// Two saves of one moment.
    struct Divergence {
        Bytes own;
        Bytes hosts;
    };

    /// The replica has been loaded from the link's first snapshot.
    Guest(std::shared_ptr<HostLink> link, Replica& replica, EventSink& events);
    ~Guest() { replica_.set_filter({}); }
    Guest(const Guest&) = delete;
    Guest& operator=(const Guest&) = delete;

    /// For any thread.
    void leave() { is_leaving_ = true; }

    // For the simulation.
    [[nodiscard]] bool has_room() const { return link_->has_room(); }
    void submit(std::span<const uint8_t> command);
    /// Hears from the host, runs towards `until` while `may_go_on`, and answers.
    void play(Time until, FunctionRef<bool()> may_go_on);
    /// As far as the host has sealed.
    [[nodiscard]] Time horizon() const { return is_over() ? now() : link_->sealed_until(); }
    [[nodiscard]] bool is_cut_off() const { return link_->state() == HostLink::State::cut_off; }
    /// Nothing is left to run, and nothing more will come.
    [[nodiscard]] bool is_over() const;
    [[nodiscard]] const HostLink& link() const { return *link_; }
    /// Null unless the host has sent that zone for the seal that is running.
    [[nodiscard]] Shared<ZoneDetail> find_zone(const Town& town, uint32_t zone) const;
    /// Empty until there has been a repair.
    [[nodiscard]] const Divergence& divergence() const { return divergence_; }
    void write_report(JsonWriter& json) const;

private:
    [[nodiscard]] Time now() const { return replica_.world().clock().now(); }
    void run_next();
    void run_commands(Seal seal);
    void check(const HashCheck& check);
    void resync(SnapshotMessage snapshot, const Bytes& missed);
    [[nodiscard]] bool is_own(Ticket ticket) const {
        return player_of(ticket) == player_of(link_->last_ticket());
    }
    void take_answer(const OwnedEvent& answer);
    void fail_unanswered();
    void tell_of_players();
    void tell_of_state();

    std::shared_ptr<HostLink> link_;
    Replica& replica_;
    EventSink& events_;
    ClaimHints hints_;
    std::atomic<bool> is_leaving_ = false;
    Time seal_end_ = 0; // Of the one that is running.
    Vector<ZoneGround> zones_;
    RecentEvents recent_;
    Queue<Ticket> unrun_; // Of this player's commands that may be answered, in order.
    Divergence divergence_;
    uint32_t repairs_ = 0;
    uint32_t catch_ups_ = 0;
    Vector<PlayerEntry> told_guests_;
    HostLink::State told_state_ = HostLink::State::linked;
};

} // namespace thorp
