#pragma once

#include "sim/protocol/commands.hpp"
#include "sim/protocol/events.hpp"

namespace thorp {

/// An event that owns what it points to, so that it can be kept or sent.
class OwnedEvent {
public:
    OwnedEvent() = default;
    OwnedEvent(Time when, const Event& event);

    /// It borrows from this.
    [[nodiscard]] Event get() const;

    /// For a crucial event of the town itself. Any other is refused.
    friend void describe(Archive& archive, OwnedEvent& owned);

    Time time = 0;

private:
    Event event_;
    std::array<String, 6> texts_;
    std::optional<Position> position_;
};

} // namespace thorp
