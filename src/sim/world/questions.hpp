#pragma once

#include "sim/protocol/clock.hpp"
#include "sim/protocol/control_commands.hpp"
#include "sim/protocol/events.hpp"

namespace thorp {

class People;

/// What only the game can know. A question goes out as an event and is state until its reply, a
/// command, comes back; at its deadline the usual answer applies instead.
///
/// The one question so far is whether a spot is free for a body to appear in.
class Questions final : public Subsystem {
public:
    Questions(const Clock& clock, People& people, EventSink& events)
        : clock_(clock), people_(people), events_(events) {}

    /// False while it is being asked, and after a no until that question's deadline. Asking again
    /// meanwhile changes nothing.
    [[nodiscard]] bool may_appear(uint32_t slot, const Position& position);
    /// For someone who has gone, so that the next in their slot does not get their answer.
    void forget(uint32_t slot);
    /// Runs the grid line that the clock stands on.
    void step();
    [[nodiscard]] bool are_pending() const { return !pending_.empty(); }

    /// For a new world, from the one before a patch. Whatever was being asked is asked again.
    void take_over(const Questions& old) {
        asking_ = old.asking_;
        asked_ = old.asked_;
    }

    void handle(const SetAsking& command, Ticket ticket);
    void handle(const Reply& command, Ticket ticket);

    [[nodiscard]] std::string_view name() const override { return "questions"; }
    void describe_state(Archive& archive) override;
    void add_handlers(CommandTable& table) override;

private:
    enum class Answer : uint8_t { awaited, yes, no };
    struct Question {
        uint32_t slot = 0;
        uint32_t serial = 0;
        Time deadline = 0;
        Answer answer = Answer::awaited;
    };

    [[nodiscard]] Vector<Question>::iterator place_for(uint32_t slot);
    void look_again_at(uint32_t slot);

    const Clock& clock_;
    People& people_;
    EventSink& events_;
    SetAsking asking_;
    uint32_t asked_ = 0;
    Vector<Question> pending_; // Sorted by slot.
};

} // namespace thorp
