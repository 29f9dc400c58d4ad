#include "runtime/driver/driver.hpp"

#include "runtime/streaming/zone_keeper.hpp"
#include "sim/answers/people.hpp"
#include "sim/answers/searches.hpp"
#include "sim/world/state.hpp"

namespace thorp {
namespace {

constexpr int64_t planner_patience_in_skip_ns = 50 * nanoseconds_per_millisecond;

} // namespace

Driver::Driver(Shared<Town> town, const Space& space, const Settings& settings)
    : threaded_(settings.threaded),
      handle_(settings.planners.empty() ? nullptr : settings.planners[0].world),
      editions_(space, town), space_(space, town->content.level),
      context_("thorp simulation", ContextKind::simulation),
      reading_context_("thorp reader", ContextKind::visiting),
      outbox_(settings.events, space_, roster_), workers_(settings.worker_count, settings.tasks),
      planners_(town->content, settings.planners, threaded_), saver_(threaded_),
      streamer_(settings.streaming),
      replica_(std::move(town), {workers_, outbox_, best_kernels(), this},
               [this](const World& patched) { follow_patch(patched); }),
      inbox_(settings.events.channel_bytes, start_world(settings)) {
    streamer_.follow(world().shared_town(), 0, outbox_);
    host_ = settings.host ? make_owned<Host>(*settings.host, session_, outbox_) : nullptr;
    guest_ =
        settings.guest != nullptr ? make_owned<Guest>(settings.guest, replica_, outbox_) : nullptr;
    list_contexts();
    {
        const ThreadContext::Scope scope(context_);
        recorder_ =
            settings.records ? make_owned<Recorder>(world(), settings.hash_interval) : nullptr;
        player_ = settings.replays && settings.save ? make_owned<Player>(*settings.save) : nullptr;
        session_.add_listener(recorder_.get());
        session_.add_listener(host_.get());
        session_.add_listener(settings.listener);
        if (guest_ == nullptr && player_ == nullptr) {
            Governor::start_afresh(session_);
        }
        publish_view();
    }
    if (threaded_) {
        thread_ = context_.start_thread([this] { run_guarded([this] { follow_wall_clock(); }); });
    }
}

Driver::~Driver() {
    {
        const std::scoped_lock lock(sleep_mutex_);
        stopping_ = true;
    }
    wake_.notify_all();
    if (thread_.joinable()) {
        thread_.join();
    }
    planners_.stop(); // A hook may still be using the rest.
}

/// Returns the last ticket that was given out.
Ticket Driver::start_world(const Settings& settings) {
    const ThreadContext::Scope scope(context_);
    if (settings.save) {
        const OpenSave save(settings.replays ? starting_save_of(*settings.save) : *settings.save);
        require(!settings.replays || save.simulation() == simulation_version,
                "the recording is of version ", save.simulation(),
                " of the simulation, and this is version ", simulation_version);
        require(!settings.replays || save.fits(world().town().content),
                "the recording is of another town");
        replica_.load(save);
    } else {
        replica_.populate(settings.people, settings.seed);
    }
    find_everyone(world(),
                  [&](uint32_t slot) { roster_.set(slot, person_id(world(), slot).generation); });
    for (const PersonId person : world().crowd().bodies().person) {
        const Position position = world().crowd().position_of(person.slot);
        outbox_.emit(
            world().clock().now(),
            event_about(world(), person.slot, {.kind = EventKind::shown, .position = &position}));
    }
    return settings.guest != nullptr ? settings.guest->last_ticket()
                                     : world().clock().highest_ticket();
}

void Driver::follow_patch(const World& patched) {
    space_ = ZoneSpace(space_, patched.town().content.level);
    editions_.settle_on(patched.shared_town());
    planners_.follow(patched.town().content);
    streamer_.follow(patched.shared_town(), patched.clock().now(), outbox_);
    list_contexts();
}

void Driver::list_contexts() {
    const std::scoped_lock lock(contexts_mutex_);
    contexts_ = {&context_};
    workers_.list_contexts(contexts_);
    planners_.list_contexts(contexts_);
    streamer_.list_contexts(contexts_);
    contexts_.insert(contexts_.end(), {&saver_.context(), &reading_context_});
    if (host_ != nullptr) {
        contexts_.push_back(&host_->context());
    }
    for (ThreadContext* context : contexts_) {
        context->profile().set_enabled(is_profiling_);
    }
}

void Driver::set_profiling(bool enabled) {
    const std::scoped_lock lock(contexts_mutex_);
    is_profiling_ = enabled;
    for (ThreadContext* context : contexts_) {
        context->profile().set_enabled(enabled);
    }
}

Ticket Driver::reload(Shared<Town> town) {
    require(!player_ && !guest_ && Planner::calling() == nullptr,
            "a replay, a guest or a planner cannot reload the town");
    if (!threaded_) {
        take_commands(); // So that the channel has room.
    }
    return editions_.send_reload(std::move(town),
                                 [&] { return inbox_.send(ChannelKind::crucial, Reload{}); });
}

/// A tick that throws leaves the state half changed, so the world must never run or be read again.
void Driver::run_guarded(FunctionRef<void()> work) noexcept {
    try {
        work();
    } catch (const std::bad_alloc&) {
        failure_ = "the world has stopped because memory ran out";
    } catch (...) {
        failure_ = "the world has stopped because of an internal error";
    }
}

bool Driver::step(Time span) {
    if (!gate_.try_read({})) {
        return false;
    }
    bool done = false;
    run_guarded([&] {
        const ThreadContext::Scope scope(context_);
        done = advance(std::min(latest_time, world().clock().now() + span));
    });
    gate_.end_read();
    return done;
}

/// False if it had to stop for the game to take its events.
bool Driver::advance(Time until) {
    const ProfileScope profile("advance");
    advanced_from_ = clock().now();
    outbox_.refill();
    const Saver::Phase saving = saver_.phase();
    if (guest_ != nullptr) {
        follow_host(until);
    } else if (!outbox_.is_backlog_full()) {
        player_ != nullptr ? replay(until) : run_seals(until);
    } else if (player_ == nullptr &&
               (saving == Saver::Phase::wanted || saving == Saver::Phase::has_room)) {
        // A game that is quitting may take no more events, and still wants its save.
        run_commands();
    }
    saver_.update(saving, world(), workers_);
    if (recorder_ != nullptr) {
        recorder_->flush(world());
    }
    if (host_ != nullptr) {
        host_->feed(workers_);
    }
    const bool was_waiting = std::exchange(waits_for_game_, outbox_.is_backlog_full());
    if (waits_for_game_ && !was_waiting && threaded_) {
        log_message(LogSlot::backlog, log_warning_colour,
                    "the world waits, because its crucial events are not being taken");
    }
    pass_on_messages();
    publish_view();
    return guest_ != nullptr ? !waits_for_game_
                             : clock().now() >= until && !session_.has_commands();
}

/// Asked between stretches. A reader is let in only after one, so that none can stop the town.
bool Driver::may_run_on() const {
    const bool lets_a_reader_in = threaded_ && clock().now() > advanced_from_ && gate_.is_wanted();
    return !outbox_.is_backlog_full() && !lets_a_reader_in;
}

void Driver::run_seals(Time until) {
    run_commands();
    while (clock().now() < until && may_run_on()) {
        planners_.update(world(), session_, outbox_,
                         clock().is_skipping() ? planner_patience_in_skip_ns : 0);
        seal_commands();
        // Where a building can wake a zone, that must follow the very tick, however the world is
        // stepped.
        const Time busy_end = world().town().resting.once_built.empty()
                                  ? end_of_stretch(world())
                                  : std::min(latest_time, world().quiet_until()) + 1;
        session_.seal(std::min({until, busy_end, world().planning().next_answer_due()}));
    }
}

void Driver::replay(Time until) {
    try {
        while (clock().now() < until && !player_->has_ended() && replay_fault_.empty() &&
               may_run_on()) {
            player_->play(replica_, std::min(until, end_of_stretch(world())));
        }
    } catch (const InputError& error) {
        replay_fault_ = error.what();
    }
}

void Driver::follow_host(Time until) {
    take_commands();
    guest_->play(until, [&] { return may_run_on(); });
    if (guest_->link().source().is_given()) {
        streamer_.plan(world(), outbox_);
        streamer_.take_news(clock().now(), outbox_);
    }
}

void Driver::take_commands() {
    if (guest_ != nullptr) {
        if (guest_->has_room()) {
            inbox_.drain([&](std::span<const uint8_t> command) { guest_->submit(command); });
        }
        return;
    }
    const Ticket last = inbox_.drain([&](std::span<const uint8_t> command) {
        if (host_ != nullptr) {
            host_->announce(command);
        }
        session_.submit(command);
    });
    for (Shared<Town>& town : editions_.take_up_to(last)) {
        session_.submit_town(std::move(town));
    }
}

void Driver::run_commands() {
    take_commands();
    if (host_ != nullptr) {
        const uint64_t seals = session_.seal_count();
        host_->receive();
        session_.drop_outdated_poses();
        zones_need_keeping_ = zones_need_keeping_ || session_.seal_count() != seals;
    }
    seal_commands();
}

/// Runs what has been submitted, and then wakes the zones that are called for, or have just been
/// loaded.
void Driver::seal_commands() {
    if (session_.has_commands()) {
        session_.seal(clock().now());
        zones_need_keeping_ = true;
    }
    keep_zones();
    if (session_.has_commands()) {
        session_.seal(clock().now());
    }
}

/// A host that waited would hold up its guests, whose timing is in its log anyway.
bool Driver::waits_for_zones() const {
    return !threaded_ && (host_ == nullptr || host_->transport().is_simulated());
}

void Driver::keep_loaded(Vector<uint32_t>& zones) {
    streamer_.plan(world(), outbox_, zones);
    std::erase_if(zones, [&](uint32_t zone) { return !streamer_.holds(zone, waits_for_zones()); });
}

void Driver::keep_zones() {
    if (const std::span kept = world().ground().kept_awake();
        !std::ranges::equal(kept, kept_awake_)) {
        kept_awake_.assign(kept.begin(), kept.end());
        zones_need_keeping_ = true;
    }
    if (zones_need_keeping_) {
        streamer_.plan(world(), outbox_);
    }
    if (streamer_.take_news(clock().now(), outbox_) || zones_need_keeping_) {
        keep_zones_awake(world(), streamer_, waits_for_zones(), session_);
    }
    zones_need_keeping_ = false;
    if (!threaded_) {
        // What it has waited for is told in the same step. The next looks at the zones again.
        zones_need_keeping_ = streamer_.take_news(clock().now(), outbox_);
    }
}

Shared<ZoneDetail> Driver::take(const Town& town, uint32_t zone) {
    Shared<ZoneDetail> detail = streamer_.find_detail(town, zone);
    detail = detail == nullptr && player_ != nullptr ? player_->find_zone(town, zone) : detail;
    detail = detail == nullptr && guest_ != nullptr ? guest_->find_zone(town, zone) : detail;
    detail = detail != nullptr ? detail : streamer_.take(town, zone);
    if (host_ != nullptr) {
        host_->note_zone(town, *detail);
    }
    if (recorder_ != nullptr) {
        recorder_->note_zone(town, *detail);
    }
    return detail;
}

void Driver::log_from_game(const LogStyle& style, std::string_view text) {
    const std::scoped_lock lock(game_messages_mutex_);
    game_messages_.push(style, text);
}

void Driver::pass_on_messages() {
    const auto drain = [&](MessageQueue& messages, std::string_view sender) {
        messages.drain([&](const LogStyle& style, std::string_view text) {
            outbox_.emit(world().clock().now(), {.key = sender, .text = text, .style = style});
        });
    };
    drain(game_messages_, "game");
    for (ThreadContext* context : contexts_) {
        drain(context->messages(), context->name());
    }
}

void Driver::publish_view() {
    const ProfileScope profile("view");
    ViewFrame& frame = views_.draft();
    view_maker_.fill(frame, world(), space_, workers_);
    frame.view.flags |= waits_for_game_ ? THORP_VIEW_WAITING_FOR_GAME : 0;
    frame.view.flags |= is_paused_ ? THORP_VIEW_PAUSED : 0;
    frame.view.flags |= guest_ != nullptr && guest_->is_cut_off() ? THORP_VIEW_CUT_OFF : 0;
    frame.view.flags |= player_ != nullptr && player_->has_ended() && player_->is_cut_short()
                            ? THORP_VIEW_CUT_SHORT
                            : 0;
    frame.view.dropped_events = outbox_.dropped();
    views_.publish();
}

uint32_t Driver::take_events(ChannelKind channel, uint32_t most,
                             FunctionRef<void(const thorp_event&)> take) {
    if (!threaded_) {
        outbox_.refill();
    }
    return outbox_.take(channel, most, take);
}

const World* Driver::begin_read(std::chrono::milliseconds patience) {
    if (!gate_.try_read(patience)) {
        return nullptr;
    }
    if (failure() != nullptr) {
        gate_.end_read();
        return nullptr;
    }
    return &world();
}

} // namespace thorp
