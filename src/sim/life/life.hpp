#pragma once

#include "sim/life/choice.hpp"
#include "sim/life/journeys.hpp"
#include "sim/life/population.hpp"
#include "sim/protocol/events.hpp"

namespace thorp {

/// What people do: they wake when something ends, choose what comes next, go there and do it. A
/// game's order takes the place of a choice.
///
/// Life does nothing of its own between grid lines, and dates everything by the next one. So it
/// can take a command or a report at once, with the same result as if that had waited.
class Life final : public Subsystem {
public:
    Life(const Journeys::Surroundings& surroundings, Places& places, EventSink& events);

    void populate(uint32_t count, uint64_t seed);

    /// Runs the grid line that the clock stands on.
    void step();
    /// Finds the routes that have been asked for, as far as this grid line's budget allows.
    void serve_routes();
    /// A grid line, at or after `from`, before which `step` would do nothing.
    [[nodiscard]] Time quiet_until(Time from) const {
        return journeys_.has_requests() ? from : people_.quiet_until(from);
    }

    void take_report(const Report& report);

    [[nodiscard]] People& people() { return people_; }
    [[nodiscard]] const People& people() const { return people_; }
    [[nodiscard]] Journeys& journeys() { return journeys_; }
    [[nodiscard]] const Journeys& journeys() const { return journeys_; }
    [[nodiscard]] const Population& population() const { return population_; }
    [[nodiscard]] const Chooser& chooser() const { return chooser_; }

    void handle(const AddPerson& command, Ticket ticket);
    void handle(const GoTo& command, Ticket ticket);

    [[nodiscard]] std::string_view name() const override { return "life"; }
    void describe_state(Archive& archive) override;
    void reset_caches() override;
    void add_handlers(CommandTable& table) override;

private:
    void emit(uint32_t slot, Event event) const;
    void take_stock(uint32_t slot);
    void commit(uint32_t slot, Option option);
    void give_up_place(Person& person);
    void begin_activity(uint32_t slot);
    void arrive(uint32_t slot);
    void give_up_journey(uint32_t slot, std::string_view reason);
    void end_order(uint32_t slot, std::string_view failure);
    void resume_life(uint32_t slot);
    void remove(uint32_t slot);

    const Content& content_;
    const Clock& clock_;
    const Ground& ground_;
    Jobs& jobs_;
    Places& places_;
    EventSink& events_;

    uint64_t seed_ = 0;
    People people_;
    Journeys journeys_;
    Population population_;
    Chooser chooser_;

    Vector<uint32_t> due_;
    Vector<uint32_t> choosing_;
    Vector<Option> choices_;
};

} // namespace thorp
