#pragma once

#include "sim/protocol/subsystem.hpp"

namespace thorp {

/// Simulation time and calendar time, which every subsystem reads and only the world advances.
///
/// Bodies, journeys and orders keep simulation time. Needs, stays, schedules and all that has a
/// date keep calendar time. The two are equal until the game changes the calendar's pace.
class Clock final : public Subsystem {
public:
    explicit Clock(const Calendar& calendar) : calendar_(calendar) { update_readings(); }

    [[nodiscard]] Time now() const { return now_; }

    /// The grid line at which whatever happens now reaches life. Life dates everything by this and
    /// never by `now`, which is why the tick rate leaves no trace in it.
    [[nodiscard]] Time life_now() const { return life_now_; }
    /// The earliest alarm that is sure to ring: the grid line that life stands on may have been
    /// run.
    [[nodiscard]] Time next_step() const { return life_now_ + life_step; }
    /// The first grid line that is at least `span` ahead, and sure to ring.
    [[nodiscard]] Time after(Time span) const {
        return round_up(life_now_ + std::max(span, life_step), life_step);
    }

    [[nodiscard]] float calendar_pace() const { return pace_.pace; }
    /// How fast the calendar runs just now, which in a skip is the town's own pace.
    [[nodiscard]] float present_pace() const { return is_skipping() ? 1 : pace_.pace; }
    /// The calendar time at `time`, which is not before the last command. A skip runs the calendar
    /// at the town's own pace.
    [[nodiscard]] Time calendar_at(Time time) const;
    /// The first grid line at which `calendar_now` is at least this; `never` if it stands still.
    [[nodiscard]] Time when_calendar_reaches(Time calendar_time) const;
    /// The calendar time at `life_now`, on life's grid. The next two are of the same moment.
    [[nodiscard]] Time calendar_now() const { return calendar_now_; }
    [[nodiscard]] int64_t today() const { return today_; }
    [[nodiscard]] float hour() const { return hour_; }
    /// The first calendar time on the grid that is at least `span` ahead.
    [[nodiscard]] Time calendar_after(Time span) const {
        return round_up(calendar_now_ + span, life_step);
    }

    [[nodiscard]] Time tick_length() const { return tick_length_; }
    [[nodiscard]] const LimitRate& rate_limit() const { return rate_limit_; }
    /// The end of the tick that starts now. After a change of rate, that tick may be a short one.
    [[nodiscard]] Time tick_end() const { return round_up(now_ + 1, tick_length_); }
    /// When the last tick started; -1 before the first.
    [[nodiscard]] Time last_tick_start() const { return last_tick_start_; }

    [[nodiscard]] bool is_skipping() const { return now_ < skip_until_; }
    [[nodiscard]] Time skip_from() const { return skip_from_; }
    [[nodiscard]] Time skip_until() const { return skip_until_; }

    /// Of any player, without the bits that say which.
    [[nodiscard]] Ticket highest_ticket() const { return highest_ticket_; }

    /// Passes one tick, or many empty ones.
    void advance_to(Time end);
    void note_ticket(Ticket ticket) {
        highest_ticket_ = std::max(highest_ticket_, ticket - first_ticket_of(player_of(ticket)));
    }

    void handle(const SetRate& command, Ticket ticket);
    void handle(const LimitRate& command, Ticket ticket);
    void handle(const SetCalendarPace& command, Ticket ticket);
    /// The session has replaced the world by now. All that is left is to note the ticket.
    void handle(const Reload& /*command*/, Ticket /*ticket*/) {}
    void handle(const StopSkip& command, Ticket ticket);
    void handle(const Skip& command, Ticket ticket);
    void handle(const SkipToHour& command, Ticket ticket);

    [[nodiscard]] std::string_view name() const override { return "clock"; }
    void describe_state(Archive& archive) override;
    void add_handlers(CommandTable& table) override;

private:
    static constexpr Time default_tick_length = 50;

    void settle_tick_length();
    /// Call this before anything changes how the calendar runs from now on.
    void mark_calendar();
    void update_readings();

    const Calendar& calendar_;
    Time now_ = 0;
    Time last_tick_start_ = -1;
    Time asked_length_ = default_tick_length;
    LimitRate rate_limit_;
    Time tick_length_ = default_tick_length;
    Time skip_from_ = 0;
    Time skip_until_ = 0;
    Ticket highest_ticket_ = 0;
    SetCalendarPace pace_{1};
    Time marked_at_ = 0;        // A grid line,
    Time calendar_at_mark_ = 0; // and the calendar time there.

    Time life_now_ = 0;
    Time calendar_now_ = 0;
    int64_t today_ = 0;
    float hour_ = 0;
};

} // namespace thorp
