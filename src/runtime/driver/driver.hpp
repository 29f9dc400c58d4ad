#pragma once

#include "base/triple_buffer.hpp"
#include "base/worker_pool.hpp"
#include "runtime/driver/editions.hpp"
#include "runtime/driver/governor.hpp"
#include "runtime/driver/outbox.hpp"
#include "runtime/driver/state_gate.hpp"
#include "runtime/driver/view.hpp"
#include "runtime/planning/planner_host.hpp"
#include "runtime/session/coop/guest.hpp"
#include "runtime/session/coop/host.hpp"
#include "runtime/session/recording.hpp"
#include "runtime/storage/saver.hpp"
#include "runtime/streaming/streamer.hpp"

namespace thorp {

/// Gives a world time and threads, and stands between it and the game. Threaded and stepped worlds
/// run the same `advance`; they differ only in who calls it, and in whether it waits for planners.
class Driver final : private ZoneShelf {
public:
    struct Settings {
        bool threaded = false;
        uint32_t worker_count = 0;
        TaskHooks tasks;
        Outbox::Settings events{size_t{1} << 20U, size_t{64} << 20U};
        uint64_t seed = 0;
        uint32_t people = 0;
        std::optional<std::span<const uint8_t>> save;
        SealListener* listener = nullptr;
        bool records = false;
        Time hash_interval = 0;
        bool replays = false; ///< `save` is a recording.
        Vector<PlannerHook> planners{};
        Streamer::Settings streaming{};
        std::optional<Host::Settings> host{};
        std::shared_ptr<HostLink> guest{}; ///< `save` is its first snapshot.
    };

    /// Throws InputError if the save or the number of people is wrong.
    Driver(Shared<Town> town, const Space& space, const Settings& settings);
    ~Driver() override;

    [[nodiscard]] bool is_threaded() const { return threaded_; }
    // These two are for commands. Questions go by the world's own.
    [[nodiscard]] const ZoneSpace& space() const { return editions_.space(); }
    [[nodiscard]] Shared<Town> town() const { return editions_.town(); }
    [[nodiscard]] const Roster& roster() const { return roster_; }
    /// Null unless the simulation has met an error that it cannot go on from.
    [[nodiscard]] const char* failure() const { return failure_.load(); }

    /// Returns 0 if a threaded world's channel is full. A stepped world makes room instead. From
    /// inside a planner's hook, the command becomes part of its answer.
    template <class Record> Ticket send(ChannelKind channel, const Record& record) {
        require(!player_, "a replay takes no commands");
        if (Planner* planner = Planner::calling();
            planner != nullptr && planner->hook().world == handle_) {
            const Ticket given = inbox_.take_ticket();
            planner->add_to_answer(command_bytes(record, given));
            return given;
        }
        const Ticket ticket = inbox_.send(channel, record);
        if (ticket != 0 || threaded_ || session_.is_full()) {
            return ticket;
        }
        take_commands();
        return inbox_.send(channel, record);
    }
    /// Likewise.
    Ticket reload(Shared<Town> town);

    /// For a stepped world. False if it stopped early: for a full backlog, an open read window, or
    /// a failure.
    bool step(Time span);

    // For a threaded world, from any thread.
    void set_speed(double speed) { speed_ = speed; }
    void request_tick() { ++ticks_requested_; }
    void set_budget(double share_of_core) { budget_ = share_of_core; }

    void log_from_game(const LogStyle& style, std::string_view text);
    void set_profiling(bool enabled);
    void set_language(Shared<Language> language) { outbox_.set_language(std::move(language)); }
    [[nodiscard]] Shared<Language> language() const { return outbox_.language(); }

    [[nodiscard]] Saver& saver() { return saver_; }
    [[nodiscard]] const Streamer& streamer() const { return streamer_; }
    /// Each is null unless the world was made with it.
    [[nodiscard]] Recorder* recorder() { return recorder_.get(); }
    [[nodiscard]] const Player* player() const { return player_.get(); }
    [[nodiscard]] Host* host() { return host_.get(); }
    [[nodiscard]] Guest* guest() { return guest_.get(); }
    /// Why a replay has stopped; empty unless it has.
    [[nodiscard]] const String& replay_fault() const { return replay_fault_; }

    // While the read window is open.
    [[nodiscard]] std::span<ThreadContext* const> contexts() const { return contexts_; }
    [[nodiscard]] const ZoneSpace& world_space() const { return space_; }
    [[nodiscard]] const PatchReport& patch_report() const { return replica_.report(); }
    [[nodiscard]] const Governor& governor() const { return governor_; }
    [[nodiscard]] const Inbox& inbox() const { return inbox_; }
    [[nodiscard]] const Outbox& outbox() const { return outbox_; }

    uint32_t take_events(ChannelKind channel, uint32_t most,
                         FunctionRef<void(const thorp_event&)> take);
    [[nodiscard]] const ViewFrame& newest_view() { return views_.newest(); }
    void note_copied(const ViewFrame& frame) { view_maker_.note_copied(frame); }

    /// Null if the time ran out. Otherwise the world stands still until `end_read`.
    [[nodiscard]] const World* begin_read(std::chrono::milliseconds patience);
    void end_read() { gate_.end_read(); }
    /// While the window is open: a zone's ground if it is in memory, and otherwise null.
    [[nodiscard]] Shared<ZoneDetail> find_loaded(uint32_t zone) const {
        const Town& town = world().town();
        return town.zones[zone] != nullptr ? town.zones[zone] : streamer_.find_detail(town, zone);
    }
    /// The context that questions run in, while the window is open.
    [[nodiscard]] ThreadContext& reading_context() { return reading_context_; }

private:
    [[nodiscard]] const World& world() const { return replica_.world(); }
    [[nodiscard]] const Clock& clock() const { return world().clock(); }
    [[nodiscard]] Ticket start_world(const Settings& settings);
    void follow_patch(const World& patched);
    void list_contexts();
    void take_commands();
    void run_seals(Time until);
    void replay(Time until);
    void follow_host(Time until);
    void run_guarded(FunctionRef<void()> work) noexcept;
    bool advance(Time until);
    [[nodiscard]] bool may_run_on() const;
    void run_commands();
    void seal_commands();
    void keep_zones();
    void keep_loaded(Vector<uint32_t>& zones);
    [[nodiscard]] bool waits_for_zones() const;
    [[nodiscard]] Shared<ZoneDetail> take(const Town& town, uint32_t zone) override;
    void publish_view();
    void pass_on_messages();
    [[nodiscard]] Time next_stop(double owed_milliseconds);
    [[nodiscard]] double owed_after(double owed_ms, Time ran) const;
    [[nodiscard]] double rest_for(double owed_ms, double speed) const;
    /// How far the host's seals reach beyond this world; `never` unless it is a guest.
    [[nodiscard]] Time sealed_ahead() const;
    void follow_wall_clock();
    void govern(int64_t began_ns, bool counts);

    bool threaded_;
    const thorp_world* handle_; // That hooks are given.
    Editions editions_;
    ZoneSpace space_;
    ThreadContext context_;
    ThreadContext reading_context_;
    Roster roster_;
    Outbox outbox_;
    WorkerPool workers_;
    PlannerHost planners_;
    Saver saver_;
    Streamer streamer_;
    Owned<Recorder> recorder_;
    Owned<Player> player_;
    Owned<Host> host_;
    Owned<Guest> guest_;
    bool zones_need_keeping_ = true;
    Vector<uint32_t> kept_awake_; // As last seen.
    std::mutex contexts_mutex_;   // Against `set_profiling`.
    Vector<ThreadContext*> contexts_;
    bool is_profiling_ = false;
    Replica replica_;
    Inbox inbox_;
    Session session_{replica_, [this](Vector<uint32_t>& zones) { keep_loaded(zones); }};
    String replay_fault_;
    ViewMaker view_maker_;
    TripleBuffer<ViewFrame> views_;
    StateGate gate_;
    Time advanced_from_ = 0;
    bool waits_for_game_ = false;
    std::atomic<const char*> failure_ = nullptr;
    std::mutex game_messages_mutex_; // Among the game's threads only.
    MessageQueue game_messages_;
    std::atomic<double> speed_ = 1;
    std::atomic<uint32_t> ticks_requested_ = 0;
    bool is_paused_ = false;

    std::atomic<double> budget_ = 0;
    Governor governor_;
    int64_t window_began_ns_ = 0;
    int64_t busy_in_window_ns_ = 0;

    std::mutex sleep_mutex_;
    std::condition_variable wake_;
    bool stopping_ = false;
    std::thread thread_;
};

} // namespace thorp
