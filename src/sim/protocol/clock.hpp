#pragma once

#include "sim/protocol/subsystem.hpp"

namespace thorp {

/// Simulation time, which every subsystem reads and only the world advances.
class Clock final : public Subsystem {
public:
    explicit Clock(const Calendar& calendar) : calendar_(calendar) {}

    [[nodiscard]] Time now() const { return now_; }

    /// The grid line at which whatever happens now reaches life. Life dates everything by this and
    /// never by `now`, which is why the tick rate leaves no trace in it.
    [[nodiscard]] Time life_now() const { return round_up(now_, life_step); }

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
    void advance_to(Time end) {
        last_tick_start_ = std::max(now_, (end - 1) / tick_length_ * tick_length_);
        now_ = end;
    }

    void note_ticket(Ticket ticket) {
        highest_ticket_ = std::max(highest_ticket_, ticket - first_ticket_of(player_of(ticket)));
    }

    void handle(const SetRate& command, Ticket /*ticket*/) {
        asked_length_ = milliseconds_per_second / command.ticks_per_second;
        settle_tick_length();
    }
    void handle(const LimitRate& command, Ticket /*ticket*/) {
        rate_limit_ = command;
        settle_tick_length();
    }

    /// The session has replaced the world by now. All that is left is to note the ticket.
    void handle(const Reload& /*command*/, Ticket /*ticket*/) {}
    void handle(const StopSkip& /*command*/, Ticket /*ticket*/) {
        skip_until_ = std::min(skip_until_, now_);
    }
    void handle(const Skip& command, Ticket /*ticket*/) {
        skip_from_ = is_skipping() ? skip_from_ : now_;
        skip_until_ = std::min(latest_time, std::max(skip_until_, now_) + command.span);
    }

    void handle(const SkipToHour& command, Ticket ticket) {
        require(command.hour <= static_cast<float>(calendar_.clock_hours), "the day has only ",
                calendar_.clock_hours, " hours");
        const Time day = calendar_.day;
        const Time past = (std::max(skip_until_, now_) + calendar_.span_of(calendar_.start_hour) -
                           calendar_.span_of(command.hour / calendar_.on_the_clock(1)) + 2 * day) %
                          day;
        handle(Skip{day - past}, ticket);
    }

    [[nodiscard]] std::string_view name() const override { return "clock"; }

    void describe_state(Archive& archive) override {
        archive.field("now", now_, time_range);
        archive.field("last_tick_start", last_tick_start_, {-1, now_});
        archive.field("tick_length", asked_length_, {1, life_step});
        archive.record("rate_limit", rate_limit_);
        archive.field("skip_from", skip_from_, {0, now_});
        archive.field("skip_until", skip_until_, time_range);
        archive.ticket("highest_ticket", highest_ticket_);
        require(life_step % asked_length_ == 0, "the tick does not divide life's grid");
        if (archive.is_reading()) {
            settle_tick_length();
        }
    }

    void add_handlers(CommandTable& table) override {
        table.add<SetRate>(*this);
        table.add<LimitRate>(*this);
        table.add<Skip>(*this);
        table.add<StopSkip>(*this);
        table.add<SkipToHour>(*this);
    }

private:
    static constexpr Time default_tick_length = 50;

    void settle_tick_length() {
        tick_length_ =
            std::max(asked_length_, milliseconds_per_second / rate_limit_.ticks_per_second);
    }

    const Calendar& calendar_;
    Time now_ = 0;
    Time last_tick_start_ = -1;
    Time asked_length_ = default_tick_length;
    LimitRate rate_limit_;
    Time tick_length_ = default_tick_length;
    Time skip_from_ = 0;
    Time skip_until_ = 0;
    Ticket highest_ticket_ = 0;
};

} // namespace thorp
