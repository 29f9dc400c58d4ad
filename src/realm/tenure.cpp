#include "realm/tenure.hpp"

#include "realm/replay.hpp"
#include "thorp/handover.h"

namespace thorp::realm {
namespace {

/// Each way, between two steps of the town. So many passages fit in a lane of the usual size.
constexpr uint32_t most_passages_at_once = 32;
/// By the wall clock, since each reads the whole state. A replay checks them.
constexpr std::chrono::seconds hash_interval(10);

void run_commands(thorp_world* world) { check(thorp_world_step(world, 0)); }

} // namespace

Tenure::Tenure(JetStream& nats, const Settings& settings)
    : settings_(settings), lease_(nats, settings.town, settings.lease),
      log_(nats, settings.town, settings.lease.token), road_(nats, settings.town) {}

const std::string& Tenure::claim(int64_t& bookmark) {
    require_argument(phase_ == Phase::waiting, "a tenure claims its town only once");
    lease_.take();
    road_.add_stream();
    if (const std::optional<History> history = log_.claim()) {
        save_ = save_after(*history, [this] { lease_.keep(); });
        latest_ = {history->whole.time_ms, history->whole.bookmark, history->whole.guests};
        bookmark = latest_.bookmark;
    }
    phase_ = Phase::claimed;
    return save_;
}

/// Finishes what an earlier call left undone.
void Tenure::catch_up(thorp_world* world) {
    require_argument(phase_ != Phase::waiting && phase_ != Phase::released,
                     "the tenure does not hold its town");
    lease_.keep();
    if (phase_ == Phase::claimed) {
        if (save_.empty()) {
            check(thorp_world_name_town(world, text(settings_.town), nullptr));
        } else if (held_.is_used()) {
            const thorp_status status =
                thorp_world_expect_guests(world, {latest_.guests.data(), latest_.guests.size()});
            // Guests of another version cannot go on, but the town can.
            check(status == THORP_ERROR_BAD_INPUT ? THORP_OK : status);
        }
        save_ = std::string();
        phase_ = Phase::running;
    }
    flush();
}

void Tenure::update(thorp_world* world, int64_t bookmark) {
    const bool was_held = std::exchange(counts_.is_holding_still, 1) != 0;
    catch_up(world);
    const Clock::time_point now = Clock::now();
    const bool wants_snapshot = now >= next_snapshot_ || log_.is_long();
    if (was_held || now >= next_round_) {
        const std::vector<uint64_t> arrivals = admit_arrivals(world);
        commit(world, bookmark, wants_snapshot);
        // If this fails, they are forgotten and read again: an old number is never acted on.
        for (const uint64_t sequence : arrivals) {
            road_.acknowledge(sequence);
        }
        const bool has_more =
            std::max(send_departures(world), arrivals.size()) == most_passages_at_once;
        next_round_ = has_more ? now : now + settings_.commit_interval;
    } else if (held_.has_waiting()) {
        commit(world, bookmark, wants_snapshot);
    }
    counts_.is_holding_still = 0;
}

void Tenure::release(thorp_world* world, int64_t bookmark) {
    if (phase_ != Phase::leaving) {
        catch_up(world);
        do {
            commit(world, bookmark, counts_.snapshots == 0);
        } while (send_departures(world) > 0);
        commit(world, bookmark, true);
        phase_ = Phase::leaving;
    }
    lease_.release();
    phase_ = Phase::released;
}

std::vector<uint64_t> Tenure::admit_arrivals(thorp_world* world) {
    std::vector<uint64_t> admitted;
    for (const Message& passage : road_.waiting(most_passages_at_once)) {
        const thorp_status status = thorp_world_admit(world, text(passage.data), nullptr);
        if (status == THORP_ERROR_BUSY) {
            break; // The lane is full, and the rest can wait.
        }
        const bool is_junk = status == THORP_ERROR_BAD_ARGUMENT || status == THORP_ERROR_BAD_INPUT;
        check(is_junk ? THORP_OK : status);
        ++(is_junk ? counts_.unreadable : counts_.delivered);
        admitted.push_back(passage.sequence);
    }
    return admitted;
}

void Tenure::commit(thorp_world* world, int64_t bookmark, bool is_snapshot) {
    run_commands(world);
    const Clock::time_point now = Clock::now();
    const Window window = window_on(world);
    if (is_snapshot) {
        check(thorp_reader_restart_recording(window.get()));
        next_snapshot_ = now + settings_.snapshot_interval;
        next_hash_ = now + hash_interval;
    } else if (now >= next_hash_) {
        check(thorp_reader_mark_recording(window.get()));
        next_hash_ = now + hash_interval;
    }
    thorp_bytes guests{};
    thorp_bytes recording{};
    check(thorp_reader_guest_list(window.get(), &guests));
    check(thorp_world_take_recording(world, &recording));
    const Commit next{time_of(world), bookmark, copy_of(guests), copy_of(recording)};
    if (is_snapshot) {
        log_.add_snapshot(next);
        ++counts_.snapshots;
        counts_.snapshot_bytes += recording.size + guests.size;
    } else if (recording.size > 0 || bookmark != latest_.bookmark ||
               next.guests != latest_.guests) {
        log_.add(next);
        ++counts_.commits;
        counts_.log_bytes += recording.size + guests.size;
    }
    latest_ = {next.time_ms, bookmark, next.guests};
    held_.mark();
    flush();
}

void Tenure::flush() {
    log_.flush();
    counts_.final_milliseconds = latest_.time_ms;
    held_.send_marked();
}

/// Only straight after a commit, so that every departure that the town has is in the log.
size_t Tenure::send_departures(thorp_world* world) {
    const std::vector<Departure> departures =
        departures_of(window_on(world).get(), most_passages_at_once);
    for (const Departure& departure : departures) {
        road_.send(departure);
        ++counts_.sent;
        check(thorp_world_close_departure(world, departure.number, nullptr));
    }
    return departures.size();
}

} // namespace thorp::realm
