#include "sim/protocol/clock.hpp"

namespace thorp {

Time Clock::calendar_at(Time time) const {
    if (pace_.pace == 1 && (time >= marked_at_ || calendar_at_mark_ == marked_at_)) {
        return std::min(latest_time, calendar_at_mark_ + time - marked_at_);
    }
    // A pace takes effect at a grid line, so that the tick rate leaves no trace in the calendar.
    const Time passed = std::max<Time>(0, time - marked_at_);
    const Time skipped = std::clamp<Time>(skip_until_ - marked_at_, 0, passed);
    return std::min(latest_time,
                    calendar_at_mark_ + skipped +
                        static_cast<Time>(static_cast<double>(passed - skipped) * pace_.pace));
}

Time Clock::when_calendar_reaches(Time calendar_time) const {
    if (calendar_time <= calendar_now_ || calendar_time > latest_time) {
        return calendar_time <= calendar_now_ ? life_now_ : never;
    }
    const Time wanted = round_up(calendar_time, life_step);
    const Time span = wanted - calendar_at_mark_;
    const Time skipped = std::max<Time>(0, skip_until_ - marked_at_);
    if (pace_.pace == 1 || span <= skipped) {
        return round_up(marked_at_ + span, life_step);
    }
    if (static_cast<double>(span - skipped) >= static_cast<double>(latest_time) * pace_.pace) {
        return never;
    }
    Time time = (marked_at_ + skipped +
                 static_cast<Time>(static_cast<double>(span - skipped) / pace_.pace)) /
                life_step * life_step;
    while (calendar_at(time) < wanted) {
        time += life_step;
    }
    return time;
}

void Clock::advance_to(Time end) {
    last_tick_start_ = std::max(now_, (end - 1) / tick_length_ * tick_length_);
    now_ = end;
    if (now_ > life_now_) {
        update_readings();
    }
}

void Clock::update_readings() {
    life_now_ = round_up(now_, life_step);
    calendar_now_ = calendar_at(life_now_) / life_step * life_step;
    today_ = calendar_.day_at(calendar_now_);
    hour_ = calendar_.hour_at(calendar_now_);
}

void Clock::mark_calendar() {
    calendar_at_mark_ = calendar_at(life_now_);
    marked_at_ = life_now_;
}

void Clock::settle_tick_length() {
    tick_length_ = std::max(asked_length_, milliseconds_per_second / rate_limit_.ticks_per_second);
}

void Clock::handle(const SetRate& command, Ticket /*ticket*/) {
    asked_length_ = milliseconds_per_second / command.ticks_per_second;
    settle_tick_length();
}

void Clock::handle(const LimitRate& command, Ticket /*ticket*/) {
    rate_limit_ = command;
    settle_tick_length();
}

void Clock::handle(const SetCalendarPace& command, Ticket /*ticket*/) {
    mark_calendar();
    pace_ = command;
}

void Clock::handle(const StopSkip& /*command*/, Ticket /*ticket*/) {
    if (is_skipping()) {
        mark_calendar();
        skip_until_ = now_;
    }
}

void Clock::handle(const Skip& command, Ticket /*ticket*/) {
    mark_calendar();
    skip_from_ = is_skipping() ? skip_from_ : now_;
    skip_until_ = std::min(latest_time, std::max(skip_until_, now_) + command.milliseconds);
}

void Clock::handle(const SkipToHour& command, Ticket ticket) {
    require(command.hour <= static_cast<float>(calendar_.clock_hours), "the day has only ",
            calendar_.clock_hours, " hours");
    const Time day = calendar_.day;
    const Time from = calendar_at(life_now_) + std::max(skip_until_, now_) - life_now_;
    const Time past = (from + calendar_.span_of(calendar_.start_hour) -
                       calendar_.span_of(command.hour / calendar_.on_the_clock(1)) + 2 * day) %
                      day;
    handle(Skip{day - past}, ticket);
}

void Clock::describe_state(Archive& archive) {
    archive.field("now", now_, time_range);
    archive.field("last_tick_start", last_tick_start_, {-1, now_});
    archive.field("tick_length", asked_length_, {1, life_step});
    archive.record("rate_limit", rate_limit_);
    archive.field("skip_from", skip_from_, {0, now_});
    archive.field("skip_until", skip_until_, time_range);
    archive.ticket("highest_ticket", highest_ticket_);
    if (archive.has_format(2)) {
        archive.record("calendar", pace_);
        archive.field("marked_at", marked_at_, {0, round_up(now_, life_step)});
        archive.field("calendar_at_mark", calendar_at_mark_, time_range);
    }
    require(life_step % asked_length_ == 0, "the tick does not divide life's grid");
    if (archive.is_reading()) {
        settle_tick_length();
        update_readings();
    }
}

void Clock::add_handlers(CommandTable& table) {
    table.add<SetRate>(*this);
    table.add<LimitRate>(*this);
    table.add<SetCalendarPace>(*this);
    table.add<Skip>(*this);
    table.add<StopSkip>(*this);
    table.add<SkipToHour>(*this);
}

} // namespace thorp
